"""`python -m signaling_games` is the command `signaling-games`."""

import sys

from signaling_games.cli import main

if __name__ == "__main__":
    sys.exit(main())
