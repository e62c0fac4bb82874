"""Exact measures of a set of policies: what their plays give in expectation."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import entr

from signaling_games.games.deception import exploiting, misleading
from signaling_games.games.gains import receivers_gain, senders_gain
from signaling_games.games.game import Game
from signaling_games.games.verdict import verdict_on
from signaling_games.learning_rules.urns import shares
from signaling_games.parameters import read_numbers

IN_USE = 0.1  # a message is in use for a state at this fraction of the likeliest one's chance
MARGIN = 1e-9  # chances that are closer than this are a tie


class Expectations:
    """Measures of a population, each a mean over its plays.

    `sent` is [sender, state, signal] and `acts` is [receiver, cue, act], both chances.
    `plays` is [play, 2]: each play's sender and receiver. `chances` is [play]: how likely each is.
    """

    def __init__(
        self, game: Game, sent: np.ndarray, acts: np.ndarray, plays: np.ndarray, chances: Any = 1.0
    ) -> None:
        self.game, self.sent, self.acts, self.plays = game, sent, acts, plays
        self.heard = game.through_channel(sent)
        self.chances = np.broadcast_to(chances, len(plays))
        self.n_plays = self.chances.sum() or np.nan  # in a round
        self.turns = np.bincount(plays[:, 0], self.chances, len(sent))

    def batches(self, cells: int) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
        """Some plays at a time, with their senders and receivers, so that memory stays flat."""
        size = max(1, 2**14 // cells)
        for start in range(0, len(self.plays), size):
            senders, receivers = self.plays[start : start + size].T
            yield slice(start, start + size), senders, receivers

    def of_each_play(self, values: np.ndarray, heard: np.ndarray | None = None) -> np.ndarray:
        """The expectation of `values[state, act]` in each play and state: [play, state].

        `heard` stands in for the chances of hearing each signal, to count only some signals.
        """
        game, heard = self.game, self.heard if heard is None else heard
        worth = (self.acts.reshape(-1, game.n_acts) @ values.T).reshape(len(self.acts), -1)
        worth = worth.take(game.cue * game.n_states + np.arange(game.n_states)[:, None], axis=1)
        result = np.empty((len(self.plays), game.n_states))
        for batch, senders, receivers in self.batches(game.cue.size):
            pairs = heard.take(senders, axis=0), worth.take(receivers, axis=0)
            np.einsum("psm,psm->ps", *pairs, out=result[batch])
        return result

    def mean_of(self, values: np.ndarray) -> float:
        """The expectation of `values[state, act]` in a play."""
        if np.array_equal(values, self.game.correct):
            return self.success
        return float(self.game.prior @ self.over_plays(self.of_each_play(values)))

    def over_senders(self, values: np.ndarray) -> float:
        """The mean of `values[sender]` over the plays."""
        return float(self.turns @ values / self.n_plays)

    def over_plays(self, values: np.ndarray) -> np.ndarray:
        """[state]: the mean of `values[play, state]` over the plays."""
        return np.einsum("ps->s", values * self.chances[:, None]) / self.n_plays

    @cached_property
    def play_success(self) -> np.ndarray:
        """[play, state]: the chance that the state is understood."""
        return self.of_each_play(1.0 * self.game.correct)

    @cached_property
    def state_success(self) -> np.ndarray:
        """[state]: the chance that it is understood."""
        return self.over_plays(self.play_success)

    @property
    def success(self) -> float:
        return float(self.game.prior @ self.state_success)

    # Rewards, in the game's own units: after costs, and before any rescaling.

    @cached_property
    def sender_costs(self) -> np.ndarray:
        """[sender]: the expected cost of its signal."""
        return np.einsum("ism,sm->is", self.sent, self.game.signal_cost) @ self.game.prior

    @property
    def mean_cost(self) -> float:
        return self.over_senders(self.sender_costs) if self.game.costly else 0.0

    @cached_property
    def sender_payoff(self) -> float:
        return self.mean_of(self.game.sender_payoff) - self.mean_cost

    @cached_property
    def receiver_payoff(self) -> float:
        return self.mean_of(self.game.receiver_payoff) if self.game.conflict else self.sender_payoff

    @property
    def payoff(self) -> float:
        """The expected reward of a play, where both players get the same."""
        self.game.refuse_under_conflict("one payoff", "sender_payoff and receiver_payoff")
        return self.sender_payoff

    @property
    def play_payoffs(self) -> tuple[np.ndarray, np.ndarray]:
        """[role][play]: its expected reward."""
        game = self.game
        costs = self.sender_costs[self.plays[:, 0]]
        senders = self.of_each_play(game.sender_payoff) @ game.prior - costs
        if not game.conflict:
            return senders, senders
        return senders, self.of_each_play(game.receiver_payoff) @ game.prior

    @property
    def regret(self) -> float:
        """How far the payoff falls short of the best that the game allows."""
        return float(np.maximum(self.game.best_payoff - self.payoff, 0))

    @property
    def sender_gain(self) -> float:
        """What the senders could add to their payoff by changing their own strategies."""
        return float(np.maximum(senders_gain(self), 0))

    @property
    def receiver_gain(self) -> float:
        return float(np.maximum(receivers_gain(self), 0))

    # What the signals say.

    @cached_property
    def play_deception(self) -> np.ndarray:
        """[play, state]: the chance that it is deceptive. See `games/deception.py`."""
        lies = self.game.through_channel(self.sent * misleading(self.game, self.sent))
        return self.of_each_play(1.0 * exploiting(self.game), lies)

    @property
    def deception(self) -> float:
        """The share of plays that are deceptive."""
        if not self.game.conflict:
            return self.if_known(0.0)
        return float(self.game.prior @ self.over_plays(self.play_deception))

    @property
    def information(self) -> float:
        """The mutual information between the state and what is heard, in bits."""
        heard = self.game.by_cue(self.heard, with_context=False)
        return self.over_senders(mutual_information(self.game.prior, heard))

    @property
    def act_information(self) -> float:
        """The mutual information between the state and the act, in bits."""
        game, cues, bits = self.game, self.game.by_cue(self.heard), np.empty(len(self.plays))
        for batch, senders, receivers in self.batches(self.acts[0].size + cues[0].size):
            bits[batch] = mutual_information(game.prior, cues[senders] @ self.acts[receivers])
        return float(bits @ self.chances / self.n_plays)

    def if_known(self, count: float) -> float:
        """A count that comes from the senders' chances, or NaN if those are not known."""
        return np.nan if np.isnan(self.sent.sum()) else count

    @cached_property
    def in_use(self) -> np.ndarray:
        """[sender, state, signal], for the states that occur: whether it uses the signal."""
        sent = np.moveaxis(self.sent, 2, 0).copy()  # a maximum is quicker over the first axis
        used = np.moveaxis(sent >= IN_USE * sent.max(axis=0), 0, 2)
        return used & (self.game.prior > 0)[:, None] & (self.turns > 0)[:, None, None]

    @property
    def synonyms(self) -> float:
        """The number of states for which a sender uses several messages."""
        return self.if_known(self.over_senders((self.in_use.sum(axis=2) > 1).sum(axis=1)))

    @property
    def homonyms(self) -> float:
        """The number of messages that a sender uses for several states."""
        return self.if_known(self.over_senders((self.in_use.sum(axis=1) > 1).sum(axis=1)))

    @property
    def signaling_system(self) -> bool:
        """Whether, in every play, every state is more likely than not to be understood."""
        understood = self.play_success[:, self.game.prior > 0] > 0.5 + MARGIN
        return bool(understood.size and understood.all())

    @property
    def verdict(self) -> str:
        """The weights in a word: see `games/verdict.py`."""
        return verdict_on(self)

    def measures(self) -> dict[str, Any]:
        """The measures that every model of a `Game` reports."""
        return {
            "expected_success": self.success,
            **(
                {}
                if self.game.conflict
                else {"expected_payoff": self.payoff, "regret": self.regret}
            ),
            "worst_state_success": float(self.state_success[self.game.prior > 0].min()),
            "information": self.information,
            "messages_in_use": self.if_known(int(self.in_use.any(axis=(0, 1)).sum())),
            "expected_sender_payoff": self.sender_payoff,
            "expected_receiver_payoff": self.receiver_payoff,
            "deception": self.deception,
            **({} if self.game.shares_cost else self.measures_of_two_tables()),
        }

    def measures_of_two_tables(self) -> dict[str, Any]:
        """These take a while, so games with one shared payoff go without."""
        return {
            "sender_gain": self.sender_gain,
            "receiver_gain": self.receiver_gain,
            "act_information": self.act_information,
            "common_interest": self.game.common_interest,
        }


def mutual_information(prior: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """[case]: the bits between a state and an outcome that has `chances[case, state, outcome]`."""
    nats = np.einsum("io->i", entr(prior @ chances)) - np.einsum("iso,s->i", entr(chances), prior)
    return np.maximum(nats, 0) / np.log(2)


def evaluate(game: Game, sender: Any, receiver: Any) -> Expectations:
    """Measure any pair's weights: `sender[state][message]` and `receiver[message][act]`."""
    shapes = {"sender": game.cue.shape, "receiver": (len(game.cue_labels), game.n_acts)}
    tables = []
    for (name, shape), weights in zip(shapes.items(), (sender, receiver), strict=True):
        table = read_numbers(name, weights)
        if table.shape != shape or table.min() < 0:
            raise ValueError(
                f"{name} must be a {shape[0]} x {shape[1]} table of weights, 0 or more"
            )
        tables.append(shares(table)[None])
    return Expectations(game, tables[0], tables[1], np.zeros((1, 2), int))
