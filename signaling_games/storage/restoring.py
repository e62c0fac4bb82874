"""Give a rebuilt model its clock, its collected data and a user's own attributes."""

from typing import Any

import mesa

from signaling_games.model.collecting import MeasureCollector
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
