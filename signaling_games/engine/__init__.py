"""Turns a list of stages into one compiled loop. Nothing here decides a result."""
