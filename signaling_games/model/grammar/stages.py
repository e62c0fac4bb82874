"""The stages of a round of sentences, for both engines, and the fast path's loop over them.

A round has a sentence of each depth for each pair, so every turn is known in advance.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from signaling_games.agents.grammar_agent import Tables
from signaling_games.agents.side import Side, reset_table
from signaling_games.engine.fast import turn_loops
from signaling_games.learning_rules import Rule
from signaling_games.learning_rules.urns import any_of, uniform
from signaling_games.model.stages import EARNED, PLAYS, ROUNDS, SUCCESSES


class Talk(NamedTuple):
    """The meanings as the stages read them, and the shape of a round's sentences."""

    concepts: np.ndarray  # [clause of the meanings, role]
    trained: np.ndarray  # the clauses that can end a meaning
    embedding: np.ndarray  # the clauses that can hold another
    orders: np.ndarray  # [order, position]: its role
    last: np.ndarray  # [clause of the round]: whether it ends its sentence
    by_role: bool  # whether a word is paid for its own role, or only with its whole clause


def births(tables: Tables, turnover: float, rng: Generator) -> None:
    """Replace each agent by a newborn, with the chance `turnover`."""
    for agent in range(len(tables.words.memory) if turnover > 0 else 0):
        if uniform(rng) < turnover:
            forget_language(tables, agent)


def forget_language(tables: Tables, agent: int) -> None:
    for side in tables:
        each = len(side.memory) // len(tables.words.memory)
        for table in range(agent * each, (agent + 1) * each):
            reset_table(side, table)


def nature(talk: Talk, tables: Tables, rng: Generator) -> None:
    """Draw each clause, and show its concepts to the sender."""
    words = tables.words
    for clause in range(len(talk.last)):
        pool = talk.trained if talk.last[clause] else talk.embedding
        meant = pool[any_of(len(pool), rng)]
        for role in range(talk.orders.shape[1]):
            words.cue[words.turn[clause, role]] = talk.concepts[meant, role]


def channel(talk: Talk, tables: Tables) -> None:
    """Line up each clause's words in the sender's order, for the receiver to hear."""
    words, readings = tables.words, tables.readings
    for clause in range(len(talk.last)):
        spoken = chosen(tables.spoken_orders, clause, 0)
        for position in range(talk.orders.shape[1]):
            word = chosen(words, clause, talk.orders[spoken, position])
            readings.cue[readings.turn[clause, position]] = word


def pay(talk: Talk, tables: Tables, lessons: Tables, score: np.ndarray) -> None:
    """Pay each word for its role, and each order for its whole clause. Keep the score.

    Under `mirror` the lessons have twice the slots: each is also given to the partner's urn for
    the other part, so the sender learns to read what it said, and the receiver to say what it read.
    """
    n_roles, mirror = talk.orders.shape[1], lessons.read_orders.turn.shape[1] > 1
    understood = True
    for clause in range(len(talk.last)):
        spoken = chosen(tables.spoken_orders, clause, 0)
        assumed = chosen(tables.read_orders, clause, 0)
        whole = True
        for position in range(n_roles):
            meant = seen(tables.words, clause, talk.orders[assumed, position])
            whole &= chosen(tables.readings, clause, position) == meant
        note(lessons.spoken_orders, clause, 0, 0, spoken, whole)
        note(lessons.read_orders, clause, 0, 0, assumed, whole)
        if mirror:
            note(lessons.read_orders, clause, 1, 0, spoken, whole)
            note(lessons.spoken_orders, clause, 1, 0, assumed, whole)

        for position in range(n_roles):
            role = talk.orders[assumed, position]
            concept, word = seen(tables.words, clause, role), chosen(tables.words, clause, role)
            heard = seen(tables.readings, clause, position)
            guess = chosen(tables.readings, clause, position)
            paid = guess == concept if talk.by_role else whole
            note(lessons.words, clause, role, concept, word, paid)
            note(lessons.readings, clause, role, heard, guess, paid)
            if mirror:
                note(lessons.readings, clause, n_roles + role, word, concept, paid)
                note(lessons.words, clause, n_roles + role, guess, heard, paid)

        understood &= whole
        if talk.last[clause]:
            score[PLAYS] += 1
            score[SUCCESSES] += understood
            score[EARNED] += understood
            understood = True
    score[ROUNDS] += 1


def seen(side: Side, clause: int, slot: int) -> int:
    return side.cue[side.turn[clause, slot]]


def chosen(side: Side, clause: int, slot: int) -> int:
    return side.choice[side.turn[clause, slot]]


def note(side: Side, clause: int, slot: int, cue: int, choice: int, paid: bool) -> None:
    turn = side.turn[clause, slot]
    side.cue[turn], side.choice[turn], side.reward[turn] = cue, choice, paid


def round_loop(sender: type[Rule], receiver: type[Rule]) -> Callable[..., None]:
    """The loop that plays rounds, in the order of `GrammarModel.play_round`."""
    send, senders_learn = turn_loops(sender)
    receive, receivers_learn = turn_loops(receiver)

    def play(
        rounds: int,
        rng: Generator,
        score: np.ndarray,
        rule: Any,
        receiver_rule: Any,
        talk: Talk,
        tables: Tables,
        lessons: Tables,
        turnover: float,
    ) -> None:
        for _ in range(rounds):
            births(tables, turnover, rng)
            nature(talk, tables, rng)
            for side in (tables.words, tables.spoken_orders):
                send(rule, side, rng)
            channel(talk, tables)
            for side in (tables.readings, tables.read_orders):
                receive(receiver_rule, side, rng)
            pay(talk, tables, lessons, score)
            for side in (lessons.words, lessons.spoken_orders):
                senders_learn(rule, side)
            for side in (lessons.readings, lessons.read_orders):
                receivers_learn(receiver_rule, side)

    return play
