"""Play 10^7 rounds under each rule at every corner of its parameters' ranges, and look for faults.

python benchmarks/rule_extremes.py [RULE ...]
"""

import itertools
import sys
from collections.abc import Iterator

import numpy as np

from signaling_games import RULES, LewisModel, Rule
from signaling_games.games.setup import MAX_PAYOFF

# Besides 1 and 0, the largest gain and the largest loss that a game can have.
PAYOFFS = MAX_PAYOFF * (2 * np.eye(3) - 1), MAX_PAYOFF * np.eye(3), np.eye(3)


def corners(name: str) -> Iterator[dict]:
    """Every way to put each parameter at an end of its range."""
    declared = RULES[name].declared()
    ends = [(False, True) if p.kind is bool else (p.low, p.high) for p in declared.values()]
    for values in itertools.product(*ends):
        yield dict(zip(declared, values, strict=True))


def teaches(rule: Rule, table: np.ndarray, cue: int) -> bool:
    """Whether a success changes this urn's policy."""
    after = table.copy()
    rule.learn(after, cue, 0, 1.0)
    return not np.allclose(rule.policy(after)[cue], rule.policy(table)[cue], rtol=1e-12, atol=0)


def fault(rule: Rule, table: np.ndarray, blank: np.ndarray) -> str | None:
    """What is wrong with a table, if anything. An empty urn is stuck if a newborn's would learn
    from a success and it does not."""
    if not np.isfinite(table).all():
        return "NaN or overflow"
    policy = rule.policy(table)
    if not (policy.min() >= 0 and np.allclose(policy.sum(axis=1), 1)):
        return "the policy is not chances"
    for cue in np.flatnonzero(~table[0].any(axis=1)) if rule.has_balls else ():
        if teaches(rule, blank, cue) and not teaches(rule, table, cue):
            return "a stuck empty urn"
    return None


def faults(name: str, plays: int) -> tuple[int, list[str]]:
    """The number of runs, and their faults. A rule that takes other payoffs than 0 and 1 also
    plays, for a tenth as long, the most extreme ones that it takes."""
    extreme = next(payoff for payoff in PAYOFFS if RULES[name].payoffs.include(payoff))
    games = [(np.eye(3), plays)] + [(extreme, plays // 10)] * bool(extreme.max() > 1)
    runs, found = list(itertools.product(corners(name), games)), []
    for seed, (corner, (payoff, rounds)) in enumerate(runs):
        model = LewisModel(rule=name, payoff=payoff, seed=seed, **corner)
        model.play(rounds)
        for rule, side in zip(
            (model.rule, model.receiver_rule), model.sides().values(), strict=True
        ):
            if problem := fault(rule, side.memory[0], side.blank):
                found.append(f"{problem} under {rule}, payoffs up to {payoff.max():g}")
    return len(runs), found


if __name__ == "__main__":
    clean = True
    for name in sys.argv[1:] or RULES:
        runs, found = faults(name, 10**7)
        print(f"{name}: {runs} runs, {len(found)} faults", *found, sep="\n  ", flush=True)
        clean &= not found
    sys.exit(not clean)
