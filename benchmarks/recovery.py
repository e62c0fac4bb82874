"""Make the tables of docs/do/fitting.md: how well `fit_rules` recovers a simulated class's rule.

python benchmarks/recovery.py rules | parameters | speed [CLASSES]
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd
from rule_tables import markdown

from signaling_games import RULES, NetworkAgent, NetworkModel, fit_rules, most_like

PLAYERS, ROUNDS, SIZE = 30, 40, 3
COLUMNS = ["round", "sender", "receiver", "state", "message", "act"]
LAPSES = 0.02, 0.2
# Each class draws its values evenly from these, so that no default flatters the search.
RANGES = {
    "roth_erev": {"learning_rate": (2, 8)},
    "herrnstein": {},
    "forgetting": {"learning_rate": (1, 4), "forgetting": (0.1, 0.4)},
    "forget_on_failure": {"learning_rate": (1, 4), "failure_factor": (0.1, 0.6)},
    "bush_mosteller": {"rate": (0.2, 0.6), "failure_rate": (0, 0.2)},
    "arp": {"initial_weight": (0.2, 1), "forgetting": (0, 0.2), "spillover": (0.05, 0.3)},
    "eight_rooks": {"learning_rate": (1, 4), "exclusion": (0.3, 0.9), "failure_factor": (0.5, 1)},
    "lateral_inhibition": {"reward": (1, 3), "punishment": (0.2, 1), "inhibition": (0.1, 0.6)},
    "innovative": {"reward": (4, 12), "punishment": (1, 6), "inhibition": (1, 4)},
    "inventing": {"black_weight": (0.2, 2), "forgetting": (0, 0.2), "pruning": (0, 0.2)},
    "epsilon_greedy": {"epsilon": (0.05, 0.3), "step_size": (0.1, 0.5), "initial_value": (0, 1)},
    "ucb": {"exploration": (0.1, 2)},
    "beta_ucb": {"exploration": (0.1, 2)},
    "dirichlet": {"exploration": (0.1, 2)},
    "thompson": {},
    "gittins": {"discount": (0.5, 0.95)},
}
GUESSERS = "guessing"


def play_class(rule: str, values: dict[str, float], seed: int) -> pd.DataFrame:
    """Each round the players stand in a new ring, and each sends to the next."""
    lapse = values["lapse"]

    class Student(NetworkAgent):
        def choose_message(self, state, slot):
            return self.or_lapse(super().choose_message(state, slot))

        def choose_act(self, message):
            return self.or_lapse(super().choose_act(message))

        def or_lapse(self, choice):
            rng = self.model.rng
            return int(rng.integers(SIZE)) if rng.random() < lapse else choice

    model = NetworkModel(
        network="complete",
        n_agents=PLAYERS,
        n_states=SIZE,
        n_messages=SIZE,
        extinction=False,
        agent_class=Student,
        engine="agents",
        seed=seed,
        rule=rule,
        **{name: value for name, value in values.items() if name != "lapse"},
    )
    rows = []
    for number in range(ROUNDS):
        ring = model.rng.permutation(PLAYERS)
        model.schedule(ring[:, None], np.roll(ring, 1))
        model.play(1)
        rows += [
            (number, *play["senders"], play["receiver"], play["state"], *play["sent"], play["act"])
            for play in model.last_plays()
        ]
    return pd.DataFrame(rows, columns=COLUMNS)


def classes(rule: str, count: int, seed: int) -> Iterator[tuple[dict[str, float], pd.DataFrame]]:
    """Classes that learn by a rule, each with its true values."""
    rng = np.random.default_rng([seed, *rule.encode()])
    for _ in range(count):
        values = {name: rng.uniform(*ends) for name, ends in RANGES.get(rule, {}).items()}
        values["lapse"] = {GUESSERS: 1, "epsilon_greedy": 0}.get(rule, rng.uniform(*LAPSES))
        played_by = "roth_erev" if rule == GUESSERS else rule
        yield values, play_class(played_by, values, int(rng.integers(2**32)))


def outcome(rule: str, names: list[str]) -> str:
    if not names:
        return "none"
    if len(names) == 1:
        return "it alone" if names == [rule] else "one wrong rule"
    return "it and others" if rule in names else "only others"


def rules_table(count: int = 8) -> Iterator[str]:
    outcomes = ["it alone", "it and others", "one wrong rule", "only others", "none"]
    rows, total = [], Counter()
    for rule in [*RULES, GUESSERS]:
        firsts, verdicts, sizes = Counter(), Counter(), []
        for _, plays in classes(rule, count, seed=1):
            fits = fit_rules(plays, intervals=False)
            firsts[fits["rule"][0]] += 1
            verdicts[outcome(rule, most_like(fits))] += 1
            sizes.append(len(most_like(fits)))
        n_first = firsts.pop(rule, 0)
        instead = ", ".join(f"`{name}` {times}" for name, times in firsts.most_common())
        counts = [verdicts[each] for each in outcomes]
        if rule == GUESSERS:
            rows.append([rule, "", "", *counts, f"{np.mean(sizes):.1f}"])
        else:
            rows.append([f"`{rule}`", n_first, instead, *counts, f"{np.mean(sizes):.1f}"])
            total.update(verdicts, first=n_first)
    rows.insert(-1, ["all rules", total["first"], "", *(total[each] for each in outcomes), ""])
    return markdown(["played by", "first", "first instead", *outcomes, "mean names"], rows)


def parameters_table(count: int = 12) -> Iterator[str]:
    records = []
    for rule in RULES:
        for values, plays in classes(rule, count, seed=2):
            fit = fit_rules(plays, rule).iloc[0]
            for name, (low, high) in fit["intervals"].items():
                records.append((rule, name, values[name], fit["parameters"][name], low, high))
            if values["lapse"]:
                lapse = values["lapse"], fit["lapse"], *fit["lapse_interval"]
                records.append(("all", "lapse", *lapse))
    table = pd.DataFrame(records, columns=["rule", "name", "true", "fitted", "low", "high"])
    table["error"] = abs(table["fitted"] - table["true"])
    table["covered"] = table["true"].between(table["low"], table["high"])
    rows = []
    for rule, fits in table.groupby("rule", sort=False):
        ranges = RANGES.get(rule, {"lapse": LAPSES})
        errors = [
            f"`{name}` {low} to {high}: {fits['error'][fits['name'] == name].median():.2g}"
            for name, (low, high) in ranges.items()
        ]
        rows.append([rule, "; ".join(errors), f"{fits['covered'].sum()} of {len(fits)}"])
    rows = [[f"`{rule}`" if rule in RULES else rule, *rest] for rule, *rest in rows]
    rows.sort(key=lambda row: row[0] == "all")
    yield from markdown(["rule", "true values: median error", "intervals that cover"], rows)
    yield f"\nIn all, {table['covered'].mean():.1%} of {len(table)} intervals cover the true value."


def speed_table(count: int = 1) -> Iterator[str]:
    """With NUMBA_CACHE_DIR set to an empty folder, the first call is that of a new installation."""
    rows = []
    for _, plays in classes("bush_mosteller", count, seed=3):
        large = pd.concat([plays.assign(session=session) for session in range(3)])
        for table, intervals in (plays, False), (plays, False), (plays, True), (large, False):
            start = time.process_time()
            fits = fit_rules(table, intervals=intervals)
            rows.append([fits.attrs["players"], intervals, f"{time.process_time() - start:.1f}"])
    return markdown(["players", "intervals", "seconds"], rows)


TABLES = {"rules": rules_table, "parameters": parameters_table, "speed": speed_table}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TABLES:
        sys.exit(__doc__)
    print(*TABLES[sys.argv[1]](*map(int, sys.argv[2:])), sep="\n")
