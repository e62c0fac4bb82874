"""The Society view: the Lewis game on a network."""

import zlib

import numpy as np

from signaling_games.model import NetworkModel
from signaling_games.model.regions import NONE, favourite
from signaling_games.viz.page.colouring import Palette, by_kind, by_level
from signaling_games.viz.page.names import numbers, receiver_table, sender_table, signal_names
from signaling_games.viz.page.network_run import NetworkRun
from signaling_games.viz.page.run import Part, curve
from signaling_games.viz.style import GREEN, VERMILION

SUCCESS_COLOURS = ("#b5281f", "#ee7b4a", "#f5cd6b", "#8fc4f5", "#2f6fdb")
BLACK_COLOURS = ("#d5dcea", "#a99cdb", "#7653c2", "#43237e", "#14171c")


class SocietyRun(NetworkRun):
    Model = NetworkModel
    common = ("rule", "network", "n_agents", "n_states", "n_messages", "extinction", "seed")
    colourings = {  # noqa: RUF012
        "region": "Region",
        "lexicon": "Spoken lexicon",
        "success": "Local success",
        "black": "Black balls",
    }

    def build(self) -> None:
        super().build()
        self.signals = signal_names(self.model.game)
        self.lexicon_palette = Palette()

    def convention_choices(self) -> list[Part]:
        signals = signal_names(self.model.game)
        return [
            {"label": f"{state}→", "options": signals, "first": place % len(signals)}
            for place, state in enumerate(numbers(self.model.game.n_states))
        ]

    def describe(self, convention: np.ndarray) -> tuple[str, str]:
        words = [self.signals[signal] for signal in convention]
        lexicon = " ".join(f"{state + 1}→{word}" for state, word in enumerate(words))
        return lexicon, ("" if self.model.game.n_slots == 1 else " ").join(words)

    def groups(self) -> Part:
        model = self.model
        if self.colouring == "success":
            return by_level(100 * model.local_success(), (50, 70, 85, 95), SUCCESS_COLOURS, "%")
        if self.colouring == "black":
            return by_level(model.black_balls(), (0.1, 1, 5, 20), BLACK_COLOURS, " balls")
        spoken = favourite(model.sender_policy())
        # A checksum names a lexicon by the same number in every frame.
        kinds = np.array([zlib.crc32(row.tobytes()) for row in spoken])
        return by_kind(
            np.where((spoken == NONE).any(axis=1), NONE, kinds),
            model.links,
            self.lexicon_palette.assign,
            lambda agent: self.describe(spoken[agent]),
            "undecided",
        )

    def urn_tables(self, agent: int) -> list[Part]:
        return [
            sender_table(self.model, agent, "State → message"),
            receiver_table(self.model, agent, "Message → act"),
        ]

    def charts(self) -> list[Part]:
        return [
            curve("Success", "expected_success", share=True),
            curve("Regions", "regions", GREEN, top=10),
            curve("Innovation", "innovation", VERMILION, note="black balls an agent"),
            self.sizes_chart(),
        ]
