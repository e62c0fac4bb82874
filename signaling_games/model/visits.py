"""Partners who are drawn anew each round: the links to draw from, and the stages that do so."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from signaling_games.agents.turns import deal, earned
from signaling_games.learning_rules.roth_erev import shrunk
from signaling_games.learning_rules.urns import any_of, draw
from signaling_games.model.rounds import only_with
from signaling_games.read_only import StaysFrozen, frozen

DRAWN = ("random", "weighted", "learned")  # the values of `partners` under which there are visits
NO_WAY_BACK = -1


@dataclass(frozen=True, eq=False)
class Visits(StaysFrozen):
    """The links along which agents can send, sorted by sender. In a round each takes one."""

    sender: np.ndarray  # [link]
    host: np.ndarray  # [link]
    back: np.ndarray  # [link]: the link from its host to its sender, or NO_WAY_BACK
    first: np.ndarray  # [agent + 1]: each agent's first link
    visitors: np.ndarray  # [visit]: the agents who have a link
    weights: np.ndarray  # [link]
    balls: np.ndarray  # [link]: each agent's links are the options of its urn of partners
    drawn: np.ndarray  # [visit]: the link that is taken in this round
    link_of_play: np.ndarray  # [play]: the same, in the order of the plays

    @classmethod
    def along(cls, senders: np.ndarray, hosts: np.ndarray, n_agents: int) -> "Visits":
        order = np.lexsort((hosts, senders))
        senders, hosts = senders[order], hosts[order]
        visitors = np.unique(senders)
        return cls(
            sender=frozen(senders),
            host=frozen(hosts),
            back=frozen(find(senders * n_agents + hosts, hosts * n_agents + senders)),
            first=frozen(np.searchsorted(senders, np.arange(n_agents + 1))),
            visitors=frozen(visitors),
            weights=np.ones(len(senders)),
            balls=np.ones(len(senders)),
            drawn=np.zeros(len(visitors), np.uint32),
            link_of_play=np.zeros(len(visitors), np.uint32),
        )

    def take_over(self, earlier: "Visits") -> None:
        """Keep what was learned about the links that were there before."""
        n_agents = len(self.first) - 1
        place = find(earlier.sender * n_agents + earlier.host, self.sender * n_agents + self.host)
        self.balls[place >= 0] = earlier.balls[place[place >= 0]]

    def chances(self, odds: np.ndarray) -> np.ndarray:
        """[link]: the chance that its sender takes it, if it draws by these odds."""
        totals = np.bincount(self.sender, odds)[self.sender]
        evenly = 1 / np.diff(self.first)[self.sender]  # as `draw` does from an empty urn
        return np.divide(odds, totals, out=evenly, where=totals > 0)


def find(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The place of each wanted number among sorted keys, or -1."""
    return np.where(np.isin(wanted, keys), np.searchsorted(keys, wanted), -1)


NO_VISITS = Visits.along(np.zeros(0, int), np.zeros(0, int), 0)


@only_with("partners", *DRAWN)
def meet(model: Any) -> None:
    """Each agent draws the one neighbour that it sends to in this round."""
    visits, plays, receiving = model.visits, model.plays, model.receiver_turns
    odds = visits.balls if model.learns_partners else visits.weights
    for visit in range(len(visits.visitors)):
        agent = visits.visitors[visit]
        start, end = visits.first[agent], visits.first[agent + 1]
        if model.draws_partners_evenly:
            visits.drawn[visit] = start + any_of(end - start, model.rng)
        else:
            visits.drawn[visit] = start + draw(odds[start:end], model.rng)
        plays.receivers[visit] = visits.host[visits.drawn[visit]]

    deal(receiving, plays.receivers)  # which tells each visit its place among the sorted plays
    for visit in range(len(visits.visitors)):
        play, link = receiving.of_play[visit, 0], visits.drawn[visit]
        visits.link_of_play[play], plays.receivers[play] = link, visits.host[link]
        for slot in range(model.n_slots):
            plays.senders[play, slot] = visits.sender[link]

    deal(model.sender_turns, plays.senders[:, 0])
    deal(receiving, plays.receivers)
    if model.mirror:
        deal(model.reflections.as_sender, plays.receivers)
        deal(model.reflections.as_receiver, plays.senders[:, 0])


@only_with("partners", "learned")
def befriend(model: Any) -> None:
    """Each sender adds its reward to its urn of partners; with `hosts_reinforce`, hosts too."""
    visits, kept = model.visits, 1 - model.partner_forgetting
    for play in range(len(visits.link_of_play)):
        link = visits.link_of_play[play]
        strengthen(visits, link, earned(model.sender_turns, play, 0), kept)
        if model.hosts_reinforce and visits.back[link] != NO_WAY_BACK:
            strengthen(visits, visits.back[link], model.receiver_turns.reward[play], kept)


def strengthen(visits: Visits, link: int, reward: float, kept: float) -> None:
    if not reward >= 0:
        raise ValueError("learned partners need rewards of 0 or more")
    if kept < 1:
        agent = visits.sender[link]
        for other in range(visits.first[agent], visits.first[agent + 1]):
            visits.balls[other] = shrunk(visits.balls[other], kept)
    visits.balls[link] += reward


def forget_partners(visits: Visits, agent: int) -> None:
    """Give a newborn one ball for each neighbour."""
    if len(visits.balls) > 0:
        for link in range(visits.first[agent], visits.first[agent + 1]):
            visits.balls[link] = 1.0
