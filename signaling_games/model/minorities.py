"""The keywords that set a society out with a convention, committed agents, or a second rule."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from signaling_games.model.own_rules import SECOND, OwnRule
from signaling_games.model.settings import rule_parameter
from signaling_games.parameters import Parameters, read_numbers, structural

PLACEMENTS = ("random", "hubs", "periphery")


def placement_parameter(whose: str) -> Any:
    meaning = f"Where {whose} are: anywhere, at the most links, or at the fewest."
    return structural("random", meaning, choices=PLACEMENTS)


@dataclass(frozen=True)
class MinoritySettings(Parameters):
    """The parameters that say how some agents start otherwise than as newborns of one rule."""

    first_convention: Any = structural(
        None, "What all are taught at the start: a message a state, or a row a group.", kind=object
    )
    committed: float = structural(
        0.0, "The share of the agents who hold to a convention.", 0, 1, slider=(0, 0.5)
    )
    committed_placement: str = placement_parameter("the committed")
    committed_convention: Any = structural(
        None, "Their convention; if unset, another than the first in every state.", kind=object
    )
    second_rule: Any = rule_parameter(None, "How a share of the agents learn instead.")
    second_share: float = structural(0.5, "The share of the agents with the second rule.", 0, 1)
    second_placement: str = placement_parameter("those with the second rule")

    def unused(self) -> dict[str, str]:
        unused = super().unused()
        if self.second_rule is None:
            unused |= dict.fromkeys(("second_share", "second_placement"), "there is no second_rule")
        if self.first_convention is not None:
            unused["random_weights"] = "all are taught first_convention"
        return unused


def set_out(model: Any) -> None:
    """Give a new model its minorities. The committed are placed first."""
    settings = model.settings
    second_share = 0 if settings.second_rule is None else settings.second_share
    if settings.committed + second_share > 1 + 1e-9:
        raise ValueError(
            f"committed and second_share add up to {settings.committed + second_share:g},"
            " which is more than all the agents"
        )
    everyone = np.ones(model.n_agents, bool)
    committed = place(model, "committed", settings.committed_placement, among=everyone)
    if second_share:
        second = place(model, "second_share", settings.second_placement, among=~committed)
        model.give_own_rules(
            dict.fromkeys(np.flatnonzero(second).tolist(), OwnRule(SECOND)), anew=True
        )
    if settings.first_convention is not None:
        teach_first_conventions(model)
    convention = settings.committed_convention
    if committed.any() or convention is not None:
        agents = [model.players[agent] for agent in np.flatnonzero(committed)]
        model.commit(agents, rival_convention(model) if convention is None else convention)


def teach_first_conventions(model: Any) -> None:
    """Teach one convention to all, or one to each value of the nodes' attribute `group`."""
    rows = np.atleast_2d(read_numbers("first_convention", model.settings.first_convention))
    group = np.zeros(model.n_agents, int)
    if len(rows) > 1:
        values = [value for _, value in model.graph.nodes(data="group")]
        group, names = pd.factorize(pd.Series(values, dtype=object), sort=True)
        if len(names) != len(rows) or (group < 0).any():
            raise ValueError(
                f"first_convention has {len(rows)} rows, so each node needs an attribute 'group'"
                f" with one of {len(rows)} values, as in the network two_villages"
            )
    model.teach_conventions(np.arange(model.n_agents), rows, group)


def place(model: Any, name: str, placement: str, among: np.ndarray) -> np.ndarray:
    """A mask of as many agents as a parameter's share comes to. Ties are broken at random."""
    share, chosen = getattr(model.settings, name), np.zeros(model.n_agents, bool)
    count = round(share * model.n_agents)
    if share and not count:
        raise ValueError(f"{name}={share:g} comes to none of the {model.n_agents} agents")
    if count:
        candidates = model.rng.permutation(np.flatnonzero(among))
        degree = np.bincount(model.links.ravel(), minlength=model.n_agents)[candidates]
        rank = {"random": 0 * degree, "hubs": -degree, "periphery": degree}[placement]
        chosen[candidates[np.argsort(rank, kind="stable")[:count]]] = True
    return chosen


def rival_convention(model: Any) -> list[int]:
    """The first signals that no first convention uses; if too few, the first agent's, shifted."""
    n_states, n_signals = model.n_states, len(model.game.signals)
    if model.settings.first_convention is None:
        return [state % n_signals for state in range(n_states)]
    spoken = model.sender_policy().argmax(axis=2)
    unused = np.setdiff1d(np.arange(n_signals), spoken)
    return (unused[:n_states] if len(unused) >= n_states else np.roll(spoken[0], -1)).tolist()
