"""The networks that a society can live on: generated, observed, or read from a file."""
