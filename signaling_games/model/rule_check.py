"""The battery of checks that every learning rule should pass."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from scipy.stats import binom

from signaling_games.learning_rules import Rule
from signaling_games.model.game_model import GameModel
from signaling_games.model.lewis import LewisModel
from signaling_games.model.network import NetworkModel
from signaling_games.model.rule_setup import as_rule

# Successes and failures, then fractions, large payoffs and losses. A rule plays those it accepts.
GRADED = np.array([[1, 0.5, 0], [0, 1, 0.25], [0.25, 0, 0.75]])
PAYOFFS = np.eye(3), GRADED, 5 * GRADED, 3 * GRADED - 1
STRETCHES = 0, 10, 300  # the rounds played before each look at the tables
DRAWS = 1_000  # from each urn, to compare with the policy
SLACK = 0.005  # a policy may be a numerical approximation
FALSE_ALARM = 1e-8  # the chance that a true policy fails one comparison


class RuleCheckError(ValueError):
    """A rule has failed a check. The message names it."""


def check_rule(rule: Rule | type[Rule] | str, *, compiled: bool = True) -> None:
    """Play small games by a rule, and raise a RuleCheckError if it breaks the contract.

    The checks are "runs", "weights finite", "choose writes nothing", "policy matches the
    frequencies", "compiles" and "engines agree". `compiled=False` leaves out the last two.
    """
    rule = as_rule(rule)
    common: dict[str, Any] = {"rule": rule, "n_states": 3, "n_messages": 4, "seed": 1}
    games = [
        common | {"payoff": payoff, "n_senders": 2, "n_receivers": 2}
        for payoff in PAYOFFS
        if rule.payoffs.include(payoff)
    ]
    society = common | {"network": "complete", "n_agents": 3, "mirror": True, "turnover": 0.01}
    with checking(rule, "runs"):
        models: list[GameModel] = [LewisModel(**game, engine="agents") for game in games]
        for model in [*models, NetworkModel(**society, engine="agents")]:
            for rounds in STRETCHES:
                try:
                    model.play(rounds)
                except (OverflowError, ValueError):  # bad weights stop a run, and are named first
                    for side in model.tables:
                        check_weights(side.rule, side.memory)
                    raise
                check_tables(model.rule, model.sender_side.memory)
                check_tables(model.receiver_rule, model.receiver_side.memory)
    for game, model in zip(games, models, strict=True) if compiled else ():
        with checking(rule, "compiles"):
            fast = LewisModel(**game, engine="fast")
        with checking(rule, "engines agree"):
            fast.play(model.round)
            for name, side in model.sides().items():
                require(
                    np.array_equal(side.memory, fast.sides()[name].memory),
                    f"from one seed, the {name} learn different tables. Draw only from rng, use"
                    " loops and math where numpy would round (sum, exp, **), and let settled be"
                    " true only where choose and learn can be skipped",
                )


@contextmanager
def checking(rule: Rule, check: str) -> Iterator[None]:
    """Report whatever goes wrong inside as this check's failure."""
    try:
        yield
    except RuleCheckError:
        raise
    except Exception as error:
        cause = error if isinstance(error, ValueError) else repr(error)
        raise RuleCheckError(f'{type(rule).__name__} fails the check "{check}": {cause}') from error


def require(holds: Any, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def check_weights(rule: Rule, memories: np.ndarray) -> None:
    with checking(rule, "weights finite"):
        require(np.isfinite(memories).all(), "a table holds NaN or infinity")
        require(not rule.has_balls or memories[:, 0].min() >= 0, "an urn holds a negative weight")


def check_tables(rule: Rule, memories: np.ndarray) -> None:
    """Check all the weights [table, layer, cue, option], and how the first table chooses."""
    check_weights(rule, memories)
    table, rng = memories[0].copy(), np.random.default_rng(1)
    n_cues, n_options = table.shape[1], table.shape[2] - rule.black_balls
    counts = np.zeros((n_cues, n_options), int)
    for cue in range(n_cues):
        choices = [rule.choose(table, cue, rng) for _ in range(DRAWS)]
        counts[cue] = [choices.count(option) for option in range(n_options)]
    with checking(rule, "choose writes nothing"):
        require(np.array_equal(table, memories[0]), "the table changed; only learn may write to it")

    with checking(rule, "policy matches the frequencies"):
        policy = np.asarray(rule.policy(table), float)
        require(np.array_equal(table, memories[0]), "policy wrote to the table")
        require(policy.shape == counts.shape, f"policy must return [cue, option]: {counts.shape}")
        require(
            policy.min() >= 0 and np.allclose(policy.sum(axis=1), 1),
            f"each row of policy must be chances that add up to 1, not {policy.round(3).tolist()}",
        )
        fewest = binom.ppf(FALSE_ALARM, DRAWS, np.clip(policy - SLACK, 0, 1))
        most = binom.isf(FALSE_ALARM, DRAWS, np.clip(policy + SLACK, 0, 1))
        for cue in range(n_cues):
            require(
                ((fewest[cue] <= counts[cue]) & (counts[cue] <= most[cue])).all(),
                f"for the urn {table[0, cue].round(3).tolist()}, policy gives"
                f" {policy[cue].round(3).tolist()} and choose {(counts[cue] / DRAWS).tolist()}",
            )
