"""The fast path: each stage as one loop over all of a round's turns, for `compiler.compiled`.

The loops are closures, so that a rule's own functions are compiled into them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from signaling_games.agents.player import BAD_CHOICE
from signaling_games.agents.side import UNSETTLED, Side
from signaling_games.learning_rules import Rule
from signaling_games.model.stages import World, births, channel, forget_unheld, nature, pay, reflect


def turn_loops(kind: type[Rule]) -> tuple[Callable[..., None], Callable[..., None]]:
    """The loops in which a side chooses and learns. Their `rule` is a record of its numbers."""
    choose, learn, settled = kind.choose, kind.learn, kind.settled
    settles = settled is not Rule.settled

    def choose_all(rule: Any, side: Side, rng: Generator) -> None:
        for turn in range(len(side.table)):
            table, cue = side.table[turn], side.cue[turn]
            choice = side.settled[table, cue] if settles else UNSETTLED
            if choice == UNSETTLED:
                choice = choose(rule, side.memory[table], np.int64(cue), rng)  # type: ignore[arg-type]
                if not 0 <= choice < side.memory.shape[3] - rule.black_balls:
                    raise ValueError(BAD_CHOICE)
            side.choice[turn] = choice

    def learn_all(rule: Any, side: Side) -> None:
        for turn in range(len(side.table)):
            table, reward = side.table[turn], side.reward[turn]
            cue: Any = np.int64(side.cue[turn])
            choice: Any = np.int64(side.choice[turn])
            if settles and (side.settled[table, cue] == choice) & (reward == 1):
                continue
            learn(rule, side.memory[table], cue, choice, reward)
            side.changed[table] = True
            if settles:
                sure = settled(rule, side.memory[table], cue, choice)
                side.settled[table, cue] = choice if sure else UNSETTLED

    return choose_all, learn_all


def round_loop(
    sender: type[Rule], receiver: type[Rule], n_slots: int, society: bool, mirror: bool
) -> Callable[..., None]:
    """The loop that plays rounds of a game, in the order of `GameModel.play_round`."""
    send, senders_learn = turn_loops(sender)
    receive, receivers_learn = turn_loops(receiver)

    def forget(world: World, senders: Side, receivers: Side, n_layers: int) -> None:
        for agent in range(len(receivers.memory)):
            changed, receivers.changed[agent] = receivers.changed[agent], False
            for table in range(agent * n_slots, (agent + 1) * n_slots):
                changed |= senders.changed[table]
                senders.changed[table] = False
            if changed:
                forget_unheld(world, senders, receivers, n_slots, agent, n_layers)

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
        extinction: bool,
        turnover: float,
    ) -> None:
        for _ in range(rounds):
            if society:
                births(senders, receivers, n_slots, turnover, rng)
                if extinction:
                    n_layers = receiver_rule.layers - receiver_rule.shared_layers
                    forget(world, senders, receivers, n_layers)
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
