"""A model as plain data for the scripts in `drawing/`. The page and the widgets both use it."""
