"""`signaling-games app`: serve the page."""

from argparse import Namespace

from signaling_games.viz.page.serving.launch import serve


def main(options: Namespace) -> None:
    serve(options.port, open_browser=not options.no_open, host=options.host, proxy=options.proxy)
