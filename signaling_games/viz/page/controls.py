"""Describe a run's parameters as controls, in groups, the common ones first."""

import inspect
import math
from collections.abc import Collection
from typing import Any

from signaling_games.games.named import NAMED_GAMES
from signaling_games.learning_rules import Rule
from signaling_games.model.minorities import MinoritySettings
from signaling_games.model.partners import PartnerSettings
from signaling_games.model.setup import RECEIVER, SECOND
from signaling_games.networks.generators import NetworkShape
from signaling_games.parameters import Parameter
from signaling_games.viz.page.configuration import TABLES
from signaling_games.viz.page.demonstration import text_of
from signaling_games.viz.page.wording import label_of
from signaling_games.viz.pictures.parts import Part

# Where a declaration speaks to a programmer.
MEANINGS = {
    "committed_convention": "Their message for each state, such as D E F; by default new ones.",
    "cost": "The cost of sending a message, or a list with one for each: 0, 0.2; or a row a state.",
    "first_convention": "A message for each state, such as A B C. Two villages take A B C; D E F.",
    "game": "Both may want the same, or play a well-known game in which they don't.",
    "n_agents": "The size of the society.",
    "n_messages": "The words that a sender can choose from.",
    "n_states": "The things that there are to talk about.",
    "network": "Who talks to whom.",
    "noise": "The chance of hearing another message, or a row for each message that is sent.",
    "payoff": "What both earn: a row for each state, with a number for each act.",
    "receiver_payoff": "What the receiver earns: a row a state, and a column an act.",
    "rescale_rewards": "Each role learns as if its lowest reward were 0 and its highest 1.",
    "sender_payoff": "What the sender earns before any cost: a row a state, and a column an act.",
    "state_probs": "uniform, normal, zipf, or a list: 0.9, 0.1",
    "views": "What each slot's sender sees of the state: whole, parts, or a row for each slot.",
}
MAIN, LEARNING, NETWORK, GAME = "Main settings", "Learning", "Network", "Game"
RECEIVERS, PARTNERS, MINORITIES = "The receiver's learning", "Partners and imitation", "Minorities"
INTERESTS = "Interests and payoffs"
GROUPS = MAIN, LEARNING, INTERESTS, NETWORK, PARTNERS, MINORITIES, GAME, RECEIVERS
UNSET = {"receiver_rule": "As the sender", "game": "Common interest"}
ABOUT_LEARNING = ("rule", "extinction", "mirror", "random_weights")
SOCIETY_SIZES = [12, 20, 30, 50, 100, 200, 300, 400, 500, 600, 900, 1500, 2000, 3000, 5000]
PROBE_PLAYS = 200


def control_groups(
    controls: dict[str, Part], common: Collection[str], of_rules: Collection[str]
) -> list[Part]:
    """Every control once. `common` names those of the first group, and `of_rules` the rules'."""
    groups: dict[str, list[Part]] = {title: [] for title in GROUPS}
    learning = [name for name in controls if name.removeprefix(RECEIVER) in of_rules]
    named = NAMED_GAMES.get(controls["game"]["value"]) if "game" in controls else None
    of_game = ["game", *(named.declared() if named else ())]
    common = [each for name in common for each in (of_game if name == "game" else [name])]
    interests = [*of_game, *TABLES, "rescale_rewards"]
    for name in dict.fromkeys([*common, "rule", "receiver_rule", *learning, *interests, *controls]):
        if name in common:
            title = MAIN
        elif name in interests:
            title = INTERESTS
        elif name.startswith(RECEIVER):
            title = RECEIVERS
        elif name in learning or name in ABOUT_LEARNING:
            title = LEARNING
        elif name in PartnerSettings.declared() or name == "imitation":
            title = PARTNERS
        elif name in MinoritySettings.declared() or name.startswith(SECOND):
            title = MINORITIES
        else:
            title = NETWORK if name in NetworkShape.declared() else GAME
        if name in controls:
            groups[title].append(controls[name])
    return [{"title": title, "controls": found} for title, found in groups.items() if found]


def control(name: str, spec: Parameter, value: Any) -> Part:
    """One control, which shows the value that is in force."""
    result: Part = {
        "name": name,
        "label": label_of(name),
        "meaning": MEANINGS.get(name, spec.meaning.replace("None or 0", "0")),
        "live": spec.live,
        "value": text_of(value),
    }
    if spec.kind is bool:
        return result | {"kind": "switch", "value": value}
    if spec.kind in (int, float):
        return result | {"kind": "number", "stops": stops(name, spec), "hint": "auto"}
    if spec.kind is not str:
        return result | {"kind": "text", "hint": "1, 0; 0, 1" if name == "payoff" else ""}
    options = [[choice, label_of(choice)] for choice in spec.choices]
    if not isinstance(spec.default, str):
        unset = UNSET.get(name, "None") if spec.default is None else "The model's own"
        options.insert(0, ["", unset])
        result["value"] = value if isinstance(value, str) else ""
    return result | {"kind": "choice", "options": options, "upload": name == "network"}


def summary_of(rule: Rule) -> str:
    """The first line of its docstring. A dataclass without one is given its signature."""
    line = inspect.cleandoc(type(rule).__doc__ or "").partition("\n")[0]
    return "" if line.startswith(f"{type(rule).__name__}(") else line


def can_lose_a_message(rule: Rule) -> bool:
    """Whether an urn under this rule comes to lack a message, after failures or after successes."""
    for reward in (0.0, 1.0) if rule.learns else ():
        memory = rule.new_memory(2, 2)
        for _ in range(PROBE_PLAYS):
            rule.learn(memory, 0, 0, reward)
        if not memory[0].all():
            return True
    return False


def stops(name: str, spec: Parameter) -> list[float] | None:
    """The round values that a slider moves through. Its box takes any other."""
    if name == "n_agents":
        return [*SOCIETY_SIZES]
    if name == "seed":
        return None
    low, high = spec.slider or (spec.low, spec.high)
    if not 0 < high - low < math.inf:
        return None
    is_share = math.isclose(low + high, 1)  # which only keeps clear of 0 and 1
    if low > 0 and high / low > (100 if spec.kind is float else 50) and not is_share:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        values = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
    else:
        step = 1.0 if spec.kind is int else 10.0 ** math.floor(math.log10((high - low) / 20))
        values = [step * count for count in range(round(low / step), round(high / step) + 1)]
    return [spec.kind(round(value, 12)) for value in values if low <= round(value, 12) <= high]
