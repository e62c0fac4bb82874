"""Describe a run's parameters as controls, in groups, the common ones first."""

import math
from typing import Any

from signaling_games.learning_rules import RULES
from signaling_games.model.settings import GameSettings
from signaling_games.model.setup import RECEIVER
from signaling_games.networks.generators import GENERATED, NetworkShape
from signaling_games.parameters import Parameter

LABELS = {
    "arp": "ARP",
    "barabasi_albert": "Barabási-Albert",
    "beta_ucb": "Beta UCB",
    "bush_mosteller": "Bush-Mosteller",
    "epsilon_greedy": "Epsilon-greedy",
    "erdos_renyi": "Erdős-Rényi",
    "holme_kim": "Holme-Kim",
    "les_miserables": "Les Misérables",
    "n_links": "Links an agent",
    "rewire_prob": "Rewiring",
    "roth_erev": "Roth-Erev",
    "state_probs": "State odds",
    "triangle_prob": "Triangles",
    "ucb": "UCB",
    "watts_strogatz": "Watts-Strogatz",
}
# Where a declaration speaks to a programmer.
MEANINGS = {
    "n_agents": "The size of the society.",
    "n_messages": "The words that a sender can choose from.",
    "n_states": "The things that there are to talk about.",
    "network": "Who talks to whom.",
    "state_probs": "uniform, normal, zipf, or a list: 0.9, 0.1",
}
RANDOM_NETWORKS = ("holme_kim", "barabasi_albert", "watts_strogatz", "erdos_renyi")
NEEDS_NETWORK = {
    "n_agents": tuple(GENERATED),
    "n_links": RANDOM_NETWORKS,
    "triangle_prob": ("holme_kim",),
    "rewire_prob": ("watts_strogatz",),
}
SOCIETY_SIZES = [12, 20, 30, 50, 100, 200, 300, 400, 500, 600, 900, 1500, 2000, 3000, 5000]
RULE_PARAMETERS = {name for kind in RULES.values() for name in kind.declared()}


def label_of(name: str) -> str:
    words = name.removeprefix("n_").replace("_", " ").capitalize()
    return LABELS.get(name, words)


def is_rule_parameter(name: str) -> bool:
    return name.removeprefix(RECEIVER) in RULE_PARAMETERS


def applies(name: str, network: str | None) -> bool:
    """Whether a parameter has any effect on this kind of network."""
    return name not in NEEDS_NETWORK or network in NEEDS_NETWORK[name]


def control_groups(
    specs: dict[str, Parameter], values: dict[str, Any], common: tuple[str, ...]
) -> list[dict[str, Any]]:
    """Every parameter that applies, once. `common` names those of the first group."""
    titles = ("Main settings", "Learning", "Network", "Game", "The receiver's learning")
    groups: dict[str, list[Any]] = {title: [] for title in titles}
    for name in dict.fromkeys(
        [*common, "rule", "receiver_rule", *filter(is_rule_parameter, specs), *specs]
    ):
        if name in specs and applies(name, values.get("network")):
            title = titles[0] if name in common else group_of(name)
            groups[title].append(control(name, specs[name], values.get(name)))
    return [{"title": title, "controls": found} for title, found in groups.items() if found]


def group_of(name: str) -> str:
    if name.startswith(RECEIVER):
        return "The receiver's learning"
    if is_rule_parameter(name) or name in ("rule", "extinction", "mirror", "random_weights"):
        return "Learning"
    return "Network" if name in NetworkShape.declared() else "Game"


def control(name: str, spec: Parameter, value: Any) -> dict[str, Any]:
    text = "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    result: dict[str, Any] = {
        "name": name,
        "label": label_of(name if name == "receiver_rule" else name.removeprefix(RECEIVER)),
        "meaning": MEANINGS.get(name, spec.meaning),
        "live": spec.live,
        "value": text,
    }
    options = [[choice, label_of(choice)] for choice in spec.choices]
    if spec.kind is bool:
        return result | {"kind": "switch", "value": value}
    if spec.kind in (int, float):
        return result | {"kind": "number", "stops": stops(name, spec), "hint": "auto"}
    if spec.kind is str:
        if name == "rule":
            result["meaning"] = str(RULES[value].__doc__).splitlines()[0]
        unset = [["", "As the sender"]] if spec.default is None else []
        return result | {"kind": "choice", "options": unset + options, "upload": name == "network"}
    if name in GameSettings.declared():
        return result | {"kind": "text", "hint": "1, 0; 0, 1" if name == "payoff" else ""}
    return result | {"kind": "several", "options": options}


def stops(name: str, spec: Parameter) -> list[float] | None:
    """The round values that a slider moves through. Its box takes any other."""
    if name == "n_agents":
        return [*SOCIETY_SIZES]
    if name == "seed":
        return None
    low, high = spec.slider or (spec.low, spec.high)
    if low > 0 and high / low > (100 if spec.kind is float else 50):
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        values = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
    else:
        step = 1.0 if spec.kind is int else 10.0 ** math.floor(math.log10((high - low) / 20))
        values = [step * count for count in range(round(low / step), round(high / step) + 1)]
    return [spec.kind(round(value, 12)) for value in values if low <= round(value, 12) <= high]
