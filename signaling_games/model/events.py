"""Events: what is to be done to a model when it reaches given rounds."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from signaling_games.parameters import Parameter

ROUND = Parameter(0, "The round of an event.", int, 0, 10**15)


class Event(NamedTuple):
    """A function that is called with the model, once it has played so many rounds."""

    round: int
    action: Callable[[Any], Any]

    @property
    def name(self) -> str:
        return getattr(self.action, "__name__", type(self.action).__name__)


def read_event(round: Any, action: Any) -> Event:
    if not callable(action):
        raise ValueError(f"an event must be a function of the model, not {action!r:.60}")
    return Event(ROUND.read("an event's round", round), action)


def read_events(events: Any) -> list[Event]:
    """The events of the keyword `events`: round -> a function, or a list of them."""
    if not isinstance(events, Mapping | None):
        raise ValueError(
            f"events must be a dict such as {{5000: function}}, not {events!r:.60}"
            " (for mesa.batch_run, put the dict in a list)"
        )
    return [
        read_event(round, action)
        for round, actions in (events or {}).items()
        for action in listed(actions)
    ]


def listed(actions: Any) -> list[Any]:
    return list(actions) if isinstance(actions, list | tuple) else [actions]


def refuse_as_attribute(name: str, value: Any) -> None:
    """An attribute `events` is the user's own, unless it was surely meant to plan some."""
    values = value.values() if name == "events" and isinstance(value, Mapping) else ()
    if any(callable(each) for actions in values for each in listed(actions)):
        raise AttributeError("events is a keyword, not an attribute: use model.at(round, function)")


class Eventful:
    """The part of a model that keeps the events still to come."""

    _events: tuple[Event, ...] = ()  # by round, and within one in the order that they were given

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        refuse_as_attribute("events", getattr(cls, "events", None))

    def __setattr__(self, name: str, value: Any) -> None:
        refuse_as_attribute(name, value)
        super().__setattr__(name, value)

    def at(self: Any, round: int, action: Callable[[Any], Any]) -> None:
        """Call `action(model)` when so many rounds have been played; at once, if that is now."""
        event = read_event(round, action)
        is_unpaid = self.next_stage and "pay" not in self.stages.names[: self._played]
        if event.round < self.round + bool(is_unpaid):
            raise ValueError(f"round {event.round:,} is past: the model is at {self.round:,}")
        self.keep_events([*self._events, event])
        self.run_events()

    def events_to_come(self) -> list[Event]:
        return list(self._events)

    def keep_events(self, events: list[Event]) -> None:
        self._events = tuple(sorted(events, key=lambda event: event.round))

    @property
    def next_event(self) -> float:
        """The round of the next event, or infinity."""
        return self._events[0].round if self._events else math.inf

    def run_events(self: Any) -> bool:
        """Between rounds, run the events that are due. Returns whether there were any."""
        any_ran = False
        while self._events and self.next_event <= self.round and not self.next_stage:
            event, self._events, any_ran = self._events[0], self._events[1:], True
            event.action(self)
        return any_ran
