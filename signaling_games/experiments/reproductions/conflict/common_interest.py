"""Random games: how much common interest does communication need?"""

from typing import Any

import numpy as np
import pandas as pd

from signaling_games import LewisModel, evaluate, make_game, parallel_map
from signaling_games.analysis.estimates import share_of
from signaling_games.analysis.informative import informative_equilibrium
from signaling_games.experiments.reproductions.lab import Lab, above, lead, plot_lines
from signaling_games.viz.style import panels

DEGREES = [0, 3, 6, 9]  # in ninths
INFORMATIVE = 0.1  # bits between state and act, at the end of a run
GAMES, PLAYS = 200, 50_000
RARE_GAME = {  # of degree 0: the first with such an equilibrium, after 2,220 without
    "sender_payoff": [[0.96, 0.07, 0.5], [0.11, 0.62, 0.2], [0.07, 0.8, 0.67]],
    "receiver_payoff": [[0.12, 0.96, 0.62], [0.83, 0.64, 0.65], [0.81, 0.31, 0.8]],
}


def run(lab: Lab) -> None:
    lab.introduce(
        "Degrees of common interest",
        "Each game has three states, messages and acts, and payoffs drawn evenly from 0 to 0.99."
        " Its degree of common interest is the share of the pairs of acts, in all states, that the"
        " players don't rank in opposite ways. Published (Godfrey-Smith and Martínez 2013): the"
        " share of games with an informative equilibrium rises with it, and is not 0 at 0."
        f" We search each game for one, and let a pair of plain urns play it {PLAYS:,} times.",
    )
    cases = [
        (lab.seed, ninths, number, lab.rounds(PLAYS))
        for ninths in DEGREES
        for number in range(lab.runs(GAMES))
    ]
    table = pd.DataFrame(parallel_map(study, cases, workers=lab.workers, progress="random games"))
    lab.report.data("common-interest-games", table)
    by_degree = table.groupby("common_interest")
    exists = {degree: rows["has_informative_equilibrium"] for degree, rows in by_degree}
    learned = {degree: rows["act_information"] > INFORMATIVE for degree, rows in by_degree}

    rises = [
        above(f"{what}: the share at degree 1, less that at 0", lead(shares[1], shares[0]), 0)
        for what, shares in {"An informative equilibrium": exists, "Learned": learned}.items()
    ]
    lab.answer("Does communication grow with common interest?", *rises)
    rare = make_game(**RARE_GAME)
    found = informative_equilibrium(rare)
    lab.report.answer(
        "Can there be any without common interest?",
        f"Yes, but seldom: the share of such games here is {share_of(exists[0])}. A longer search"
        f" found this one, in whose equilibrium the act carries"
        f" {evaluate(rare, *found).act_information if found else 0:.2f} bits: {RARE_GAME}.",
    )
    lines = {"has an informative equilibrium": exists, f"ends above {INFORMATIVE} bits": learned}
    shares = pd.DataFrame({name: pd.Series(line).map(np.mean) for name, line in lines.items()})
    lab.report.table("common-interest", shares.rename_axis("degree").reset_index())
    _, (ax,) = panels(1, 1)
    plot_lines(lines, "degree of common interest", "share of games", ax)
    lab.conclude("common-interest", rises, ax, "Shares with 95% intervals.")


def study(case: tuple[int, int, int, int]) -> dict[str, Any]:
    seed, ninths, number, plays = case
    rng = np.random.default_rng([seed, ninths, number])
    tables = random_tables(ninths, rng)
    model = LewisModel(**tables, seed=rng.integers(2**32))
    model.play(plays)
    return {
        "common_interest": round(ninths / 9, 3),
        **{name: table.tolist() for name, table in tables.items()},
        "has_informative_equilibrium": informative_equilibrium(model.game) is not None,
        "act_information": model.expectations().act_information,
    }


def random_tables(ninths: int, rng: np.random.Generator) -> dict[str, np.ndarray]:
    """The two payoff tables of a random game that has this degree of common interest."""
    while True:
        senders, receivers = rng.integers(100, size=(2, 3, 3)) / 100
        tables = {"sender_payoff": senders, "receiver_payoff": receivers}
        if round(9 * make_game(**tables).common_interest) == ninths:
            return tables
