"""The runs that are shown as a map: the Lewis game and the grammar game on a network."""

from matplotlib.figure import SubFigure

from signaling_games.model import GrammarModel, NetworkModel
from signaling_games.viz.page import experiments
from signaling_games.viz.page.demonstration import Event, Settings
from signaling_games.viz.page.language import LanguageRun
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.script import Call
from signaling_games.viz.pictures.figures import draw_map
from signaling_games.viz.pictures.history import Row
from signaling_games.viz.pictures.maps import map_of
from signaling_games.viz.pictures.parts import Part


class NetworkRun(Run):
    """A run on a network, whatever its game. Agents are numbered as in the model's arrays."""

    def build(self) -> None:
        super().build()
        self.map = map_of(self.model)

    @property
    def scene(self) -> Part:  # type: ignore[override]
        return self.map.scene

    def measures(self) -> Row:
        return super().measures() | self.map.sizes()

    def picture(self) -> Part:
        return self.map.picture()

    def draw(self, figure: SubFigure) -> None:
        draw_map(figure, self.map)

    def experiment_call(self, event: Event) -> Call:
        return experiments.call_for(self.model, event, len(self.calls))

    def after_experiment(self) -> None:
        self.map.refresh()
        super().after_experiment()

    def take_up(self, changes: Settings) -> Call:
        call = super().take_up(changes)
        self.map.refresh()  # regions may go by something else now
        return call


class SocietyRun(NetworkRun):
    """The Lewis game on a network."""

    Base = NetworkModel
    common = ("rule", "network", "n_agents", "n_states", "n_messages", "extinction", "seed")

    def charts(self) -> list[Part]:
        return [*super().charts(), self.map.sizes_chart()]


class LanguageSociety(NetworkRun):
    """The grammar game on a network."""

    Base = GrammarModel
    common = LanguageRun.common
