"""The Lewis signaling game in a society on a network."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from signaling_games.agents import NetworkAgent
from signaling_games.engine.blocks import blocks_of
from signaling_games.games.expectations import Expectations
from signaling_games.games.settings import messages_parameter, states_parameter
from signaling_games.model import minorities
from signaling_games.model.commitment import Committing
from signaling_games.model.imitation import WAYS, exact_scores, imitate
from signaling_games.model.keywords import NetworkKeywords
from signaling_games.model.minorities import MinoritySettings
from signaling_games.model.partners import Partnered, PartnerSettings
from signaling_games.model.regions import find_conventions, region_measures
from signaling_games.model.rounds import Stages
from signaling_games.model.settings import (
    GameSettings,
    class_parameter,
    extinction_parameter,
    rule_parameter,
)
from signaling_games.model.sizes import society_size
from signaling_games.model.society_stages import births, forget, learn, reflect
from signaling_games.model.stages import channel, nature, pay, receive, send
from signaling_games.model.visits import befriend, meet
from signaling_games.networks.generators import NetworkShape
from signaling_games.parameters import parameter

PLAY = nature, send, channel, receive, pay


@dataclass(frozen=True)
class NetworkSettings(MinoritySettings, PartnerSettings, NetworkShape, GameSettings):
    """The parameters of a `NetworkModel`."""

    usual_states: ClassVar[int] = 3
    usual_messages: ClassVar[int | None] = 9

    rule: Any = rule_parameter("innovative")
    n_states: int | None = states_parameter(usual_states)
    n_messages: int | None = messages_parameter(str(usual_messages))
    extinction: bool = extinction_parameter(True)
    mirror: bool = parameter(
        False, "What an agent learns in one role, it also learns in the other."
    )
    imitation: str | None = parameter(
        None, "After each round, agents copy a neighbour who does better.", kind=str, choices=WAYS
    )
    threads: int | None = parameter(
        None,
        "The most threads that a large society plays on; by default one a core.",
        1,
        1024,
        kind=int,
    )
    agent_class: Any = class_parameter(NetworkAgent)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.team and self.partners != "all":
            raise ValueError(f"a team is made of all the neighbours, not {self.partners} partners")


class NetworkModel(NetworkKeywords, Committing, Partnered):
    """A society on a network. By default every agent sends once a round to each neighbour.

    The defaults are the society of Muehlenbernd's "Structure and Variation of Signaling
    Conventions in Scale-free Networks", partly reconstructed.
    """

    Settings = NetworkSettings
    stages = Stages([births, forget, meet, *PLAY, reflect, befriend, learn, imitate])
    size_of = staticmethod(society_size)

    reflect = reflect

    def build(self) -> None:
        graph = self.settings.make_graph(int(self.rng.integers(2**32)))
        self.make_tables(len(graph), len(graph))
        self.populate(graph, NetworkAgent)

    def configure(self) -> None:
        game, settings = self.game, self.settings
        matching = np.array_equal(game.correct, np.eye(game.n_states))
        if settings.mirror and game.conflict:
            raise ValueError("mirror needs one payoff for both roles, and this game has two")
        if settings.mirror and (settings.team or not game.ordered or not matching):
            raise ValueError(
                "mirror needs one sender a play, ordered slots, and a payoff whose best act in"
                " each state is the matching one"
            )
        super().configure()
        self.configure_partners()
        self.configure_society(game)

    def set_out(self) -> None:
        super().set_out()
        minorities.set_out(self)
        if self.settings.imitation:
            exact_scores(self)  # which refuses if there are none

    @property
    def agent_blocks(self) -> list[range]:
        return blocks_of(self.n_agents)

    def conventions(self) -> np.ndarray:
        """[agent, state]: each learner's message for each state, and -1 for the other agents."""
        return find_conventions(self.game, self.slot_policy(), self.receiver_policy())

    def black_balls(self) -> np.ndarray:
        """[agent]: the black balls in all its urns."""
        side = self.sender_side
        black = side.memory[:, 0, :, side.shape[2] :]
        return black.reshape(self.n_agents, black.size // self.n_agents).sum(axis=1)

    def local_success(self) -> np.ndarray:
        """[agent]: the expected success of the plays that it takes part in; NaN if it has none."""
        success = self.expectations().play_success @ self.game.prior
        return self.mean_by_agent(success, success)

    def local_payoff(self) -> np.ndarray:
        """[agent]: the same of the rewards that it gets from them."""
        return self.mean_by_agent(*self.expectations().play_payoffs)

    def local_deception(self) -> np.ndarray:
        """[agent]: the share of the plays in which it sends that are deceptive; NaN without any."""
        deception = self.expectations().play_deception @ self.game.prior
        senders, _, chances = self.possible_plays()
        return self.mean_over_plays(deception, senders[:, 0], chances)

    def mean_by_agent(self, as_sender: np.ndarray, as_receiver: np.ndarray) -> np.ndarray:
        senders, receivers, chances = self.possible_plays()
        values, players = np.append(as_sender, as_receiver), np.append(senders[:, 0], receivers)
        return self.mean_over_plays(values, players, np.tile(chances, 2))

    def population_measures(
        self, slots: np.ndarray, acts: np.ndarray, expected: Expectations
    ) -> dict[str, Any]:
        conventions = find_conventions(self.game, slots, acts)
        measures = region_measures(conventions, self.links, [slots, acts])
        measures["innovation"] = float(self.black_balls().mean())
        if self.is_committed.any():
            is_known = not np.isnan(measures["learners"])
            measures["converted"] = self.converted_share(conventions) if is_known else np.nan
        if self.setup.second:
            is_second = np.array([own.is_second(self.setup) for own in self.own_rules])
            is_second = is_second[self.own_index]
            measures["second_agents"] = int((is_second & ~self.is_committed).sum())
        return measures
