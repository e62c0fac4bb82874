"""`signaling-games app`: serve the page."""

from argparse import Namespace

from signaling_games.viz.page.serving import serve


def main(options: Namespace) -> None:
    try:
        serve(options.port, open_browser=not options.no_open)
    except RuntimeError as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # Solara's command wraps Ctrl-C
            raise KeyboardInterrupt from None
        raise
