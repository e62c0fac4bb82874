"""What a race compares its rules by, which depends on whether the players' interests conflict."""

from typing import NamedTuple

import numpy as np

from signaling_games.games.game import Game
from signaling_games.viz.pictures.history import Row
from signaling_games.viz.pictures.parts import Part


class Score(NamedTuple):
    """One measure of every run, as a column of the standings and as a chart."""

    key: str  # among a model's measures
    attribute: str  # the same, of its expectations
    title: str  # of the chart
    heading: str  # of the column
    kind: str  # a "share", an "amount", or a yes or no, of which there is a "count"

    def cell(self, runs: np.ndarray) -> str:
        if self.kind == "count":
            return f"{runs.sum():.0f} of {len(runs)}"
        return f"{runs.mean():.0%}" if self.kind == "share" else f"{runs.mean():z.2f}"

    @property
    def code(self) -> str:
        """The cell's number in Python, from the `rows` of the runs' measures."""
        return f"sum(row[{self.key!r}] for row in rows)" + " / len(rows)" * (self.kind != "count")

    def series(self, rule: str) -> Part:
        key = f"{rule} {self.key}"
        band = {} if self.kind == "count" else {"band": [f"{key} low", f"{key} high"]}
        return {"key": key} | band

    def measures(self, rule: str, runs: np.ndarray) -> Row:
        series = self.series(rule)
        band = zip(series.get("band", ()), np.quantile(runs, [0.1, 0.9]), strict=False)
        return {series["key"]: runs.mean(), **dict(band)}

    def chart(self, lines: dict[str, Part]) -> Part:
        """`lines` has the colour and the label of each rule."""
        return {
            "title": self.title,
            "note": "" if self.kind == "count" else "mean, and the middle 80% of runs",
            "share": self.kind != "amount",
            "series": [line | self.series(rule) for rule, line in lines.items()],
        }


IN_COMMON = (
    Score("expected_success", "success", "Success", "Mean success", "share"),
    Score(
        "signaling_system",
        "signaling_system",
        "Runs with a signaling system",
        "Signaling systems",
        "count",
    ),
)
IN_CONFLICT = (
    Score("deception", "deception", "Deception", "Deception", "share"),
    Score("expected_sender_payoff", "sender_payoff", "Sender's payoff", "Sender earns", "amount"),
    Score(
        "expected_receiver_payoff",
        "receiver_payoff",
        "Receiver's payoff",
        "Receiver earns",
        "amount",
    ),
)


def scores_for(game: Game) -> tuple[Score, ...]:
    """The first is a share, and is also drawn for each run."""
    return IN_CONFLICT if game.conflict else IN_COMMON
