"""A game as tables, how parameters become them, and exact measures of its play."""
