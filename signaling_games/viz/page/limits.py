"""What the page lets a visitor ask for. Nothing from an address or a control gets past this."""

from typing import Any

from signaling_games.model.settings import GameSettings
from signaling_games.model.setup import Setup

MAX_AGENTS, MAX_LINKS = 5000, 25_000
HIGHEST = {
    "n_agents": MAX_AGENTS,
    "n_links": 20,
    "n_bridges": MAX_LINKS,
    "n_senders": 20,
    "n_receivers": 20,
}
HIGHEST |= {"n_states": 16, "n_messages": 26, "n_slots": 4}
HIGHEST |= {"n_nouns": 8, "n_verbs": 8, "n_words": 100, "depth": 3, "order_urns": 4}
MAX_CUES = 100  # signals x contexts: a receiver's urns
MAX_PAIR_URNS = 27  # that the view Pair can draw for each player
MAX_CELLS = 2_000_000  # numbers in the tables of one view's models
MAX_TEXT = 2000  # characters in one value
MAX_UPLOAD = 2_000_000  # bytes, also after unzipping
MAX_FILE = 7_000_000  # bytes of a saved demonstration
MAX_QUERY, MAX_FIELDS = 10_000, 150  # characters and settings in an address
MAX_EVENTS = 5000  # live changes and experiments in one run
MAX_ROUND = 10**12 - 1


def check_size(model: Any, setup: Setup, copies: int = 1) -> None:
    """Refuse, before it is built, a model that is too large to draw or to share a server with."""
    if isinstance(setup.settings, GameSettings):
        game = setup.game
        if max(game.n_states, game.n_acts) > (most := HIGHEST["n_states"]):
            raise ValueError(f"the page can show at most {most} states and {most} acts")
        if (cues := len(game.cue_labels)) > MAX_CUES:
            raise ValueError(
                f"n_slots, n_messages and Contexts give a receiver {cues:,} urns, and the page can"
                f" show {MAX_CUES}"
            )
    size = model.size_of(setup)
    if size.agents > MAX_AGENTS or size.links > MAX_LINKS:
        raise ValueError(
            f"this network would have {size.agents:,} agents and {size.links:,} links, and the"
            f" page's limits are {MAX_AGENTS:,} and {MAX_LINKS:,}; lower n_agents"
        )
    if (cells := copies * size.cells) > MAX_CELLS:
        raise ValueError(
            f"the urns would hold {cells:,} numbers, and the page's limit is {MAX_CELLS:,}; lower"
            f" {'Runs, ' * (copies > 1)}{size.depends_on}"
        )
