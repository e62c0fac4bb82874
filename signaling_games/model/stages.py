"""The world's stages of a round. The agents engine runs them as plain Python, and the fast path
compiles them. Plays are numbered in the order of the receivers' turns.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from signaling_games.agents.side import Side, reset_table
from signaling_games.games.game import Game
from signaling_games.learning_rules.urns import any_of, draw, uniform

ROUNDS, PLAYS, SUCCESSES, EARNED = range(4)  # the places in a model's `score`


class World(NamedTuple):
    """A game's tables as the stages read them, and what happens in a round's plays."""

    prior: np.ndarray  # [state]; empty if the states are equally likely
    seen: np.ndarray  # [slot, state]: the sender's cue
    signals: np.ndarray  # [signal, slot]: its messages
    channel: np.ndarray  # [sent, heard]; empty if there is no noise
    cue: np.ndarray  # [state, signal]: the receiver's cue
    payoff: np.ndarray  # [state, act]
    correct: np.ndarray  # [state, act]: whether the act is a success
    cost: np.ndarray  # [message]
    costly: bool  # whether any message has a cost
    state: np.ndarray  # [play]
    heard: np.ndarray  # [play, slot]

    @classmethod
    def new(cls, game: Game, n_plays: int) -> "World":
        return cls(
            prior=game.prior if np.ptp(game.prior) else np.zeros(0),
            seen=np.ascontiguousarray(game.seen, np.uint32),
            signals=game.signals.astype(np.uint32),
            channel=np.ascontiguousarray(game.channel) if game.noisy else np.zeros((0, 0)),
            cue=game.cue.astype(np.uint32),
            payoff=game.payoff,
            correct=game.correct.astype(np.int64),
            cost=game.cost,
            costly=bool(game.cost.any()),
            state=np.zeros(n_plays, np.uint32),
            heard=np.zeros((n_plays, game.n_slots), np.uint32),
        )


def births(senders: Side, receivers: Side, n_slots: int, turnover: float, rng: Generator) -> None:
    """Replace each agent by a newborn, with the chance `turnover`."""
    for agent in range(len(receivers.memory) if turnover > 0 else 0):
        if uniform(rng) < turnover:
            make_newborn(senders, receivers, n_slots, agent)


def make_newborn(senders: Side, receivers: Side, n_slots: int, agent: int) -> None:
    reset_table(receivers, agent)
    for slot in range(n_slots):
        reset_table(senders, agent * n_slots + slot)


def nature(world: World, senders: Side, n_slots: int, rng: Generator) -> None:
    """Draw each play's state, and show it to the play's senders."""
    for play in range(len(world.state)):
        state = draw(world.prior, rng) if len(world.prior) else any_of(len(world.payoff), rng)
        world.state[play] = state
        for slot in range(n_slots):
            senders.cue[senders.turn[play, slot]] = world.seen[slot, state]


def channel(world: World, senders: Side, receivers: Side, n_slots: int, rng: Generator) -> None:
    """Carry each play's messages to its receiver."""
    for play in range(len(world.state)):
        signal = 0
        for slot in range(n_slots):
            world.heard[play, slot] = sent = senders.choice[senders.turn[play, slot]]
            if len(world.channel):
                world.heard[play, slot] = draw(world.channel[sent], rng)
            signal = signal * len(world.cost) + world.heard[play, slot]
        receivers.cue[play] = world.cue[world.state[play], signal]


def pay(world: World, senders: Side, receivers: Side, n_slots: int, score: np.ndarray) -> None:
    """Give the players of each play its reward, and keep the score."""
    successes, earned = 0, 0.0
    for play in range(len(world.state)):
        state, act = world.state[play], receivers.choice[play]
        cost = 0.0
        for slot in range(n_slots if world.costly else 0):
            cost += world.cost[senders.choice[senders.turn[play, slot]]]
        receivers.reward[play] = reward = world.payoff[state, act] - cost
        for slot in range(n_slots):
            senders.reward[senders.turn[play, slot]] = reward
        successes += world.correct[state, act]
        earned += reward
    score[ROUNDS] += 1
    score[PLAYS] += len(world.state)
    score[SUCCESSES] += successes
    score[EARNED] += earned


def reflect(
    world: World,
    senders: Side,
    receivers: Side,
    sender_mirror: Side,
    receiver_mirror: Side,
    n_slots: int,
) -> None:
    """Mirroring: give each player the lesson of its play for its other role.

    The receiver's sender urn gets act -> message heard, and the sender's receiver urn gets
    message sent -> state.
    """
    for play in range(len(world.state)):
        state, reward, signal = world.state[play], receivers.reward[play], 0
        for slot in range(n_slots):
            turn = sender_mirror.turn[play, slot]
            sender_mirror.cue[turn] = world.seen[slot, receivers.choice[play]]
            sender_mirror.choice[turn] = world.heard[play, slot]
            sender_mirror.reward[turn] = reward
            signal = signal * len(world.cost) + senders.choice[senders.turn[play, slot]]
        turn = receiver_mirror.turn[play, 0]
        receiver_mirror.cue[turn] = world.cue[state, signal]
        receiver_mirror.choice[turn] = state
        receiver_mirror.reward[turn] = reward
