"""Teach agents a convention by their own rule."""

from collections.abc import Callable
from typing import Any

import numpy as np

from signaling_games.agents.side import Side
from signaling_games.engine.compiler import compile_for
from signaling_games.engine.records import as_record
from signaling_games.games.gains import fitting_acts
from signaling_games.learning_rules import Rule
from signaling_games.parameters import read_numbers

FAILURES, SUCCESSES = 20, 200  # of each rival, and then of the choice
SURE, INSISTED = 0.9, 0.99  # a choice that is left less likely than the first is given the second
WORTH_COMPILING = 2_000_000  # weights that the failures touch


def taught_tables(model: Any, rules: tuple[Rule, Rule], convention: Any) -> tuple[Any, Any]:
    """The sender's tables and the receiver's table of one who has learned a convention."""
    game = model.game
    signals, states = read_numbers("convention", convention), np.arange(game.n_states)
    if signals.shape != states.shape or not np.isin(signals, range(len(game.signals))).all():
        raise ValueError(
            f"convention must list {game.n_states} messages, from 0 to {len(game.signals) - 1}"
        )
    signals = signals.astype(int)
    by_slot = zip(game.seen, game.signals[signals].T, strict=True)
    sender = [taught(model.sender_side, rules[0], seen, messages) for seen, messages in by_slot]
    cues = game.cue[states, signals]
    acts = fitting_acts(game, cues[None])[0].argmax(axis=1)
    return sender, taught(model.receiver_side, rules[1], cues, acts)


def taught(side: Side, rule: Rule, cues: np.ndarray, choices: np.ndarray) -> np.ndarray:
    """One of a side's tables, in which each of these cues calls up its choice."""
    habit = dict(zip(cues.tolist(), choices.tolist(), strict=True))
    if any(habit[cue] != choice for cue, choice in zip(cues, choices, strict=True)):
        raise ValueError("that convention can't be learned: it asks two things of one urn")
    table = np.zeros(side.blank.shape)
    side.part_for(rule, table)[:] = learned(rule, habit, *side.shape[1:])
    return table


def learned(rule: Rule, habit: dict[int, int], n_cues: int, n_options: int) -> np.ndarray:
    """A newborn's table after it has seen each cue's other options fail, and its choice succeed."""
    cues, choices = np.array(list(habit)), np.array(list(habit.values()))
    table = rule.new_memory(n_cues, n_options)
    if not rule.learns:
        table[0, cues] = choices[:, None] == np.arange(n_options)
    elif not settles_by_success(rule, table, habit):
        table = rule.new_memory(n_cues, n_options)
        arguments = table, cues, choices, n_options
        drill = drill_by(type(rule).learn)
        fast = None
        if len(cues) * FAILURES * n_options**2 > WORTH_COMPILING:
            fast = compile_for(drill, as_record(rule), *arguments)
        if fast:
            fast(as_record(rule), *arguments)
        else:
            drill(rule, *arguments)
    insist(rule, table, habit)
    return table


def settles_by_success(rule: Rule, table: np.ndarray, habit: dict[int, int]) -> bool:
    """Whether successes alone settle each urn, in which case failures could add nothing."""
    if type(rule).settled is Rule.settled:
        return False
    for cue, choice in habit.items():
        for _ in range(SUCCESSES):
            rule.learn(table, cue, choice, 1.0)
            if rule.settled(table, cue, choice):
                break
        else:
            return False
    return True


def drill_by(learn: Callable[..., None]) -> Callable[..., None]:
    def drill(rule: Any, table: np.ndarray, cues: Any, choices: Any, n_options: int) -> None:
        for place in range(len(cues)):
            for _ in range(FAILURES):
                for rival in range(n_options):
                    if rival != choices[place]:
                        learn(rule, table, cues[place], rival, 0.0)
        for _ in range(SUCCESSES):
            for place in range(len(cues)):
                learn(rule, table, cues[place], choices[place], 1.0)

    return drill


def insist(rule: Rule, table: np.ndarray, habit: dict[int, int]) -> None:
    """Move the balls to the choice where the rule has left it unsure. Refuse if it has no balls."""
    policy = rule.policy(table)
    for cue, choice in habit.items():
        urn, chances = table[0, cue], policy[cue]
        if rule.has_balls and chances[choice] < SURE:
            balls = urn.sum() or 1.0
            urn[:] = balls * (1 - INSISTED) / (len(urn) - 1)
            urn[choice] = balls * INSISTED
        elif (chances >= chances[choice]).sum() > 1:
            raise ValueError(f"{rule!r} can't be taught a convention: it keeps to other options")
