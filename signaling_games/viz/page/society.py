"""The Society view: the Lewis game on a network."""

from signaling_games.model import NetworkModel
from signaling_games.viz.page.network_run import NetworkRun
from signaling_games.viz.pictures.parts import Part


class SocietyRun(NetworkRun):
    Model = NetworkModel
    common = ("rule", "network", "n_agents", "n_states", "n_messages", "extinction", "seed")

    def charts(self) -> list[Part]:
        return [*super().charts(), self.map.sizes_chart()]
