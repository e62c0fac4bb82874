"""One way to play a model, whatever a subclass has made of its step."""

from types import FunctionType
from typing import Any

from signaling_games.fingerprint import is_ours, names_in
from signaling_games.overrides import users_classes

OWN_STEP = {"step", "play", "collect"}  # a subclass that defines one of these is played in steps


class Stepping:
    """The part of a model through which sweeps, the command and the page play it."""

    def mesa_events(self) -> int:
        """The number of events that a user has scheduled with Mesa 3.5, and are still to come."""
        events = vars(self).get("_event_list")
        if events is None:
            return 0
        return sum(not event.CANCELED for event in events._events) - 1  # one is Mesa's own step

    @property
    def plays_in_steps(self: Any) -> bool:
        """Whether a step does more than the built-in one, so that `play` would skip something."""
        defined = (OWN_STEP & vars(kind).keys() for kind in users_classes(type(self)))
        return any(defined) or self.mesa_events() > 0

    def advance(self: Any, rounds: int) -> None:
        """Play rounds just as stepping would, by the quickest way that gives the same run."""
        end, in_steps = self.round + rounds, self.plays_in_steps
        before = (self.score_before if self.next_stage else self.score).copy()
        while self.running and self.round < end:
            start, per_step = self.round, self.settings.rounds_per_step
            if not in_steps:  # a user's code may end the run, which stepping hears after a step
                heard = min(start + 1 if self.stage_may_end_run() else self.next_event, end)
                heard = max(heard, start + 1)
                self.play(min(heard + -heard % per_step, end) - start, progress=False)
                self.score_before[:] = before  # so that `success` is of all these rounds
                continue
            if (end - start) % per_step:
                raise ValueError(
                    f"{type(self).__name__} has a step of its own, so it plays whole steps, and"
                    f" {end - start:,} rounds are no multiple of rounds_per_step={per_step:,}"
                )
            self.step()
            if self.running and not start < self.round <= end:
                raise ValueError(
                    f"a step of {type(self).__name__} played {self.round - start:,} rounds, but"
                    f" rounds_per_step is {per_step:,}; let it call super().step()"
                )

    def stage_may_end_run(self: Any) -> bool:
        """Whether a user's stage runs as plain Python. A compiled one can't assign `running`."""
        own = [stage for stage in self.stages if not is_ours(stage)]
        return bool(own) and (own[-1] in self.stages.between or self.prepare() != "fast")

    def refuse_agents_steps(self: Any) -> None:
        """Refuse agents with a `step` of their own, unless the user's model or stages call it."""
        methods = [v for kind in users_classes(type(self)) for v in vars(kind).values()]
        own = [
            f for f in [*methods, *self.stages] if isinstance(f, FunctionType) and not is_ours(f)
        ]
        if any(map(calls_agents_step, own)):
            return
        kinds: set[Any] = set(map(type, self.players))
        for kind in kinds:
            if any("step" in vars(ancestor) for ancestor in users_classes(kind)):
                raise ValueError(
                    f"{kind.__name__}.step would never be called, since a round is staged;"
                    f" override one of {', '.join(kind.stages)}, or add a stage"
                )


def calls_agents_step(function: FunctionType) -> bool:
    """Whether a function has `agents.do("step")`, or `agent.step()` in a loop over the agents."""
    names = set(names_in(function))
    groups = {"agents", "agents_by_type", "players", "senders", "receivers", "agent_at"}
    return "step" in function.__code__.co_consts or ("step" in names and bool(groups & names))
