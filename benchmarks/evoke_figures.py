"""What Evoke gives for the figures of Skyrms' "Signals". It takes about five minutes.

For the figures without chance, this prints the greatest gap from ours. For the others, it prints
the numbers in signaling_games/experiments/reproductions/skyrms/evoke_output.py.
"""

import contextlib
import io

import matplotlib
import numpy as np
from evoke.examples import skyrms2010signals as book
from evoke.src import evolve, games

from signaling_games import Replicator, make_game
from signaling_games.analysis.estimates import mean_of, share_of
from signaling_games.analysis.portrait import SAME, shares_at
from signaling_games.experiments.reproductions.skyrms import assortment, cycles, flows, pooling


class ByWhatItHeard(evolve.Agent):
    """An intermediary that reinforces the urn that it drew from. Evoke's takes the state's."""

    def choose_strategy(self, heard):
        self.heard = heard
        return super().choose_strategy(heard)

    def update_strategies(self, state, message, payoff):
        super().update_strategies(self.heard, message, payoff)


class ByItsPayoff(evolve.Agent):
    """A Bush-Mosteller learner that only a success moves. Evoke's is moved by a failure too."""

    def update_strategies_bush_mosteller(self, cue, choice, payoff, rate):
        super().update_strategies_bush_mosteller(cue, choice, payoff, rate * payoff)


def drawn(figure, **settings):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return figure(**settings)


def urns(count):
    return np.ones((count, 2, 2))


def after(players, plays, statistic):
    players.run(plays, calculate_stats="end")
    return players.statistics[statistic][-1]


def share(part, runs):
    return share_of(np.arange(runs) < round(part * runs))


def gaps():
    figure = drawn(book.Skyrms2010_1_1)
    shares = shares_at(np.stack([figure.X, figure.Y], axis=-1)).reshape(-1, 8)
    step = (Replicator(make_game()).generation(shares) - shares).reshape(-1, 2, 4)[..., SAME]
    yield "1.1", step - np.column_stack([figure.U.ravel(), figure.V.ravel()])

    start = np.array([0.1, 0.2, 0.3, 0.4])
    theirs = drawn(book.Skyrms2010_1_2).evo.replicator_odeint(start, np.linspace(0, 20, 501))
    yield "1.2", flows.one_population(start, 20) - theirs

    evolution, times = drawn(book.Skyrms2010_4_1).evo, np.linspace(0, cycles.DURATION, 1001)
    theirs = [evolution.replicator_odeint(np.array(start), times) for start in cycles.STARTS]
    yield "4.1", np.subtract([cycles.rock_scissors_paper(s) for s in cycles.STARTS], theirs)

    figure = drawn(book.Skyrms2010_5_2)
    yield "5.2", np.subtract([assortment.threshold(chance) for chance in figure.x], figure.y)


def pair(runs=500):
    game = drawn(book.Skyrms2010_3_3, iterations=1).evo.game
    pairs = [evolve.MatchingSR(game, *urns(2)) for _ in range(runs)]
    yield "3.3", mean_of([after(each, 100, "mut_info_states_signals") for each in pairs])
    yield "8.1", mean_of([each.statistics["avg_prob_success"][-1] for each in pairs])


def chain(runs=300):
    game = drawn(book.Skyrms2010_3_4, iterations=2).evo.game
    for name, agent in {"3.4": evolve.Agent, "3.4 mended": ByWhatItHeard}.items():
        chains = [evolve.MatchingSIR(game, *urns(3)) for _ in range(runs)]
        for each in chains:
            each.intermediary = agent(each.intermediary.strategies)
        yield name, mean_of([after(each, 1000, "prob_success") for each in chains])


def initial_weights(runs=200):
    figure = drawn(book.Skyrms2010_8_2, trials=runs)
    for weight, part in zip(figure.initial_weights, figure.probability_of_pooling, strict=True):
        yield f"8.2 at {weight:g}", share(part, runs)


def bush_mosteller(runs=200):
    figure = drawn(book.Skyrms2010_8_3, trials=runs)
    for rate, part in zip(figure.learning_params, figure.prob_of_signalling, strict=True):
        yield f"8.3 at {rate:g}", share(part, runs)


def bush_mosteller_mended(runs=300):
    """By our test of signaling, since hardly a run passes Evoke's."""
    game = games.Chance(np.array([0.9, 0.1]), np.eye(2), np.eye(2), 2)
    for rate in pooling.RATES:
        pairs = [evolve.BushMostellerSR(game, *urns(2) / 2, rate) for _ in range(runs)]
        for each in pairs:
            each.sender, each.receiver = map(ByItsPayoff, urns(2) / 2)
        success = np.array([after(each, 300, "avg_prob_success") for each in pairs])
        yield f"8.3 mended at {rate:g}", share_of(success >= 0.95)


def invention(runs=150):
    counts = drawn(book.Skyrms2010_10_5, trials=runs).signal_frequencies
    yield "10.5", mean_of(np.repeat(list(counts), list(counts.values())))


EXPERIMENTS = pair, chain, initial_weights, bush_mosteller, bush_mosteller_mended, invention

if __name__ == "__main__":
    matplotlib.use("agg")
    for name, differences in gaps():
        print(f"Figure {name}: the greatest gap is {abs(differences).max():.2g}")
    for experiment in EXPERIMENTS:
        np.random.seed(0)  # noqa: NPY002 (Evoke draws from numpy's global generator)
        for name, (value, low, high, runs) in experiment():
            print(
                f'    "{name}": Estimate({value:.4g}, {low:.4g}, {high:.4g}, {runs}),', flush=True
            )
