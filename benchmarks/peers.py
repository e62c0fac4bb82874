"""The 3 x 3 game in other tools. Each gives `play(rounds)`, which returns the success."""

import numpy as np


def evoke():
    """Roth-Erev, with the statistics that it takes at each step by default switched off."""
    from evoke.src import evolve, games

    game = games.Chance(np.full(3, 1 / 3), np.eye(3), np.eye(3), 3)
    pair = evolve.MatchingSR(game, np.ones((3, 3)), np.ones((3, 3)))

    def play(rounds):
        before = pair.sender.strategies.sum()
        for _ in range(rounds):
            pair.step(calculate_stats=False)
        return (pair.sender.strategies.sum() - before) / rounds

    return play


def open_spiel(epsilon, step_size):
    """`lewis_signaling` with two tabular Q-learners."""
    from open_spiel.python import rl_environment, rl_tools
    from open_spiel.python.algorithms.tabular_qlearner import QLearner

    world = rl_environment.Environment("lewis_signaling", num_states=3, num_messages=3)
    learners = [QLearner(p, 3, step_size, rl_tools.ConstantSchedule(epsilon)) for p in range(2)]

    def play(rounds):
        wins = 0
        for _ in range(rounds):
            moment = world.reset()
            for learner in learners:
                moment = world.step([learner.step(moment).action])
            for learner in learners:
                learner.step(moment)
            wins += moment.rewards[0]
        return wins / rounds

    return play
