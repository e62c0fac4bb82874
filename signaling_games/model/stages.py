"""The stages of a round of the Lewis game.

A stage is a plain function of the model. The agents engine calls it, and the fast path compiles
the same function.
"""

from typing import Any

import numpy as np

from signaling_games.agents.side import choose_all, learn_all
from signaling_games.agents.turns import chosen
from signaling_games.games.rewards import RECEIVER, SENDER, rescaled
from signaling_games.learning_rules.urns import any_of, draw, total
from signaling_games.model.plays import EARNED, PLAYS, ROUNDS, SUCCESSES
from signaling_games.model.rounds import by_agents


def nature(model: Any) -> None:
    """Draw each play's state, and show it to the play's senders."""
    game, plays, sending = model.game, model.plays, model.sender_turns
    for play in range(len(plays.state)):
        if game.equal_states:
            state = any_of(game.n_states, model.rng)
        else:
            state = draw(game.prior, model.rng)
        plays.state[play] = state
        for slot in range(game.n_slots):
            sending.cue[sending.of_play[play, slot]] = game.seen[slot, state]


@by_agents
def send(model: Any) -> None:
    """Each sender chooses a message in each of its plays."""
    choose_all(model.sender_side, model.sender_turns, model.rng)


def channel(model: Any) -> None:
    """Carry each play's messages to its receiver."""
    game, plays = model.game, model.plays
    for play in range(len(plays.state)):
        signal = 0
        for slot in range(game.n_slots):
            plays.heard[play, slot] = sent = chosen(model.sender_turns, play, slot)
            if game.noisy:
                plays.heard[play, slot] = draw(game.channel[sent], model.rng)
            signal = signal * game.n_messages + plays.heard[play, slot]
        model.receiver_turns.cue[play] = game.cue[plays.state[play], signal]


@by_agents
def receive(model: Any) -> None:
    """Each receiver chooses an act in each of its plays."""
    choose_all(model.receiver_side, model.receiver_turns, model.rng)


def pay(model: Any) -> None:
    """Give each player of a play its reward, and keep the score."""
    game, plays = model.game, model.plays
    sending, receiving = model.sender_turns, model.receiver_turns
    successes, earned = 0, 0.0
    for play in range(len(plays.state)):
        state, act = plays.state[play], receiving.choice[play]
        successes += game.correct[state, act]
        receiving.reward[play] = to_receiver = game.receiver_payoff[state, act]
        earned += to_receiver
        for slot in range(game.n_slots):
            sending.reward[sending.of_play[play, slot]] = game.sender_payoff[state, act]
    if game.costly:
        charge_for_messages(model)
        earned = total(receiving.reward)
    if game.rescales:
        rescale_rewards(game, SENDER, sending.reward)
        rescale_rewards(game, RECEIVER, receiving.reward)
    model.score[ROUNDS] += 1
    model.score[PLAYS] += len(plays.state)
    model.score[SUCCESSES] += successes
    model.score[EARNED] += earned


def charge_for_messages(model: Any) -> None:
    """The senders pay what their messages cost. Under common interest the receiver does too."""
    game, plays = model.game, model.plays
    sending, receiving = model.sender_turns, model.receiver_turns
    for play in range(len(plays.state)):
        cost = 0.0
        for slot in range(game.n_slots):
            cost += game.cost[plays.state[play], chosen(sending, play, slot)]
        for slot in range(game.n_slots):
            sending.reward[sending.of_play[play, slot]] -= cost
        if not game.conflict:
            receiving.reward[play] -= cost


def rescale_rewards(game: Any, role: int, rewards: np.ndarray) -> None:
    for turn in range(len(rewards)):
        rewards[turn] = rescaled(game, role, rewards[turn])


@by_agents
def learn(model: Any) -> None:
    """Each agent updates its urns with the outcomes of its turns."""
    learn_all(model.sender_side, model.sender_turns)
    learn_all(model.receiver_side, model.receiver_turns)
