"""Serve the page with Solara, so that a visitor can use the page and do nothing else.

`launch` starts a server. `solara_server` sets up the one that imports the page, with three guards:
`access` says who gets in, `gate` which addresses they reach, and `sockets` and `messages` what a
tab can send.
"""
