"""The Lewis signaling game in a society on a network."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from signaling_games.agents import NetworkAgent
from signaling_games.agents.turns import Turns
from signaling_games.games.expectations import Expectations
from signaling_games.games.settings import messages_parameter, states_parameter
from signaling_games.model.game_model import GameModel
from signaling_games.model.keywords import NetworkKeywords
from signaling_games.model.mirroring import Reflections
from signaling_games.model.regions import find_conventions, region_measures
from signaling_games.model.rounds import Stages
from signaling_games.model.settings import (
    GameSettings,
    class_parameter,
    extinction_parameter,
    rule_parameter,
)
from signaling_games.model.sizes import society_size
from signaling_games.model.society import Society
from signaling_games.model.society_stages import births, forget, learn, reflect
from signaling_games.model.stages import channel, nature, pay, receive, send
from signaling_games.model.teaching import teach_convention
from signaling_games.networks.generators import NetworkShape
from signaling_games.parameters import parameter
from signaling_games.read_only import fixed, unlocked


@dataclass(frozen=True)
class NetworkSettings(NetworkShape, GameSettings):
    """The parameters of a `NetworkModel`."""

    usual_states: ClassVar[int] = 3

    rule: Any = rule_parameter("innovative")
    n_states: int | None = states_parameter(usual_states)
    n_messages: int | None = messages_parameter(9, "Messages to choose from.")
    extinction: bool = extinction_parameter(True)
    mirror: bool = parameter(
        False, "What an agent learns in one role, it also learns in the other."
    )
    agent_class: Any = class_parameter(NetworkAgent)


class NetworkModel(NetworkKeywords, Society, GameModel):
    """A society in which every agent sends once a round to each of its neighbours.

    The defaults are the society of Muehlenbernd's "Structure and Variation of Signaling
    Conventions in Scale-free Networks", partly reconstructed.
    """

    Settings = NetworkSettings
    stages = Stages([births, forget, nature, send, channel, receive, pay, reflect, learn])
    size_of = staticmethod(society_size)

    reflections: Reflections = fixed("set mirror")
    reflect = reflect

    def build(self) -> None:
        graph = self.settings.make_graph(int(self.rng.integers(2**32)))
        self.make_tables(len(graph), len(graph))
        self.populate(graph, NetworkAgent)

    def configure(self) -> None:
        game, settings = self.game, self.settings
        matching = np.array_equal(game.correct, np.eye(game.n_states))
        if settings.mirror and (settings.team or not game.ordered or not matching):
            raise ValueError(
                "mirror needs one sender a play, ordered slots, and a payoff whose best act in"
                " each state is the matching one"
            )
        super().configure()
        self.configure_society(game)

    def schedule_links(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        slots = np.repeat(senders[:, None], self.game.n_slots, axis=1)
        if self.settings.team:  # the receiver's next neighbours fill the further slots
            first = np.searchsorted(receivers, receivers)  # each play's receiver's first play
            degree = np.bincount(receivers)[receivers]
            for slot in range(1, self.game.n_slots):
                place = np.arange(len(receivers), dtype=int) - first + slot
                slots[:, slot] = senders[first + place % degree]
        self.schedule(slots, receivers)

    def schedule(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        super().schedule(senders, receivers)
        self.schedule_mirroring()

    def schedule_mirroring(self) -> None:
        """Under `mirror`, each play is also a turn for the other role of each of its players."""
        n_plays = len(self.plays.receivers) if self.settings.mirror else 0
        as_sender = self.sender_tables(self.plays.receivers[:n_plays, None])
        as_receiver = self.plays.senders[:n_plays, :1]
        with unlocked(self):
            self.reflections = Reflections(
                Turns.taken_by(as_sender, self.sender_side.shape[0]),
                Turns.taken_by(as_receiver, self.receiver_side.shape[0]),
            )

    @property
    def index_limits(self) -> tuple[tuple[np.ndarray, int], ...]:
        return (
            *super().index_limits,
            *self.reflections.as_sender.limits(self.sender_side.shape),
            *self.reflections.as_receiver.limits(self.receiver_side.shape),
        )

    def conventions(self) -> np.ndarray:
        """[agent, state]: each learner's message for each state, and -1 for the other agents."""
        return find_conventions(self.game, self.slot_policy(), self.receiver_policy())

    def set_convention(self, nodes: Any, convention: Sequence[int]) -> None:
        """Make some agents speak and understand a convention: a message for each state.

        They forget all else.
        """
        teach_convention(self, np.array(self.indices_of(nodes), int), convention)

    def black_balls(self) -> np.ndarray:
        """[agent]: the black balls in all its urns."""
        if not self.rule.black_balls:
            return np.zeros(self.n_agents)
        return self.sender_side.memory[:, 0, :, -1].reshape(self.n_agents, -1).sum(axis=1)

    def local_success(self) -> np.ndarray:
        """[agent]: the expected success of the plays that it takes part in; NaN if it has none."""
        success = self.expectations().play_success @ self.game.prior
        return self.mean_over_plays(success, self.plays.senders[:, 0], self.plays.receivers)

    def population_measures(
        self, slots: np.ndarray, acts: np.ndarray, expected: Expectations
    ) -> dict[str, Any]:
        conventions = find_conventions(self.game, slots, acts)
        regions = region_measures(conventions, self.links, [slots, acts])
        return {**regions, "innovation": float(self.black_balls().mean())}
