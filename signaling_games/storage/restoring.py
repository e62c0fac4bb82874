"""Give a rebuilt model its clock, its collected data, its agents' rules and a user's own parts."""

from collections import defaultdict
from typing import Any

import mesa
import numpy as np

from signaling_games.learning_rules import NAMED_RULES, Rule
from signaling_games.model.collecting import MeasureCollector
from signaling_games.model.events import Event
from signaling_games.model.own_rules import MODELS, SECOND, OwnRule
from signaling_games.model.rule_setup import as_rule
from signaling_games.read_only import frozen
from signaling_games.storage.values import decode


def restore_clock(model: Any, header: dict[str, Any]) -> None:
    model.steps, model.running = int(header["steps"]), header["running"]
    if hasattr(model, "_event_list"):  # Mesa 3.5 steps by an event, which is due at time 1
        from mesa.time import Priority, Schedule

        steps = model._default_schedule
        (getattr(steps, "cancel", None) or steps.stop)()  # Mesa 3.5.4 renamed it
        for event in list(model._event_list._events):
            if event.time <= header["time"]:
                event.cancel()
        model.time = header["time"]
        steps = Schedule(interval=1.0, start=model.steps + 1.0)
        model._default_schedule = model.schedule_recurring(model._do_step, steps, Priority.HIGH)


def restore_collected(model: Any, header: dict[str, Any], given: mesa.DataCollector | None) -> None:
    """A column that the model's collector does not report stays, and is None from now on."""
    collector = model.datacollector = given or model.datacollector
    columns = header["collected"]
    n_rows = max(map(len, columns.values()), default=0)
    for name in [*columns, *collector.model_vars]:
        collector.model_vars[name] = columns.get(name, [None] * n_rows)
        if name not in collector.model_reporters:
            is_ours = isinstance(collector, MeasureCollector)
            collector.model_reporters[name] = collector.reporter(name) if is_ours else nothing
    collector.tables = collector.tables | header["tables"]

    collector.agent_reporters = in_order(collector.agent_reporters, header["agent_columns"])
    collector._agent_records = header["agent_records"]
    kinds = {kind.__name__: kind for each in model.agent_types for kind in each.__mro__}
    for name, names in header["type_columns"].items():
        reporters = collector.agenttype_reporters.get(kinds[name], {})
        collector.agenttype_reporters[kinds[name]] = in_order(reporters, names)
    collector._agenttype_records = {
        step: {kinds[name]: rows for name, rows in by_type.items()}
        for step, by_type in header["type_records"].items()
    }


def in_order(reporters: dict[str, Any], saved: list[str]) -> dict[str, Any]:
    """Reporters for the columns of agents' records, which go by their places."""
    if saved and reporters.keys() - set(saved):
        raise ValueError(f"its agents' records have the columns {', '.join(saved)}, and no others")
    return {name: reporters.get(name, nothing) for name in saved} or reporters


def nothing(model_or_agent: Any) -> None:
    """The reporter of a column whose own reporter was not given again."""


def restore_own(model: Any, own: dict[str, Any]) -> None:
    owners = [(model, own["model"]), *((model.players[at], found) for at, found in own["agents"])]
    for owner, attributes in owners:
        for name, value in attributes.items():
            vars(owner)[name] = decode(value, model.players)
        if built_in := attributes.keys() - owner.own_attributes():
            raise ValueError(f"it would replace the {min(built_in)} of {type(owner).__name__}")
    model.note_change()


def restore_own_rules(model: Any, saved: list[Any], arrays: dict[str, Any], given: Any) -> None:
    """A user's rule is looked for among those that were given, and those that the model has."""
    listed = [given] if isinstance(given, type | Rule) else list(given)
    known = [*(rule for side in model.tables for rule in side.rules), *listed]
    classes = {k.__name__: k for k in (r if isinstance(r, type) else type(r) for r in known)}
    if absent := sorted({own["class"] for own in saved if "class" in own} - classes.keys()):
        raise ValueError(
            f"it was saved with your own code: pass rules=[{', '.join(absent)}] to load"
        )
    owns = []
    for own in saved:
        if own.get("keyword") in (MODELS, SECOND):
            owns.append(OwnRule(own["keyword"], own["values"]))
        else:
            kind: Any = classes[own["class"]] if "class" in own else NAMED_RULES[own["name"]]
            plain = {name: v for name, v in own["values"].items() if name in kind.declared()}
            rest = {name: v for name, v in own["values"].items() if name not in plain}
            owns.append(OwnRule(as_rule(kind(**plain)), rest))
    index, committed = arrays["own_index"], arrays["is_committed"]
    if not (index.shape == committed.shape == (model.n_agents,)):
        raise ValueError("its agents' rules do not fit the model")
    index = frozen(np.arange(len(owns))[index])
    model.take_up(own_rules=tuple(owns), own_index=index, is_committed=frozen(committed, bool))


def restore_events(model: Any, saved: list[Any], given: list[Event]) -> None:
    """The constructor has planned the events that it knows, and the rest must be given.

    They go by their rounds and names. One that is both planned and given counts once.
    """
    places = [(round, name) for round, name in saved]
    offered = [event for event in [*model.events_to_come(), *given] if event.round > model.round]
    new = [event for event in offered if (event.round, event.name) not in places]
    found, absent = [], defaultdict(list)
    for round, name in places:
        if matches := [event for event in offered if (event.round, event.name) == (round, name)]:
            found.append(matches[0])
            offered.remove(matches[0])
        else:
            absent[round].append(name)
    if absent:
        needed = ", ".join(f"{round}: [{', '.join(names)}]" for round, names in absent.items())
        raise ValueError(
            f"it was saved with events still to come: pass events={{{needed}}} to load"
        )
    model.keep_events(found + new)
