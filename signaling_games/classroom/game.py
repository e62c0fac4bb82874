"""A class's model: a `NetworkModel` that stops twice a round, for people to choose."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from signaling_games.classroom.plan import Plan
from signaling_games.classroom.plays import Round
from signaling_games.classroom.seating import draw_receivers, graph_of
from signaling_games.model import NetworkModel
from signaling_games.model.plays import PLAYS, SUCCESSES


class ClassGame:
    """An agent in each seat. A person's choice overrules the agent's, which learns from it.

    So an agent that has to stand in plays much as its person did. All lists are by seat.
    """

    def __init__(self, plan: Plan, n_seats: int, rule: Any, seed: int) -> None:
        self.network = plan.network
        self.receivers: list[int] = []  # whom each seat sends to in this round
        self.model = NetworkModel(
            network=graph_of(plan.network, n_seats),
            n_states=plan.n_states,
            n_messages=plan.n_messages,
            state_probs=plan.state_probs,
            rule=rule,
            extinction=False,  # a person can use any sign at any time
            engine="agents",  # which waits for no compiler
            seed=seed,
        )

    def meet(self, receivers: Sequence[int] | None = None) -> None:
        """Fix the partners of the next round: these, or else drawn ones."""
        drawn = draw_receivers(self.network, self.model.graph, self.model.rng)
        self.receivers = list(receivers or drawn.tolist())
        self.model.schedule(np.arange(len(drawn))[:, None], np.array(self.receivers))

    def begin_round(self) -> list[int]:
        """Play until the senders have to choose. Returns the state that each sees."""
        self.meet()
        self.model.play_until("channel")
        return self.cues()

    def send(self, messages: Mapping[int, int]) -> list[int]:
        """Take people's messages, and play until the receivers choose. Returns what each hears."""
        self.overrule(messages)
        self.model.play_until("pay")
        return self.cues()

    def overrule(self, choices: Mapping[int, int]) -> list[int]:
        """Put people's choices in the place of their agents'. Returns every seat's choice."""
        turns = self.turns()
        for seat, choice in choices.items():
            turns[seat].choice = choice
        return [turn.choice for turn in turns]

    def finish_round(self) -> None:
        """Pay the players, and let the agents learn."""
        self.model.play(1)

    def latest_success(self) -> float:
        """The share of the last round's plays that succeeded."""
        latest = self.model.score - self.model.score_before
        return latest[SUCCESSES] / latest[PLAYS]

    def replay(self, played: Round) -> None:
        """Play a round just as it went. What is drawn meanwhile keeps the random stream in step."""
        self.meet(played.receivers)
        self.model.play_until("send")
        self.model.plays.state[played.receivers] = played.states
        self.model.sender_turns.cue[:] = played.states
        self.model.play_until("channel")
        self.send(dict(enumerate(played.messages)))
        self.overrule(dict(enumerate(played.acts)))
        self.finish_round()

    def turns(self) -> list[Any]:
        """Each seat's one open turn."""
        return [turn for agent in self.model.players for turn in agent.turns()]

    def cues(self) -> list[int]:
        return [turn.cue for turn in self.turns()]
