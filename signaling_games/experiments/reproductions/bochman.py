"""Bochman, "Roth Erev learning in Lewis signaling games" (2024): its rules, working."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from signaling_games import LewisModel, Sender, sweep
from signaling_games.analysis.estimates import SHARE, mean_of
from signaling_games.analysis.urn_history import record_urns
from signaling_games.experiments.claims import Claim, judged
from signaling_games.experiments.report import Report
from signaling_games.experiments.reproductions import bochman_replicator
from signaling_games.games.expectations import evaluate
from signaling_games.viz.pair_figures import plot_indices, plot_weights
from signaling_games.viz.run_figures import plot_curves, plot_reward_and_regret, plot_rules_by_size
from signaling_games.viz.style import legend, panels

SIZES = {  # runs, runs on the slower Mesa agents, the plays of a run, and the engine
    "quick": (2, 2, 100, "agents"),  # too short to be worth compiling
    "standard": (50, 10, 10_000, "auto"),
    "long": (1000, 100, 10_000, "auto"),
}
URN_RULES: dict[str, dict[str, Any]] = {  # with the post's parameters
    "herrnstein": {},
    "roth_erev": {"learning_rate": 0.1},
    "forget_on_failure": {"learning_rate": 0.1, "failure_factor": 0.1},
    "eight_rooks": {"learning_rate": 0.1, "exclusion": 0.9},
}
BANDITS = ["ucb", "beta_ucb", "dirichlet", "thompson"]
WISHED_FOR = ["bush_mosteller", "arp", "epsilon_greedy", "gittins"]

Play = Callable[..., pd.DataFrame]


class PostSender(Sender):
    """The post's sender. It asks nature for a fresh state, and not for the one that is scored."""

    def choose_message(self, state: int, slot: int) -> int:
        model = self.model
        fresh = model.rng.integers(model.game.n_states)
        turns = model.sender_turns
        turns.cue[turns.of_table(self.table(slot))] = fresh  # it also learns in that state's urn
        return super().choose_message(fresh, slot)


def urns_information(model: LewisModel) -> dict[str, float]:
    """The bits that the sender's urns would carry, if it drew from that of the true state."""
    sender, receiver = model.sender_side.policies()[0], model.receiver_policy()[0]
    return {"urns_information": evaluate(model.game, sender, receiver).information}


SENDERS: dict[str, dict[str, Any]] = {
    "as in the post": {"sender_class": PostSender},
    "repaired": {},
}


def run(report: Report, size: str, seed: int, workers: int | None) -> None:
    runs, slow_runs, plays, engine = SIZES[size]

    def play(grid: dict[str, Any], **options: Any) -> pd.DataFrame:
        options = {"runs": runs, "rounds": plays, "seed": seed, "workers": workers} | options
        return sweep(LewisModel, {"engine": engine} | grid, **options)

    pair = partial(LewisModel, seed=seed, engine=engine)
    why_it_could_not_learn(report, partial(play, runs=slow_runs), pair, plays)
    bandits(report, partial(play, rounds=plays // 10), pair, plays // 10)
    all_rules(report, play, plays)
    bochman_replicator.run(report, size, seed, workers)


def why_it_could_not_learn(report: Report, play: Play, pair: Any, plays: int) -> None:
    curves = range(plays // 20, plays, plays // 20)
    table = pd.concat(
        play(
            {"rule": rule, **parameters, **sender},
            curves=curves,
            extra=urns_information,
            progress=f"{rule}, {name}",
        ).assign(sender=name)
        for rule, parameters in URN_RULES.items()
        for name, sender in SENDERS.items()
    )
    report.heading("Why the post's code could not learn")
    report.text(
        "Its sender draws a state of its own, and the receiver is scored against another. The"
        " message then says nothing about the state that counts, under any rule. Here the same four"
        " rules play 2 states with that sender, and with one who sees the scored state."
    )
    faulty, repaired = (
        mean_of(table.recent_success[table.final & (table.sender == name)], SHARE)
        for name in SENDERS
    )
    report.answer(
        "Is the post's sender the reason why its code could not learn?",
        judged(
            Claim.between("Success with that sender, where chance is 0.5", "", faulty, 0.45, 0.55),
            Claim.between("With one who sees the scored state", "", repaired, low=0.9),
        ),
    )
    ends = table[table.final].groupby(["rule", "sender"], sort=False)
    shown = ends.agg(
        success=("recent_success", lambda values: str(mean_of(values, SHARE))),
        information_in_the_urns=("urns_information", "mean"),
    )
    report.table(
        "fault",
        shown.reset_index(),
        "Observed success in the last twentieth of the plays, with its 95% interval, and the bits"
        " that the sender's urns would carry if it saw the state. Urns can look like a signaling"
        " system while success stays at chance, and the post plots only the urns.",
    )
    figure, axes = panels(2, 2, (4.4, 2.7))
    for ax, (rule, rows) in zip(axes, table.groupby("rule", sort=False), strict=True):
        plot_curves(rows, "recent_success", ax, by="sender")
        ax.set(title=rule, xlabel="plays", ylabel="observed success", ylim=(0.2, 1.03))
        legend(ax, loc="lower right", ncols=2)
    caption = "The post's rules with both senders: the mean, and the middle 80% of runs."
    report.figure("fault", figure, caption, opening=True)

    figure, axes = panels(len(URN_RULES), 2, (5.2, 2.1))
    cases = [(rule, name) for rule in URN_RULES for name in SENDERS]
    for ax, (rule, name) in zip(axes, cases, strict=True):
        model = pair(rule=rule, **URN_RULES[rule], **SENDERS[name])
        model.play(plays)
        success = model.measures()["cumulative_success"]
        plot_weights(model, ax).set_title(f"{rule}, {name}: success {success:.2f}")
    report.figure("weights", figure, f"The post's figure of the weights, after {plays:,} plays.")
    report.data("fault-runs", table)


def bandits(report: Report, play: Play, pair: Any, plays: int) -> None:
    curves = range(0, plays, max(1, plays // 25))
    table = play({"rule": BANDITS, "n_states": 5}, curves=curves, progress="bandits")
    report.heading("The bandits")
    report.text(
        "These play 5 states, as in the post. What it calls a Gittins index is UCB1. Its Dirichlet"
        " bonus counts only successes, and ours counts tries."
    )
    figure, axes = panels(2, 2, (4.4, 2.9))
    for ax, rule in zip(axes, BANDITS, strict=True):
        plot_reward_and_regret(table[table.rule == rule], ax).set(title=rule, ylim=(0, plays))
    report.figure("reward-and-regret", figure, "Each run's totals, and their mean.")

    figure, axes = panels(len(BANDITS), 2, (4.8, 2.3))
    for row, rule in enumerate(BANDITS):
        history = record_urns(pair(rule=rule, n_states=5), plays)
        for ax, role in zip(axes[2 * row :], ("sender", "receiver"), strict=False):
            plot_indices(history, ax, role=role).set_title(f"{rule}: {ax.get_title().lower()}")
    report.figure(
        "indices",
        figure,
        "One urn of one run. The post averages over runs and states, which hides the convention."
        " For Thompson sampling the lines are the posterior means.",
    )
    report.data("bandit-runs", table)

    switches = {"row_failures": [False, True], "column_failures": [False, True]}
    grid = {"rule": ["beta_ucb", "thompson", "gittins"], "n_states": 5, **switches}
    regret = play(grid, progress="schemes").groupby(["rule", *switches], sort=False)
    shown = pd.DataFrame(
        dict(zip(["rule", *switches], setting, strict=True)) | mean_of(values)._asdict()
        for setting, values in regret.cumulative_regret
    )
    report.table(
        "schemes",
        shown,
        f"The post's two schemes, in which a success is a failure for the rest of its row or"
        f" column: mean total regret after {plays:,} plays, with its 95% interval.",
    )


def all_rules(report: Report, play: Play, plays: int) -> None:
    grid = {"rule": [*URN_RULES, *BANDITS, *WISHED_FOR], "n_states": [2, 3, 5, 8]}
    table = play(grid, curves=[plays - plays // 10], progress="all rules")
    report.heading("The post's rules, and those it wishes for")
    largest = table[table.final & (table.n_states == table.n_states.max())]
    ranked = largest.groupby("rule").recent_success.mean().sort_values(ascending=False)
    report.answer(
        f"How well does each rule do at {table.n_states.max()} states, after {plays:,} plays?",
        "Mean success: " + ", ".join(f"{rule} {mean:.2f}" for rule, mean in ranked.items()) + ".",
    )
    figure, (ax,) = panels(1, 1, (6.5, 6))
    plot_rules_by_size(table, "recent_success", ax).set_xlabel("observed success")
    caption = f"The last tenth of {plays:,} plays, with default parameters; 95% intervals."
    report.figure("rules", figure, caption)
    report.data("rule-runs", table)
