"""The Class view: the `lectern`'s commands, and what the projector shows."""
