"""The Pair view: a sender and a receiver, and the verdict on them."""

import numpy as np
from matplotlib.figure import SubFigure

from signaling_games.games.expectations import Expectations
from signaling_games.model import LewisModel
from signaling_games.viz.page.figures import draw_pair
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.story import Storyteller
from signaling_games.viz.pictures.pair import pair_picture, pair_scene
from signaling_games.viz.pictures.parts import Part


class PairRun(Run):
    """A run that is shown as two players' urns: of several, the first sender and receiver."""

    Base = LewisModel
    common = ("rule", "n_states", "n_messages", "state_probs", "seed")

    def build(self) -> None:
        super().build()
        self.scene = pair_scene(self.model)
        self._told: dict[int, Part] = {}  # the story of the round that was last stepped through

    def picture(self) -> Part:
        return self.still() | {"play": self._told.get(self.round)}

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
    raise NotImplementedError
