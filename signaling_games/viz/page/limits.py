"""What the page lets a visitor ask for. Nothing from an address or a control gets past this."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from signaling_games.learning_rules import RULES
from signaling_games.model.grammar import Meanings
from signaling_games.model.grammar.settings import PAIR
from signaling_games.model.settings import GameSettings
from signaling_games.model.setup import RECEIVER
from signaling_games.networks.files import read_network_bytes
from signaling_games.networks.generators import GENERATED, OBSERVED, USUAL_AGENTS, links_in
from signaling_games.parameters import Parameter, refuse_unknown

HIGHEST = {"n_agents": 5000, "n_links": 20, "n_senders": 20, "n_receivers": 20}
HIGHEST |= {"n_states": 16, "n_messages": 26, "n_slots": 4}
HIGHEST |= {"n_nouns": 8, "n_verbs": 8, "n_words": 100, "depth": 3, "order_urns": 4}
MAX_LINKS = 25_000
MAX_CUES = 100  # signals x contexts: a receiver's urns
MAX_WORK = 3_000_000  # (agents + plays in a round) x the numbers that one play depends on
MAX_TEXT = 2000  # characters in one value
MAX_UPLOAD = 2_000_000  # bytes, also after unzipping

SEED = Parameter(None, "The same seed gives the same run.", int, 0, 2**53 - 1, live=False)
NAMES_ONLY = ("rule", "receiver_rule", "network")  # a model would also take objects, or a path
UPLOADED = "uploaded"


class Upload(NamedTuple):
    name: str
    graph: nx.Graph


def read_upload(name: str, data: bytes) -> Upload:
    name = name.replace("\\", "/").rpartition("/")[2][-100:]
    limits = {"max_bytes": MAX_UPLOAD, "max_nodes": HIGHEST["n_agents"], "max_links": MAX_LINKS}
    return Upload(name, read_network_bytes(data, name, **limits))


def offered(model: Any, upload: Upload | None = None) -> dict[str, Parameter]:
    """The settings of a model class that the page offers, with the page's own ranges."""
    specs = {"seed": SEED}
    for name, spec in model.Settings.declared().items():
        if name in NAMES_ONLY:
            extra = (UPLOADED,) if name == "network" and upload else ()
            specs[name] = replace(spec, kind=str, choices=spec.choices + extra)
        elif name not in ("engine", "rounds_per_step") and not name.endswith("_class"):
            specs[name] = replace(spec, high=HIGHEST.get(name, spec.high))
    return specs


def rule_specs(specs: dict[str, Parameter], given: dict[str, Any]) -> dict[str, Parameter]:
    """The parameters of the rules that these settings name."""
    rule = read_value("rule", specs["rule"], given.get("rule", specs["rule"].default))
    other = read_value("receiver_rule", specs["receiver_rule"], given.get("receiver_rule"))
    sender, receiver = RULES[rule].declared(), RULES[other or rule].declared()
    return receiver | sender | {RECEIVER + name: spec for name, spec in receiver.items()}


def read_value(name: str, spec: Parameter, value: Any) -> Any:
    """A number, a switch, one of the choices, or short text. Nothing else."""
    if value is not None and not isinstance(value, str | int | float):
        raise ValueError(f"{name} must be text or a number")
    if len(str(value)) > MAX_TEXT:
        raise ValueError(f"{name} must be at most {MAX_TEXT:,} characters long")
    if spec.kind is str and isinstance(value, str):
        value = value.replace("-", "_")
    return spec.read(name, value)


def read_values(specs: dict[str, Parameter], given: dict[str, Any]) -> dict[str, Any]:
    refuse_unknown("parameter", given, specs)
    values = {name: read_value(name, specs[name], value) for name, value in given.items()}
    return {name: value for name, value in values.items() if value is not None}


def check_work(model: Any, keywords: dict[str, Any], copies: int = 1) -> None:
    """Refuse, before it is built, a model that would keep the server from the other tabs."""
    declared = model.Settings.declared()
    settings = model.Settings(**{k: v for k, v in keywords.items() if k in declared})
    if "network" in declared:
        n_agents, n_links = network_size(settings)
        if n_links > MAX_LINKS:
            raise ValueError(
                f"n_agents gives this network {n_links:,} links, and the page's limit is"
                f" {MAX_LINKS:,}"
            )
        players = n_agents + 2 * n_links
    else:
        players = (settings.n_senders + 1) * (settings.n_receivers + 1)
    size = game_size(settings) if isinstance(settings, GameSettings) else grammar_size(settings)
    if (work := copies * players * size) > MAX_WORK:
        raise ValueError(
            f"a round would take {work:,} numbers, and the page's limit is {MAX_WORK:,};"
            " choose fewer agents or runs, or a smaller game"
        )


def network_size(settings: Any) -> tuple[int, int]:
    network = settings.network
    if network == PAIR:
        return 2, 1
    if isinstance(network, str) and network in GENERATED:
        n_agents = settings.n_agents or USUAL_AGENTS
        return n_agents, links_in(network, n_agents, settings.n_links)
    graph = OBSERVED[network]() if isinstance(network, str) else network
    return len(graph), graph.number_of_edges()


def game_size(settings: Any) -> int:
    game = settings.game
    widest, most = max(game.n_states, game.n_acts), HIGHEST["n_states"]
    if widest > most:
        raise ValueError(f"state_probs and payoff can have at most {most} states and acts here")
    cues = game.n_messages**game.n_slots * (int(game.context.max()) + 1)
    if cues > MAX_CUES:
        raise ValueError(
            f"n_slots, n_messages and contexts give a receiver {cues:,} urns, and the page's"
            f" limit is {MAX_CUES}"
        )
    return cues * widest


def grammar_size(settings: Any) -> int:
    sizes = settings.n_nouns, settings.n_verbs
    meanings = Meanings(*sizes, settings.depth > 1, settings.holistic, np.zeros(0, int))
    concepts = len(meanings.concept_names)
    outcomes = math.prod([len(meanings.clauses), len(meanings.orders), settings.order_urns])
    return concepts * (settings.n_words or concepts) + outcomes
