"""A live picture of any model, outside the page.

A `Panel` is a widget that shows parts of a model. `notebook.show` adds buttons that play it, and
`viz.components` puts one in a Solara app.
"""
