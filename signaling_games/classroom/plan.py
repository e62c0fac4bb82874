"""What a lecturer decides about a class."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from signaling_games.parameters import Parameters, parameter, refuse_unknown, structural

MAX_SIGNS = 6  # the players' page has so many pictures of states, and so many signs
MAX_PLAYERS = 200


@dataclass(frozen=True)
class Plan(Parameters):
    """A class's game, network and pace. Those that are live can change after the start."""

    network: str = structural(
        "ring", "Who plays with whom.", choices=("pairs", "ring", "lattice", "everyone")
    )
    n_states: int = structural(2, "The pictures to talk about.", 2, MAX_SIGNS)
    n_messages: int = structural(2, "The signs to choose from.", 2, MAX_SIGNS)
    state_probs: str = structural(
        "uniform", "How often each picture comes up.", choices=("uniform", "zipf")
    )
    rounds: int = parameter(20, "In each, a player sends once and receives once.", 1, 200)
    seconds: float = parameter(20.0, "For each choice. Then an agent makes it.", 1, 600)
    spare_seats: int = structural(2, "Agents play in them until latecomers arrive.", 0, 100)
    rule: Any = structural("epsilon_greedy", "How the agents learn.", kind=object)


def changed_plan(plan: Plan, changes: Mapping[str, Any], rules: Mapping[str, Any]) -> Plan:
    refuse_unknown("setting", changes, plan.declared())
    plan = replace(plan, **changes)
    refuse_unknown("rule", [str(plan.rule)], rules)
    return plan
