"""The Lewis signaling game in a society on a network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from mesa.agent import AgentSet

from signaling_games.agents import NetworkAgent
from signaling_games.engine.fast import round_loop, sizes_of
from signaling_games.games.expectations import Expectations
from signaling_games.games.setup import game_from
from signaling_games.learning_rules import Innovative
from signaling_games.learning_rules.teaching import teach
from signaling_games.model import stages
from signaling_games.model.extinction import Sources
from signaling_games.model.game_model import GameModel
from signaling_games.model.regions import find_conventions, region_measures
from signaling_games.model.settings import (
    GameSettings,
    agent_class,
    class_parameter,
    messages_parameter,
    rule_parameter,
    states_parameter,
)
from signaling_games.model.society import Society
from signaling_games.networks.generators import NetworkShape, make_network
from signaling_games.parameters import parameter, read_numbers


@dataclass(frozen=True)
class NetworkSettings(NetworkShape, GameSettings):
    rule: Any = rule_parameter("innovative")
    n_states: int | None = states_parameter(3)
    n_messages: int | None = messages_parameter(9, "Messages to choose from.")
    extinction: bool = parameter(True, "Agents forget the messages that they would never send.")
    mirror: bool = parameter(
        False, "What an agent learns in one role, it also learns in the other."
    )
    agent_class: Any = class_parameter(NetworkAgent)


class NetworkModel(Society, GameModel):
    """In each round every agent sends once to each neighbour, each play with its own state.

    The defaults are the society of Muehlenbernd's "Structure and Variation of Signaling
    Conventions in Scale-free Networks", partly reconstructed. The keywords are in
    `NetworkSettings` and its parents, and in the rule.
    """

    Settings = NetworkSettings
    stages = (*GameModel.stages, "births")

    def build(self) -> None:
        settings = self.settings
        self.game = game_from(settings, usual_states=3)

        def check_size(n_agents: int, n_links: int) -> None:
            voices = max(n_agents, 2 * n_links * settings.team)
            self.check_size(voices, n_agents, 2 * n_links, "n_agents")

        graph = make_network(settings, int(self.rng.integers(2**32)), check_size)
        self.make_tables(len(graph), len(graph))
        self.sources = Sources.new(self.game, self.sender_side, self.receiver_side)
        self.settle_on(graph)
        kind = agent_class("agent_class", settings.agent_class, NetworkAgent)
        self.players = [kind(self, index, node) for index, node in enumerate(graph)]
        self.senders = self.receivers = self.population = AgentSet(self.players, random=self.random)

    def schedule_links(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        # In a team, the receiver's next neighbours fill the further slots.
        steps = np.arange(self.game.n_slots) * self.settings.team
        degree = np.bincount(receivers)[receivers, None]
        first = np.searchsorted(receivers, receivers)[:, None]
        place = np.arange(len(receivers))[:, None] - first
        self.schedule(senders[first + (place + steps) % degree], receivers)
        self.schedule_mirrors()

    def schedule_mirrors(self) -> None:
        """Under `mirror`, each play is also a turn for the other role of each of its players."""
        plays = slice(None if self.settings.mirror else 0)
        as_sender = self.sender_tables(self.play_receivers[plays, None])
        self.sender_mirror = self.sender_side.with_turns(as_sender)
        self.receiver_mirror = self.receiver_side.with_turns(self.play_senders[plays, :1])

    def configure(self) -> None:
        game, settings = self.game, self.settings
        matching = np.array_equal(game.correct, np.eye(game.n_states))
        if settings.mirror and (settings.team or not game.ordered or not matching):
            raise ValueError(
                "mirror needs one sender a play, ordered slots, and a payoff whose best act in"
                " each state is the matching one"
            )
        super().configure()
        self.schedule_mirrors()

    def play_round(self) -> None:
        self.births()
        self.population.do("forget")
        super().play_round()

    def births(self) -> None:
        sides = self.sender_side, self.receiver_side
        stages.births(*sides, self.game.n_slots, self.settings.turnover, self.rng)

    def pay(self) -> None:
        super().pay()
        if self.settings.mirror:
            sides = self.sender_side, self.receiver_side, self.sender_mirror, self.receiver_mirror
            stages.reflect(self.world, *sides, self.game.n_slots)

    @property
    def forgets(self) -> bool:
        """Whether messages can die out. Under a rule without balls they all stay available."""
        return self.settings.extinction and self.rule.has_balls

    def fast_rounds(self) -> Callable[..., None]:
        rules = type(self.rule), type(self.receiver_rule)
        # The paper's model gets code of its own. Other sizes share theirs, and so compile once.
        as_in_paper = rules == (Innovative,) * 2 and self.game.cue.shape == (3, 9)
        sizes = sizes_of(self.world, self.sender_side, self.receiver_side, self.sources)
        return round_loop(
            *rules,
            self.game.n_slots,
            society=True,
            mirror=self.settings.mirror,
            sizes=sizes if as_in_paper else None,
        )

    def fast_arguments(self) -> tuple[Any, ...]:
        mirrors = (self.sender_mirror, self.receiver_mirror) if self.settings.mirror else ()
        sides = self.sender_side, self.receiver_side
        return self.world, *sides, mirrors, self.sources, self.forgets, self.settings.turnover

    def conventions(self) -> np.ndarray:
        """[agent, state]: each learner's message for each state, and -1 for the other agents."""
        return find_conventions(self.game, self.slot_policy(), self.receiver_policy())

    def black_balls(self) -> np.ndarray:
        """[agent]: the black balls in all its urns."""
        black = self.sender_side.memory[:, 0, :, -1] * self.rule.black_balls
        return black.reshape(len(self.nodes), -1).sum(axis=1)

    def local_success(self) -> np.ndarray:
        """[agent]: the expected success of the plays that it takes part in; NaN if it has none."""
        success = self.expectations().play_success @ self.game.prior
        players = np.concatenate([self.play_senders[:, 0], self.play_receivers])
        plays = np.bincount(players, minlength=len(self.nodes))
        return np.bincount(players, np.tile(success, 2), len(plays)) / np.where(
            plays, plays, np.nan
        )

    def own_measures(
        self, slots: np.ndarray, acts: np.ndarray, expected: Expectations
    ) -> dict[str, Any]:
        regions = region_measures(find_conventions(self.game, slots, acts), self.links)
        return {**regions, "innovation": float(self.black_balls().mean())}

    def make_newborn(self, agent: int) -> None:
        stages.make_newborn(self.sender_side, self.receiver_side, self.game.n_slots, agent)

    def set_convention(self, nodes: Any, convention: Sequence[int]) -> None:
        """Make the agents on a node, several nodes or a region speak and understand a convention.

        They forget all else. `convention` is a message for each state.
        """
        game, agents = self.game, np.array(self.indices_of(nodes), int)
        signals, states = read_numbers("convention", convention), np.arange(game.n_states)
        if signals.shape != states.shape or not np.isin(signals, range(len(game.signals))).all():
            raise ValueError(
                f"convention must list {game.n_states} messages, from 0 to {len(game.signals) - 1}"
            )
        signals = signals.astype(int)
        sender = [
            teach(self.rule, self.sender_side.blank, seen, messages)
            for seen, messages in zip(game.seen, game.signals[signals].T, strict=True)
        ]
        acts = game.payoff.argmax(axis=1)
        receiver = teach(
            self.receiver_rule, self.receiver_side.blank, game.cue[states, signals], acts
        )
        self.sender_side.memory[self.sender_tables(agents[:, None])] = sender
        self.receiver_side.memory[agents] = receiver
