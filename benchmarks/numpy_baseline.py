"""The same games in vectorised numpy, written for speed: what one would do without numba."""

import numpy as np


def draw(urns, rng):
    passed = urns.cumsum(axis=1)
    return (passed[:, :-1] <= (rng.random(len(urns)) * passed[:, -1])[:, None]).sum(axis=1)


def pairs(n_pairs, n_states=3):
    """Roth-Erev. One pair can't be vectorised, so many independent pairs play at once."""
    rng = np.random.default_rng(1)
    senders, receivers = np.ones((2, n_pairs * n_states, n_states))
    first = np.arange(n_pairs) * n_states

    def play(rounds):
        wins = 0
        for _ in range(rounds):
            state = rng.integers(n_states, size=n_pairs)
            message = draw(senders.take(first + state, axis=0), rng)
            act = draw(receivers.take(first + message, axis=0), rng)
            won = act == state
            senders[first + state, message] += won
            receivers[first + message, act] += won
            wins += won.sum()
        return wins / n_pairs / rounds

    return play


def learn(urns, urn, choice, won):
    """An urn's updates must be applied in turn, so each pass takes the next one of every urn."""
    stirred = np.zeros(len(urns), bool)
    stirred[urn[~won | (urns[urn, choice] < 20)]] = True
    left = np.flatnonzero(stirred[urn])  # the other plays would change nothing
    left = left[np.argsort(urn[left], kind="stable")]
    while len(left):
        leads = np.diff(urn[left], prepend=-1) > 0
        now, left = left[leads], left[~leads]
        sign = np.where(won[now], 1.0, -1.0)
        change = np.repeat(-sign[:, None] / 3, urns.shape[1], axis=1)
        change[np.arange(len(now)), choice[now]] = sign
        balls = np.maximum(urns[urn[now]] + change, 0)
        urns[urn[now]] = balls / balls.sum(axis=1, keepdims=True) * 20


def society(graph):
    """The paper's model on a graph whose nodes are 0, 1, 2 and so on."""
    rng = np.random.default_rng(1)
    sender, receiver = np.array(graph.to_directed().edges).T
    senders, receivers = np.zeros((len(graph) * 3, 10)), np.full((len(graph) * 9, 3), 20 / 3)
    senders[:, 9] = 20

    def play(rounds):
        wins = 0
        for _ in range(rounds):
            receivers[senders.reshape(-1, 3, 10).sum(axis=1)[:, :9].ravel() == 0] = 20 / 3
            state = rng.integers(3, size=len(sender))
            message = draw(senders.take(3 * sender + state, axis=0), rng)
            message[message == 9] = rng.integers(9, size=(message == 9).sum())
            act = draw(receivers.take(9 * receiver + message, axis=0), rng)
            learn(senders, 3 * sender + state, message, act == state)
            learn(receivers, 9 * receiver + message, act, act == state)
            wins += (act == state).sum()
        return wins / len(sender) / rounds

    return play
