"""The tables that define a signaling game, and what follows directly from them."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from signaling_games.games.rewards import RECEIVER, SENDER, rescaled, some_rewards
from signaling_games.read_only import FrozenList, StaysFrozen, frozen

TIE = 1e-12  # payoffs that are closer than this share of the stakes are equal


@dataclass(frozen=True, eq=False)
class GameTables(StaysFrozen):
    """A signaling game, as read-only tables.

    Nature draws a state, a sender sends a message, a receiver acts, and each gets a payoff.
    A signal is the messages of all the slots, numbered as the digits of a number in base
    `n_messages`. In the plain game there is one slot, so a signal is a message.
    """

    prior: np.ndarray  # [state]: its probability
    seen: np.ndarray  # [slot, state]: what that slot's sender sees of it
    context: np.ndarray  # [state]: what the receiver sees of it
    ordered: bool  # whether the receiver hears which slot a message came in
    channel: np.ndarray  # [sent, heard]: the chance of hearing a message
    cost: np.ndarray  # [state, message]: taken from the sender's payoff
    sender_payoff: np.ndarray  # [state, act]
    receiver_payoff: np.ndarray  # [state, act]
    shares_cost: bool  # whether the cost is taken from the receiver's payoff too
    rescales: bool  # whether the rules get each role's rewards on a scale from 0 to 1

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                vars(self)[name] = frozen(value)

    @property
    def n_states(self) -> int:
        return len(self.prior)

    @property
    def n_messages(self) -> int:
        return len(self.channel)

    @property
    def n_acts(self) -> int:
        return self.receiver_payoff.shape[1]

    @cached_property
    def n_slots(self) -> int:
        return len(self.seen)

    @cached_property
    def equal_states(self) -> bool:
        return bool(np.ptp(self.prior) == 0)

    @cached_property
    def costly(self) -> bool:
        return bool(self.cost.any())

    @cached_property
    def noisy(self) -> bool:
        return bool((self.channel.diagonal() < 1).any())

    @cached_property
    def conflict(self) -> bool:
        """Whether a play can give the sender another reward than the receiver."""
        same_payoff = np.array_equal(self.sender_payoff, self.receiver_payoff)
        return not same_payoff or (self.costly and not self.shares_cost)

    def refuse_under_conflict(self, name: str, instead: str) -> None:
        """For what has no meaning where each role has a reward of its own."""
        if self.conflict:
            raise AttributeError(f"a game of conflicting interests has no {name}; see {instead}")

    @property
    def payoff(self) -> np.ndarray:
        """[state, act]: the one table of a game of common interest."""
        self.refuse_under_conflict("one payoff", "sender_payoff and receiver_payoff")
        return self.receiver_payoff

    @cached_property
    def tie(self) -> float:
        """Payoffs that differ by less than this differ only by rounding."""
        payoffs = max(abs(self.sender_payoff).max(), abs(self.receiver_payoff).max())
        return float(TIE * (payoffs + self.cost.max()))

    @cached_property
    def correct(self) -> np.ndarray:
        """[state, act]: whether the act is a success: the receiver's best in that state."""
        return frozen(self.receiver_payoff == self.receiver_payoff.max(axis=1, keepdims=True))

    @cached_property
    def signals(self) -> np.ndarray:
        """[signal, slot]: the messages that make up each signal."""
        return frozen(np.indices((self.n_messages,) * self.n_slots).reshape(self.n_slots, -1).T)

    @cached_property
    def sounds_like(self) -> np.ndarray:
        """[signal]: the first signal that a receiver can't tell from it."""
        return frozen(self.signal_of(self.signals if self.ordered else np.sort(self.signals)))

    @cached_property
    def cue(self) -> np.ndarray:
        """[state, signal]: the urn that the receiver draws from."""
        distinct, number = np.unique(self.sounds_like, return_inverse=True)
        return frozen(self.context[:, None] * len(distinct) + number)

    @cached_property
    def cue_labels(self) -> list[Hashable]:
        """[cue]: a message; a tuple of them with several slots; (context, that) with contexts."""
        rows = self.signals[np.unique(self.sounds_like)].tolist()
        heard: list[Hashable] = [tuple(row) if self.n_slots > 1 else row[0] for row in rows]
        contexts = range(self.context.max() + 1)
        in_context = [(context, signal) for context in contexts for signal in heard]
        return FrozenList(in_context if len(contexts) > 1 else heard)

    @cached_property
    def signal_cost(self) -> np.ndarray:
        """[state, signal]: the cost of all its messages."""
        return frozen(sum(self.cost[:, messages] for messages in self.signals.T))

    def signal_of(self, messages: np.ndarray) -> np.ndarray:
        """[..., slot] -> [...]: the number of the signal with these messages."""
        return messages @ self.n_messages ** np.arange(self.n_slots)[::-1]

    @cached_property
    def rewards(self) -> tuple[np.ndarray, np.ndarray]:
        """[role]: its lowest reward, its highest, and at least one between them if there is any."""
        cost = self.signal_cost if self.costly else np.zeros((self.n_states, 1))
        senders = frozen(some_rewards(self.sender_payoff, cost))
        if not self.conflict:
            return senders, senders
        return senders, frozen(some_rewards(self.receiver_payoff, 0 * cost))

    @cached_property
    def reward_range(self) -> np.ndarray:
        """[role, 2]: its lowest reward and its highest."""
        return frozen([rewards[[0, -1]] for rewards in self.rewards])

    @cached_property
    def learned_rewards(self) -> tuple[np.ndarray, ...]:
        """[role]: `rewards`, as the rules get them."""
        if not self.rescales:
            return self.rewards
        return tuple(
            frozen([rescaled(self, role, reward) for reward in self.rewards[role]])
            for role in (SENDER, RECEIVER)
        )

    def joint(self, slots: np.ndarray) -> np.ndarray:
        """Independent slots' chances [..., slot, state, message] as [..., state, signal]."""
        chances = slots[..., 0, :, :]
        for slot in range(1, self.n_slots):
            chances = chances[..., None] * slots[..., slot, :, None, :]
            chances = chances.reshape(*chances.shape[:-2], -1)
        return chances

    def through_channel(self, sent: np.ndarray) -> np.ndarray:
        """The chances of sending each signal, [..., signal], as the chances of hearing it."""
        if not self.noisy:
            return sent
        heard = sent.reshape(-1, *(self.n_messages,) * self.n_slots)
        for _ in range(self.n_slots):  # each pass takes the first slot and puts it last
            heard = np.tensordot(heard, self.channel, axes=(1, 0))
        return heard.reshape(sent.shape)

    def by_cue(self, heard: np.ndarray, with_context: bool = True) -> np.ndarray:
        """The chances of hearing each signal, [..., state, signal], as [..., state, cue]."""
        if not self.ordered:
            order = np.argsort(self.sounds_like, kind="stable")
            starts = np.unique(self.sounds_like[order], return_index=True)[1]
            heard = np.add.reduceat(heard[..., order], starts, axis=-1)
        if not (with_context and self.context.any()):
            return heard
        contexts = range(self.context.max() + 1)
        return np.concatenate([heard * (self.context == c)[:, None] for c in contexts], axis=-1)
