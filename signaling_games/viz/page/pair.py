"""The Pair view: a sender and a receiver, and the verdict on them."""

from matplotlib.figure import SubFigure

from signaling_games.model import LewisModel
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.configuration import Configuration
from signaling_games.viz.page.demonstration import Demonstration
from signaling_games.viz.page.figures import draw_pair
from signaling_games.viz.page.limits import MAX_PAIR_URNS
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.story import Storyteller
from signaling_games.viz.page.verdicts import verdict
from signaling_games.viz.pictures.pair import pair_picture, pair_scene
from signaling_games.viz.pictures.parts import Part


class PairRun(Run):
    """A run that is shown as two players' urns: of several, the first sender and receiver."""

    Base = LewisModel
    common = ("rule", "game", "n_states", "n_messages", "state_probs", "seed")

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
