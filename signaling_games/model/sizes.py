"""How large a model would be: the one estimate, made before anything is allocated."""

from typing import NamedTuple

from signaling_games.games.setup import GAME_SIZES
from signaling_games.limits import refuse_oversize
from signaling_games.model.setup import Setup


class Size(NamedTuple):
    """The counts that a model's memory, and the time of its rounds, grow with."""

    agents: int
    links: int
    plays: int  # in a round, counting each message or word
    cells: int  # numbers in its tables, and in working out its measures
    depends_on: str  # the parameters that would make it smaller

    def refuse_if_large(self) -> None:
        refuse_oversize(self.cells, self.depends_on, self.plays)


def lewis_size(setup: Setup) -> Size:
    n_senders, n_receivers = setup.settings.n_senders, setup.settings.n_receivers
    n_pairs = n_senders * n_receivers
    plays, cells = game_counts(setup, n_senders, n_receivers, n_pairs)
    return Size(
        n_senders + n_receivers, n_pairs, plays, cells, f"n_senders, n_receivers, {GAME_SIZES}"
    )


def society_size(setup: Setup) -> Size:
    n_agents, n_links = setup.settings.network_size()
    n_plays = 2 * n_links
    n_voices = max(n_agents, n_plays) if setup.settings.team else n_agents  # a team for each play
    plays, cells = game_counts(setup, n_voices, n_agents, n_plays)
    return Size(n_agents, n_links, plays, cells, f"n_agents, {GAME_SIZES}")


def game_counts(setup: Setup, n_senders: int, n_receivers: int, n_plays: int) -> tuple[int, int]:
    game, (rule, receiver_rule) = setup.game, setup.rules
    least = setup.second.layers if setup.second else 1
    sender = game.n_slots * max(rule.layers, least) * game.n_states * game.n_messages
    receiver = (
        max(receiver_rule.layers, least) * len(game.cue_labels) * max(game.n_acts, game.n_states)
    )
    cells = n_senders * max(sender, game.cue.size) + n_receivers * max(receiver, game.cue.size)
    return n_plays * game.n_slots, cells + n_plays * game.n_states


def grammar_size(setup: Setup) -> Size:
    settings, meanings = setup.settings, setup.settings.meanings
    n_agents, n_links = settings.network_size()
    n_orders, n_roles = meanings.orders.shape
    urns = meanings.n_concepts * (settings.n_words or meanings.n_concepts)
    urns += settings.order_urns * n_orders
    layers = sum(rule.layers for rule in setup.rules)
    outcomes = 2 * n_links * settings.order_urns * len(meanings.clauses)
    words = n_links * settings.depth * (settings.depth + 1) * n_roles
    depends_on = "n_agents, n_nouns, n_verbs, n_words or depth"
    return Size(n_agents, n_links, words, n_agents * layers * urns + outcomes, depends_on)
