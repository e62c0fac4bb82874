"""Measure the rules for docs/results/rules.md.

python benchmarks/rule_tables.py learning | checks
"""

import sys
from collections.abc import Iterable, Iterator

import numpy as np

from signaling_games import RULES, LewisModel
from signaling_games.analysis.convergence import median_time
from signaling_games.analysis.estimates import Estimate, mean_of
from signaling_games.learning_rules.gittins_index import bonus_table, gittins_index

SIZES = 2, 3, 5, 8
LOOKS = np.unique(np.geomspace(1, 10**5, 61).round().astype(int))  # a fifth apart
VARIANTS = {
    "bush_mosteller": [{"failure_rate": 0.02}],
    "eight_rooks": [{"exclusion": 0.3, "failure_factor": 0.8, "urn_size": 1, "floor": 1e-4}],
    "lateral_inhibition": [{"urn_size": 20}],
    "inventing": [{"n_messages": 100}],
    "epsilon_greedy": [{"step_size": 0.1}],
    "thompson": [{"row_failures": True}, {"row_failures": True, "column_failures": True}],
    "gittins": [{"row_failures": True, "column_failures": True}],
}
SURE_RULES = "forget_on_failure", "eight_rooks", "ucb", "beta_ucb", "dirichlet", "thompson"
UCB_RULES = "ucb", "beta_ucb", "dirichlet"


def markdown(header: Iterable[str], rows: Iterable[Iterable]) -> Iterator[str]:
    header = list(header)
    yield "| " + " | ".join(header) + " |"
    yield "|---" * len(header) + "|"
    for row in rows:
        yield "| " + " | ".join(map(str, row)) + " |"


def label(rule: str, keywords: dict) -> str:
    return ", ".join([f"`{rule}`", *(f"`{name}={value}`" for name, value in keywords.items())])


def pairs(runs: int, plays: int = 0, **keywords: object) -> Iterator[LewisModel]:
    """Pairs with the seeds 0, 1, ..., each after so many plays."""
    for seed in range(runs):
        model = LewisModel(seed=seed, **keywords)
        model.play(plays)
        yield model


def success(runs: int, plays: int, **keywords: object) -> np.ndarray:
    """[run]: the expected success."""
    return np.array([model.expectations().success for model in pairs(runs, plays, **keywords)])


def signals(model: LewisModel) -> bool:
    return model.expectations().signaling_system


def plays_to_signal(model: LewisModel) -> float:
    """The plays until the first look that finds a signaling system, or infinity."""
    for look in LOOKS:
        model.play(look - model.round)
        if signals(model):
            return look
    return np.inf


def learning_cell(runs: int, **keywords: object) -> str:
    firsts, kept = [], []
    for model in pairs(runs, **keywords):
        firsts.append(plays_to_signal(model))
        model.play(LOOKS[-1] - model.round)
        kept.append(signals(model))
    median = median_time(firsts).value
    soon = f"over {LOOKS[-1]:,}" if np.isinf(median) else f"{float(f'{median:.2g}'):,.0f}"
    return f"{np.mean(kept):.0%}, {soon}"


def learning_rows(rule: str) -> Iterator[list[str]]:
    runs = 100 if RULES[rule]().has_balls else 50  # the bandit rules are slower
    for variant in [{}, *VARIANTS.get(rule, [])]:
        cells = [learning_cell(runs, rule=rule, n_states=n, **variant) for n in SIZES]
        yield [label(rule, variant), *cells]


def learning() -> Iterator[str]:
    """How many runs end in a signaling system, and how soon they first have one."""
    rows = (row for rule in RULES for row in learning_rows(rule))
    return markdown(["rule", *(f"{n} states" for n in SIZES)], rows)


def plays_until_perfect(runs: int, n_states: int) -> list[int]:
    """[run]: the plays until Eight Rooks can no longer fail."""
    counts = []
    for model in pairs(runs, rule="eight_rooks", n_states=n_states):
        while np.count_nonzero(model.sender_side.memory) > n_states:
            model.play(1)
        assert model.expectations().success > 1 - 1e-12
        counts.append(model.round)
    return counts


def signals_by_habit(model: LewisModel) -> bool:
    """Under a UCB rule: whether the options with the highest counts are a signaling system."""
    sent, acts = (side.memory[0, 1].argmax(axis=1) for side in model.sides().values())
    return bool((acts[sent] == np.arange(len(sent))).all())


def sure_cell(runs: int, rule: str) -> str:
    models = [model for n in range(2, 9) for model in pairs(runs, 10**4, rule=rule, n_states=n)]
    cell = f"{sum(map(signals, models))} of {len(models)}"
    if rule in UCB_RULES:
        cell += f"; {sum(map(signals_by_habit, models))} by habit"
    return f"{cell}; mean success {np.mean([m.expectations().success for m in models]):.3f}"


def listed(estimates: Iterable[Estimate]) -> str:
    return " / ".join(map(str, estimates))


def check_rows(runs: int) -> Iterator[tuple[str, str, str]]:
    yield (
        "`eight_rooks`: mean plays until the policies are perfect, 3 / 8 states",
        "n(n - 1): 6 / 56",
        listed(mean_of(plays_until_perfect(runs, n)) for n in (3, 8)),
    )
    for rule in SURE_RULES:
        yield (
            f"`{rule}`, 2 to 8 states, 10^4 plays: runs in a signaling system",
            "",
            sure_cell(runs // 10, rule),
        )
    yield (
        "`arp`: mean expected success after 10^5 plays, 2 / 3 / 8 states",
        "",
        listed(mean_of(success(runs // 5, 10**5, rule="arp", n_states=n)) for n in (2, 3, 8)),
    )
    for forgets in ({}, {"forgetting": 0.01}, {"pruning": 0.1}):
        inventors = {"rule": "inventing", "n_states": 3, "n_messages": 100, **forgets}
        models = list(pairs(runs // 10, 10**5, **inventors))
        yield (
            label("inventing", forgets)
            + ", 3 states, room for 100 messages, 10^5 plays: messages held / states with synonyms",
            "",
            listed(
                [
                    mean_of([model.measures()["lexicon_size"] for model in models]),
                    mean_of([model.expectations().synonyms for model in models]),
                ]
            ),
        )
    arms = (1, 1), (2, 1), (1, 2), (2, 2)
    yield (
        "`gittins`: the index of Beta(1, 1) / (2, 1) / (1, 2) / (2, 2) at a discount of 0.9",
        "",
        " / ".join(f"{gittins_index(bonus_table(0.9), *arm):.4f}" for arm in arms),
    )


def checks(runs: int = 1_000) -> Iterator[str]:
    return markdown(["check", "derived", "measured"], check_rows(runs))


if __name__ == "__main__":
    tables = {table.__name__: table for table in (learning, checks)}
    if len(sys.argv) != 2 or sys.argv[1] not in tables:
        sys.exit(__doc__)
    for line in tables[sys.argv[1]]():
        print(line, flush=True)
