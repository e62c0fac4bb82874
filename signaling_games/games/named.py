"""Well-known games of conflicting interests, each as the keywords that make its tables."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from signaling_games.parameters import Parameters, structural

Profile = tuple[list[list[float]], list[list[float]]]  # chances: [state][message], [message][act]


@dataclass(frozen=True)
class NamedGame(Parameters):
    """A family of games. Its parameters are keywords of a model that plays it."""

    usual_states: ClassVar[int] = 2
    state_names: ClassVar[tuple[str, ...]] = ()  # where they are more than numbers
    message_names: ClassVar[tuple[str, ...]] = ()
    act_names: ClassVar[tuple[str, ...]] = ()

    def keywords(self, n_states: int) -> dict[str, Any]:
        """The game's keywords that it decides."""
        raise NotImplementedError

    def equilibria(self) -> dict[str, Profile]:
        """By name, those that have been derived for it and exist at these values."""
        return {}


@dataclass(frozen=True)
class Opposed(NamedGame):
    """The receiver earns 1 for the matching act, and the sender earns 1 for any other."""

    def keywords(self, n_states: int) -> dict[str, Any]:
        return {"sender_payoff": 1 - np.eye(n_states), "receiver_payoff": np.eye(n_states)}


@dataclass(frozen=True)
class Deception(NamedGame):
    """The sender gains by keeping the first two states alike, and so getting the third act.

    Modelled on an example in Skyrms' "Signals", and not checked against the book.
    """

    usual_states: ClassVar[int] = 3

    def keywords(self, n_states: int) -> dict[str, Any]:
        return {
            "n_states": 3,
            "sender_payoff": [[0.2, 0, 1], [0, 0.2, 1], [0, 1, 0]],
            "receiver_payoff": [[1, 0, 0.8], [0, 1, 0.8], [0, 1, 0]],
        }

    def equilibria(self) -> dict[str, Profile]:
        first, second, third = np.eye(3).tolist()
        return {
            "honest": ([first, second, third], [first, second, second]),
            "deceptive": ([first, first, third], [third, second, second]),
        }


@dataclass(frozen=True)
class Plea(NamedGame):
    """Two types of sender would both like the first act, which the receiver would give only to the
    first type. The first message costs something, and the second is silence."""

    message_names: ClassVar[tuple[str, ...]] = "signal", "silence"

    @staticmethod
    def profile(pretends: float, answered: float) -> Profile:
        """The first type signals, the second does by one chance, and a signal works by another."""
        return [[1, 0], [pretends, 1 - pretends]], [[answered, 1 - answered], [0, 1]]

    @staticmethod
    def pooling(grants: bool) -> Profile:
        """Nobody signals, and the receiver does the same whatever it hears."""
        return [[0, 1], [0, 1]], [[1, 0] if grants else [0, 1]] * 2


@dataclass(frozen=True)
class Handicap(Plea):
    """Both types want to be accepted, and the receiver wants only the high one.

    After Zahavi's handicap principle, and Spence's job market.
    """

    state_names: ClassVar[tuple[str, ...]] = "high", "low"
    act_names: ClassVar[tuple[str, ...]] = "accept", "reject"

    high_share: float = structural(0.4, "How often the sender is of the high type.", 0.001, 0.999)
    cost_high: float = structural(0.1, "What a signal costs the high type.", 0, 100, slider=(0, 2))
    cost_low: float = structural(0.5, "What a signal costs the low type.", 0, 100, slider=(0, 2))

    def keywords(self, n_states: int) -> dict[str, Any]:
        return {
            "n_states": 2,
            "n_messages": 2,
            "state_probs": [self.high_share, 1 - self.high_share],
            "sender_payoff": [[1, 0], [1, 0]],
            "receiver_payoff": [[1, 0], [0, 1]],
            "cost": [[self.cost_high, 0], [self.cost_low, 0]],
        }

    def equilibria(self) -> dict[str, Profile]:
        found = {"pooling": self.pooling(grants=self.high_share > 0.5)}
        if self.cost_high < self.cost_low < 1 and self.high_share < 0.5:
            found["hybrid"] = self.profile(self.high_share / (1 - self.high_share), self.cost_low)
        if self.cost_high <= 1 <= self.cost_low:
            found["honest"] = self.profile(pretends=0, answered=1)
        return found


@dataclass(frozen=True)
class SirPhilipSidney(Plea):
    """A sender may beg a relative for a gift, which it needs more in one state than in the other.

    After Maynard Smith (1991). Each player adds a share of the other's payoff to its own. The
    donor's share of the signal's cost is left out, since it changes no choice.
    """

    state_names: ClassVar[tuple[str, ...]] = "needy", "healthy"
    act_names: ClassVar[tuple[str, ...]] = "give", "keep"

    needy_share: float = structural(0.25, "How often the sender is needy (m).", 0.001, 0.999)
    needy_loss: float = structural(0.9, "What a needy sender loses without the gift (a).", 0, 1)
    healthy_loss: float = structural(0.3, "What a healthy sender loses without it (b).", 0, 1)
    donor_loss: float = structural(0.2, "What the donor loses by giving (d).", 0, 1)
    relatedness: float = structural(0.4, "The share of the other's payoff that counts (k).", 0, 1)
    signal_cost: float = structural(0.1, "What a signal costs (c).", 0, 1)

    def keywords(self, n_states: int) -> dict[str, Any]:
        sender = np.array([[1, 1 - self.needy_loss], [1, 1 - self.healthy_loss]])
        donor = np.array([[1 - self.donor_loss, 1]] * 2)
        return {
            "n_states": 2,
            "n_messages": 2,
            "state_probs": [self.needy_share, 1 - self.needy_share],
            "sender_payoff": sender + self.relatedness * donor,
            "receiver_payoff": donor + self.relatedness * sender,
            "cost": [self.signal_cost, 0],
        }

    def equilibria(self) -> dict[str, Profile]:
        # What the gift is worth to each type, and to a donor who gives it to that type.
        losses, share = np.array([self.needy_loss, self.healthy_loss]), self.needy_share
        to_needy, to_healthy = (losses - self.relatedness * self.donor_loss).tolist()
        for_needy, for_healthy = (self.relatedness * losses - self.donor_loss).tolist()
        gives_blindly = share * for_needy + (1 - share) * for_healthy > 0
        found = {"pooling": self.pooling(gives_blindly)}
        if for_healthy < 0 < for_needy and 0 < self.signal_cost < to_healthy and not gives_blindly:
            pretends = share * for_needy / ((1 - share) * -for_healthy)
            found["hybrid"] = self.profile(min(pretends, 1), self.signal_cost / to_healthy)
        if for_healthy <= 0 <= for_needy and to_healthy <= self.signal_cost <= to_needy:
            found["honest"] = self.profile(pretends=0, answered=1)
        return found


@dataclass(frozen=True)
class CheapTalk(NamedGame):
    """States and acts lie evenly from 0 to 1, and the sender would like too high an act.

    After Crawford and Sobel (1982). Each player loses the square of the act's distance from the
    one that it would like.
    """

    usual_states: ClassVar[int] = 5

    bias: float = structural(0.15, "How far above the state the sender wants the act.", 0, 1)

    def keywords(self, n_states: int) -> dict[str, Any]:
        grid = np.linspace(0, 1, n_states)
        too_high = grid - grid[:, None]  # [state, act]
        return {
            "sender_payoff": 0 - (too_high - self.bias) ** 2,
            "receiver_payoff": 0 - too_high**2,
        }


NAMED_GAMES: dict[str, type[NamedGame]] = {
    "opposed": Opposed,
    "deception": Deception,
    "handicap": Handicap,
    "sir_philip_sidney": SirPhilipSidney,
    "cheap_talk": CheapTalk,
}
