"""Experiments by hand on a society: as the page asks for them, in the log, and on the model.

In the log an agent is its number, so that an address holds no name from an upload.
"""

from typing import Any

import numpy as np

from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.page.demonstration import Event
from signaling_games.viz.page.limits import MAX_LINKS
from signaling_games.viz.page.script import Call

SHARE = Parameter(0.1, "", float, 0, 1)
MESSAGE = Parameter(0, "", int, 0, 10**6)
ON_SOCIETY = ("newborns", "rewire")
WITH_A_CONVENTION = {"teach": "set_convention", "commit": "commit"}
ON_AGENTS = WITH_A_CONVENTION | {"release": "release", "newborn": "replace", "isolate": "isolate"}
EXPERIMENTS = (*ON_SOCIETY, *ON_AGENTS, "toggle_link")


def logged(kind: str, value: Any, chosen: int | None, whole_region: bool) -> str:
    """The details of an experiment's entry in the log, such as "17 region 0 1 2"."""
    refuse_unknown("experiment", [kind], EXPERIMENTS)
    if kind in ON_SOCIETY:
        return str(SHARE.read("share", value))
    if chosen is None:
        raise ValueError("choose an agent first")
    if kind == "toggle_link":
        return f"{chosen} {value}"
    convention = value if kind in WITH_A_CONVENTION and isinstance(value, list) else []
    return " ".join(map(str, [chosen, "region" if whole_region else "agent", *convention]))


def call_for(model: Any, event: Event, number: int) -> Call:
    """The call that makes an experiment, which is the log's entry with this number."""
    refuse_unknown("experiment", [event.action], EXPERIMENTS)
    nodes = model.nodes
    first, second, *rest = [*event.details.split(), "", ""]
    if event.action == "rewire":
        return Call("rewire", (SHARE.read("share", first),))
    if event.action == "newborns":
        rng = np.random.default_rng([model.seed, model.round, number])
        mortal = model.uncommitted(model.players)
        count = max(round(SHARE.read("share", first) * len(mortal)), 1)
        return Call("replace", ([nodes[i] for i in sorted(rng.permutation(mortal)[:count])],))

    read_agent = Parameter(0, "", int, 0, len(nodes) - 1).read
    agent = read_agent("agent", first)
    if event.action == "toggle_link":
        link = nodes[agent], nodes[read_agent("agent", second)]
        if not model.graph.has_edge(*link) and len(model.links) >= MAX_LINKS:
            raise ValueError(f"the page's limit is {MAX_LINKS:,} links")
        return Call("cut" if model.graph.has_edge(*link) else "link", ([link],))

    refuse_unknown("target", [second], ("agent", "region"))
    members, labels = [nodes[agent]], model.region_labels()
    if second == "region" and labels[agent] >= 0:
        members = [nodes[i] for i in np.flatnonzero(labels == labels[agent])]
    if event.action in (*WITH_A_CONVENTION, "release") and not hasattr(model, "game"):
        raise ValueError("a convention can be given only in the view Society")
    if event.action == "newborn":
        model.uncommitted(members)  # which refuses if there is nobody to replace
    if event.action not in WITH_A_CONVENTION:
        return Call(ON_AGENTS[event.action], (members,))
    convention = [MESSAGE.read("a message", word) for word in rest if word]
    return Call(ON_AGENTS[event.action], (members, convention))
