"""Barrett (2006): plain urns often miss a signaling system, the more so in larger games."""

import math
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from signaling_games import LewisModel, sweep
from signaling_games.analysis.estimates import share_of
from signaling_games.experiments.claims import Claim, judged
from signaling_games.experiments.report import Report
from signaling_games.viz.run_figures import error_bars
from signaling_games.viz.style import BLACK, GREY, legend, line_style, marker_style, panels, styled

SIZES = {  # the games' states, the runs of each, and the plays of a run
    "quick": ([3, 4, 8], 10, 10**3),
    "standard": ([3, 4, 8], 1000, 10**6),
    "long": ([2, 3, 4, 5, 6, 7, 8], 5000, 10**6),
}
TWO_SENDERS = {"n_states": 4, "n_messages": 2, "n_slots": 2, "team": True}

PUBLISHED_FAILURES = {3: 0.096, 4: 0.219, 8: 0.594}
PUBLISHED_TWO_SENDERS = 0.73
PUBLISHED_RUNS = 1000

OURS = "expected success below 1 - 1/(2n)"
FAILURES = {  # three ways to say that a run has failed
    OURS: lambda runs: runs.expected_success < 1 - 1 / (2 * runs.n_states),
    "some state is mostly misunderstood": lambda runs: ~runs.signaling_system,
    "cumulative success below 0.8": lambda runs: runs.cumulative_success < 0.8,
}


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    states, runs, plays = SIZES[size]
    play = partial(sweep, LewisModel, rounds=plays, runs=runs, seed=seed, workers=workers)
    pairs = play({"n_states": states}, progress="one sender")
    teams = play(TWO_SENDERS, progress="two senders")

    report.text(
        f"One sender and one receiver learn by plain urns, with as many messages as equally likely"
        f" states. Each game has {runs:,} runs of {plays:,} plays. The published figures are"
        " second-hand, and each is given the sampling error of 1,000 runs as its margin."
    )
    claims = [
        claim(f"{n} states: share of runs that fail", published, FAILURES[OURS](games))
        for n, games in pairs.groupby("n_states")
        if (published := PUBLISHED_FAILURES.get(n))
    ]
    statement = "4 states, two senders of 2 messages: share with cumulative success above 0.8"
    claims.append(claim(statement, PUBLISHED_TWO_SENDERS, teams.cumulative_success > 0.8))
    report.answer("Do plain urns fail as often as Barrett found?", judged(*claims[:-1]))
    report.answer("Do two senders succeed as often?", judged(claims[-1]))
    report.claims(claims, caption=f"A run of n states fails if it ends with {OURS}.")

    report.heading("What counts as a failure")
    report.text(
        "A run that pools two of n states tends to a success of 1 - 1/n, so our line is drawn"
        " halfway from there to 1. Secondary sources give Barrett's as a cumulative success of 0.8,"
        " which a run of 8 states passes with two states pooled."
    )
    failures = pd.DataFrame(
        {"failure": name, "states": n, **share_of(failed(games))._asdict()}
        for name, failed in FAILURES.items()
        for n, games in pairs.groupby("n_states")
    )
    report.table("failures", failures, "The share of runs that fail, with its 95% interval.")
    report.figure(
        "failures",
        failure_figure(pairs, failures),
        "Left: failures by game size, with 95% intervals. Right: where the runs end. Each step is"
        " a partial pooling equilibrium, and the grey line marks 0.8.",
        opening=True,
    )
    report.data("runs", pairs, "Every run with one sender.")
    report.data("two-senders", teams, "Every run with two senders.")


def claim(statement: str, published: float, outcomes: pd.Series) -> Claim:
    margin = 1.96 * math.sqrt(published * (1 - published) / PUBLISHED_RUNS)
    return Claim.equals(statement, published, share_of(outcomes), margin)


def failure_figure(pairs: pd.DataFrame, failures: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(1, 2)
    styled(left, xlabel="states", ylabel="share of runs that fail", ylim=(0, 1))
    left.set_xticks(failures.states.unique())
    published = pd.Series(PUBLISHED_FAILURES)
    left.hlines(published, published.index - 0.3, published.index + 0.3, BLACK, label="published")
    for number, (name, rows) in enumerate(failures.groupby("failure", sort=False)):
        share, errors = error_bars(rows[["value", "low", "high", "runs"]].to_numpy())
        x = rows.states + 0.15 * (number - 1)
        left.errorbar(x, share, errors, label=name, **marker_style(number))
    legend(left, loc="upper left")

    styled(right, xlabel="expected success at the end", ylabel="share of runs at or below it")
    for number, (n, games) in enumerate(pairs.groupby("n_states")):
        right.ecdf(games.expected_success, label=str(n), **line_style(number))
    right.axvline(0.8, color=GREY, linewidth=0.6)
    legend(right, title="states", loc="upper left")
    return figure
