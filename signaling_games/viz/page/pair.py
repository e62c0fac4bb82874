"""The Pair view: a sender and a receiver, and the verdict on them."""

import numpy as np
from matplotlib.figure import SubFigure

from signaling_games.games.expectations import Expectations
from signaling_games.games.verdict import MARGIN, NO_EDGE, blind_guess
from signaling_games.model import LewisModel
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.configuration import Configuration
from signaling_games.viz.page.demonstration import Demonstration
from signaling_games.viz.page.figures import draw_pair
from signaling_games.viz.page.limits import MAX_PAIR_URNS
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.story import Storyteller
from signaling_games.viz.pictures.pair import pair_picture, pair_scene
from signaling_games.viz.pictures.parts import Part

SETTLED = 0.8  # a player this sure of a choice leans towards it
FIXED = 0.95  # and one this sure has all but stopped trying others


class PairRun(Run):
    """A run that is shown as two players' urns: of several, the first sender and receiver."""

    Base = LewisModel
    common = ("rule", "n_states", "n_messages", "state_probs", "seed")

    @classmethod
    def configure(cls, wanted: Demonstration, catalogue: Catalogue) -> Configuration:
        config = super().configure(wanted, catalogue)
        game = config.setup.game
        if (urns := max(len(game.cue_labels), game.seen.size)) > MAX_PAIR_URNS:
            raise ValueError(
                f"a player would have {urns} urns, and this view can draw {MAX_PAIR_URNS}; lower"
                " n_slots, n_states or n_messages, or go to Compare"
            )
        return config

    def build(self) -> None:
        super().build()
        self.scene = pair_scene(self.model)
        self._told: dict[int, Part] = {}  # the story of the round that was last stepped through

    def picture(self) -> Part:
        return self.still() | {"play": self._told.get(self.round), "hint": self.hint()}

    def hint(self) -> str:
        """What stands in the place of a story."""
        if self.stride > 1:
            return f"Step plays this model's own step, of {self.stride:,} rounds."
        return "Press Step to follow a single play, from the state to the change in the urns."

    def still(self) -> Part:
        return pair_picture(self.model) | verdict(self.model.expectations())

    def step(self) -> None:
        if self.stride > 1 or self.finished:  # there is no single play to tell
            return super().step()
        before, teller = self.still(), Storyteller(self.model)
        super().step()
        self._told = {self.round: teller.tell() | {"before": before}}

    def draw(self, figure: SubFigure) -> None:
        draw_pair(figure, self.scene, self.still())


def verdict(expected: Expectations) -> Part:
    """The model's own verdict, explained by the numbers that it rests on."""
    name, game = expected.verdict, expected.game
    if name == "unknown":
        return judged(
            "No verdict", "These agents choose in their own way, so their odds are unknown."
        )
    blind = blind_guess(game, game.correct)
    guess = "a guess from the context alone" if game.context.any() else "a blind guess"
    score = f"{expected.success:.0%} success, against {blind:.0%} for {guess}"
    helps = expected.success - blind >= NO_EDGE * (1 - blind) + MARGIN
    if name == "undecided" and not expected.signaling_system and sender_pools(expected):
        name = "partial pooling" if helps else "total pooling"
    if name == "separating":
        return judged("Separating", f"Each state is usually understood: {score}.")
    if name == "partial pooling":
        lost = (expected.play_success.min(axis=0) <= 0.5 + MARGIN) & (game.prior > 0)
        states = ", ".join(str(state + 1) for state in np.flatnonzero(lost))
        which = f"state {states} is" if lost.sum() == 1 else f"states {states} are"
        return judged("Partial pooling", f"Messages help, but {which} often missed: {score}.")
    if name == "total pooling" and not is_guessing(expected):
        return judged("Total pooling", f"The messages add next to nothing: {score}.")
    if not helps:
        return judged("No meaning yet", f"The pair has not settled: {score}.")
    return judged("Still learning", f"Messages begin to help: {score}.")


def sender_pools(expected: Expectations) -> bool:
    """Whether the senders have stopped trying, with one message for several states.

    A better reply may exist then, but they no longer draw it.
    """
    favourites = np.sort(expected.sent.argmax(axis=2), axis=1)
    shares_one = (favourites[:, 1:] == favourites[:, :-1]).any(axis=1).all()
    return bool(shares_one and expected.sent.max(axis=2).min() > FIXED)


def is_guessing(expected: Expectations) -> bool:
    """Whether neither player leans any way yet. No reply gains then, but nothing is settled."""
    return all((side.max(axis=2) < SETTLED).all() for side in (expected.sent, expected.acts))


def judged(name: str, explanation: str) -> Part:
    return {"verdict": name, "explanation": explanation, "separating": name == "Separating"}
