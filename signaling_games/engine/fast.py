"""The fast path: each stage as one loop over all of a round's turns, for `compiler.Kernel`.

The loops are closures, so that a rule's own functions are compiled into them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from signaling_games.agents.player import BAD_CHOICE
from signaling_games.agents.side import UNSETTLED, Side
from signaling_games.learning_rules import Rule
from signaling_games.model.extinction import Sources, forget_all
from signaling_games.model.stages import World, births, channel, nature, pay, reflect


def turn_loops(kind: type[Rule]) -> tuple[Callable[..., None], Callable[..., None]]:
    """The loops in which a side chooses and learns. Their `rule` is a record of its numbers."""
    choose: Any = kind.choose
    learn: Any = kind.learn
    settled: Any = kind.settled
    settles = settled is not Rule.settled

    def choose_all(rule: Any, side: Side, rng: Generator) -> None:
        # Listing the turns that need a draw leaves the processor no branch to guess wrongly.
        count = 0 if settles else len(side.table)
        for turn in range(count, len(side.table)):
            choice = side.settled[side.table[turn], side.cue[turn]]
            side.choice[turn], side.todo[count] = choice, turn
            count += choice < 0
        for item in range(count):
            turn = side.todo[item] if settles else item
            choice = choose(rule, side.memory[side.table[turn]], np.int64(side.cue[turn]), rng)
            if not 0 <= choice < side.memory.shape[3] - rule.black_balls:
                raise ValueError(BAD_CHOICE)
            side.choice[turn] = choice

    def learn_all(rule: Any, side: Side) -> None:
        for turn in range(len(side.table)):
            table, reward = side.table[turn], side.reward[turn]
            cue, choice = np.int64(side.cue[turn]), np.int64(side.choice[turn])
            if settles and reward == 1 and side.settled[table, cue] == choice:
                continue
            learn(rule, side.memory[table], cue, choice, reward)
            side.changed[table] = True
            if settles:
                sure = settled(rule, side.memory[table], cue, choice)
                side.settled[table, cue] = choice if sure else UNSETTLED

    return choose_all, learn_all


def sizes_of(world: World, senders: Side, receivers: Side, sources: Sources) -> tuple[int, ...]:
    """The lengths of a society's inner loops, and of the rows that they index."""
    tables = senders.memory.shape[1:] + receivers.memory.shape[1:] + receivers.blank.shape
    notes = senders.settled.shape[1], receivers.settled.shape[1], senders.blank.size
    return tables + notes + sources.balls.shape + world.cue.shape + senders.turn.shape[1:]


def round_loop(
    sender: type[Rule],
    receiver: type[Rule],
    n_slots: int,
    society: bool,
    mirror: bool,
    sizes: tuple[int, ...] | None = None,
) -> Callable[..., None]:
    """The loop that plays rounds of a game, in the order of `GameModel.play_round`.

    Given `sizes_of` a society, it is for those sizes alone, and the compiler unrolls its loops.
    """
    send, senders_learn = turn_loops(sender)
    receive, receivers_learn = turn_loops(receiver)
    n_layers = receiver.urn_layers()
    is_sized = sizes is not None
    skip_blank = receiver.settled is not Rule.settled

    def play(
        rounds: int,
        rng: Generator,
        score: np.ndarray,
        rule: Any,
        receiver_rule: Any,
        world: World,
        senders: Side,
        receivers: Side,
        mirrors: tuple[Side, Side],
        sources: Sources,
        extinction: bool,
        turnover: float,
    ) -> None:
        if is_sized and sizes_of(world, senders, receivers, sources) != sizes:
            raise ValueError("this loop was compiled for other sizes")
        for _ in range(rounds):
            if society:
                births(senders, receivers, n_slots, turnover, rng)
                if extinction:
                    forget_all(sources, senders, receivers, n_slots, n_layers, skip_blank)
            nature(world, senders, n_slots, rng)
            send(rule, senders, rng)
            channel(world, senders, receivers, n_slots, rng)
            receive(receiver_rule, receivers, rng)
            pay(world, senders, receivers, n_slots, score)
            senders_learn(rule, senders)
            receivers_learn(receiver_rule, receivers)
            if mirror:
                reflect(world, senders, receivers, mirrors[0], mirrors[1], n_slots)
                senders_learn(rule, mirrors[0])
                receivers_learn(receiver_rule, mirrors[1])

    return play
