"""Who plays whom on a network: along every link, or each agent with one partner a round."""

import numbers
from dataclasses import dataclass
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from signaling_games.agents.turns import Turns
from signaling_games.agents.urn_view import MAX_WEIGHT
from signaling_games.model.game_model import GameModel
from signaling_games.model.mirroring import Reflections
from signaling_games.model.plays import PossiblePlays
from signaling_games.model.society import Society
from signaling_games.model.visits import DRAWN, NO_VISITS, Visits
from signaling_games.parameters import Parameters, parameter
from signaling_games.read_only import fixed, is_unlocked, thawed, unlocked


@dataclass(frozen=True)
class PartnerSettings(Parameters):
    """The parameters that say whom an agent sends to."""

    partners: str = parameter(
        "all",
        "Whom an agent sends to in a round: all its neighbours, or one that is drawn.",
        choices=("all", *DRAWN),
    )
    partner_forgetting: float = parameter(
        0.0,
        "The share of its balls that an urn of partners loses each time it is used.",
        0,
        1,
        slider=(0, 0.1),
    )
    hosts_reinforce: bool = parameter(False, "A receiver also grows fonder of its visitor.")

    def unused(self) -> dict[str, str]:
        names = ("partner_forgetting", "hosts_reinforce") if self.partners != "learned" else ()
        return super().unused() | dict.fromkeys(names, "it applies only to learned partners")


class Partnered(Society, GameModel):
    """The part of a `NetworkModel` that turns its links into plays."""

    reflections: Reflections = fixed("set mirror")
    drawn_plays: bool = fixed("set partners")  # whether the present plays are drawn each round

    @property
    def learns_partners(self) -> bool:
        return self.settings.partners == "learned"

    @property
    def draws_partners_evenly(self) -> bool:
        return self.settings.partners == "random"

    def configure_partners(self) -> None:
        partners = self.settings.partners
        senders, hosts = (rewards.min() for rewards in self.game.learned_rewards)
        lowest = min(senders, hosts) if self.settings.hosts_reinforce else senders
        if partners == "learned" and lowest < 0:
            raise ValueError(
                "learned partners need rewards of 0 or more, but with this payoff and cost a play"
                f" can give {lowest:g}; change them, or set rescale_rewards=True"
            )
        if partners == "weighted" and not nx.get_edge_attributes(self.first_graph, "weight"):
            raise ValueError("partners='weighted' needs a network whose links have a weight")
        if self.drawn_plays != (partners in DRAWN):
            self.refuse_during_plays("partners")
            self.settle_on(self.graph)
        self.read_weights()

    def read_weights(self) -> None:
        """Take up the weights as the graph has them now. A link without one counts 1."""
        if self.settings.partners != "weighted":
            return
        visits, nodes, weights = self.visits, self.nodes, []
        for sender, host in zip(visits.sender.tolist(), visits.host.tolist(), strict=True):
            weights.append(weight := self.graph[nodes[sender]][nodes[host]].get("weight", 1))
            if not (isinstance(weight, numbers.Real) and 0 < float(weight) <= MAX_WEIGHT):
                raise ValueError(
                    f"weighted partners need weights above 0, but the link from {nodes[sender]!r}"
                    f" to {nodes[host]!r} has {weight!r:.60}"
                )
        visits.weights[:] = weights

    def prepare(self) -> str:
        self.read_weights()
        return super().prepare()

    def play_until(self, stage: str) -> None:
        self.read_weights()
        super().play_until(stage)

    # Scheduling.

    def schedule_links(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        self.drawn_plays = self.settings.partners in DRAWN
        if self.drawn_plays or len(self.visits.balls):
            earlier, self.visits = self.visits, Visits.along(senders, receivers, self.n_agents)
            self.visits.take_over(earlier)
        if self.drawn_plays:  # any plays of the right number will do, until the first are drawn
            senders = self.visits.visitors
            receivers = self.visits.host[self.visits.first[senders]]
        self.schedule(self.by_slot(senders, receivers), receivers)

    def by_slot(self, senders: np.ndarray, receivers: np.ndarray) -> np.ndarray:
        """[play, slot]: who fills each slot. In a team, that is the receiver's next neighbours."""
        slots = np.repeat(senders[:, None], self.game.n_slots, axis=1)
        if self.settings.team:
            first = np.searchsorted(receivers, receivers)  # each play's receiver's first play
            degree = np.bincount(receivers)[receivers]
            for slot in range(1, self.game.n_slots):
                place = np.arange(len(receivers), dtype=int) - first + slot
                slots[:, slot] = senders[first + place % degree]
        return slots

    def schedule(self, senders: np.ndarray, receivers: np.ndarray) -> None:
        if self.drawn_plays and not is_unlocked(self):
            raise ValueError("plays of your own need partners='all', or they would be drawn anew")
        super().schedule(senders, receivers)
        if self.drawn_plays:
            self.plays = thawed(self.plays)
            self.sender_turns = thawed(self.sender_turns)
            self.receiver_turns = thawed(self.receiver_turns)
        self.schedule_mirroring()

    def schedule_mirroring(self) -> None:
        """Under `mirror`, each play is also a turn for the other role of each of its players."""
        n_plays = len(self.plays.receivers) if self.settings.mirror else 0
        as_sender = self.sender_tables(self.plays.receivers[:n_plays, None])
        as_receiver = self.plays.senders[:n_plays, :1]
        turns = (
            Turns.taken_by(as_sender, self.sender_side.shape[0]),
            Turns.taken_by(as_receiver, self.receiver_side.shape[0]),
        )
        with unlocked(self):
            self.reflections = Reflections(*(map(thawed, turns) if self.drawn_plays else turns))

    @property
    def index_limits(self) -> tuple[tuple[np.ndarray, int], ...]:
        senders, receivers = self.sender_side.shape, self.receiver_side.shape
        limits = [
            *super().index_limits,
            *self.reflections.as_sender.limits(senders),
            *self.reflections.as_receiver.limits(receivers),
        ]
        if self.drawn_plays:
            limits.append((self.visits.link_of_play, len(self.visits.host)))
        return tuple(limits)

    # Looking.

    def possible_plays(self) -> PossiblePlays:
        if not self.drawn_plays:
            return super().possible_plays()
        self.read_weights()
        visits = self.visits
        odds = {"learned": visits.balls, "weighted": visits.weights}
        chances = visits.chances(odds.get(self.settings.partners, np.ones(len(visits.host))))
        return PossiblePlays(self.by_slot(visits.sender, visits.host), visits.host, chances)

    def partner_chances(self) -> csr_array:
        """[sender, receiver]: the chance that the one sends to the other in a round."""
        senders, receivers, chances = self.possible_plays()
        return csr_array((chances, (senders[:, 0], receivers)), (self.n_agents, self.n_agents))

    # Saving.

    def arrays(self) -> dict[str, np.ndarray]:
        has_learned = self.learns_partners or (self.visits.balls != 1).any()
        return super().arrays() | ({"partner_urns": self.visits.balls} if has_learned else {})

    def make_room_for(self, arrays: dict[str, Any]) -> None:
        super().make_room_for(arrays)
        if "partner_urns" in arrays:
            with unlocked(self):
                if self.visits is NO_VISITS:
                    senders, receivers, _ = self.possible_plays()
                    self.visits = Visits.along(senders[:, 0], receivers, self.n_agents)
            self.visits.balls[:] = arrays["partner_urns"]
