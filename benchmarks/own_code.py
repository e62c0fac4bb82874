"""The paper's model with a user's stage, or with agents who differ, against its plain speed.

python benchmarks/own_code.py
"""

import statistics
import time
import tracemalloc

import numpy as np

from signaling_games import NetworkModel

WARM_UP, ROUNDS, TURNS, SEEDS = 1_000, 2_000, 7, (1, 2, 3)


def leak(model):
    if model.round % 100 == 0:
        for side in model.tables:
            side.memory *= 0.99


def with_own_values(seed):
    model = NetworkModel(seed=seed)
    model.set_rule(model.nodes, urn_size=np.linspace(19, 21, model.n_agents))
    return model


def committed_to_their_own(seed):
    """With one cause for all the committed the society soon agrees, which is quick to play."""

    def commit(model):
        for agent in model.players[::10]:
            model.commit(agent, agent.convention or (0, 1, 2))

    return NetworkModel(seed=seed, events={WARM_UP - 100: commit})


def with_keywords(**keywords):
    return lambda seed: NetworkModel(seed=seed, **keywords)


# name -> (a maker of the model, the model to compare with, the least ratio that is wanted)
CASES = {
    "plain": (with_keywords(), None, None),
    "a stage that leaks": (
        with_keywords(stages=NetworkModel.stages.after("learn", leak)),
        "plain",
        0.8,
    ),
    "10% committed": (with_keywords(committed=0.1), "plain", 0.8),
    "10%, each to its own": (committed_to_their_own, "plain", 0.8),
    "a value for each agent": (with_own_values, "plain", 0.8),
    "bush_mosteller": (with_keywords(rule="bush_mosteller"), None, None),
    "half bush_mosteller": (with_keywords(second_rule="bush_mosteller"), "bush_mosteller", 0.7),
    "learned partners": (with_keywords(partners="learned"), "plain", None),
    "imitating the best": (with_keywords(imitation="best"), "plain", None),
}


def seconds_a_round():
    """The models take turns. Each figure is the mean over the seeds of the median turn."""
    models = {(name, seed): case[0](seed) for name, case in CASES.items() for seed in SEEDS}
    seconds = {key: [] for key in models}
    for model in models.values():
        model.play(WARM_UP, progress=False)
    for _ in range(TURNS):
        for key, model in models.items():
            rounds = ROUNDS // 20 if model.imitation else ROUNDS
            start = time.process_time()
            model.play(rounds, progress=False)
            seconds[key].append((time.process_time() - start) / rounds)
    return {
        name: statistics.mean(statistics.median(seconds[name, seed]) for seed in SEEDS)
        for name in CASES
    }


def bytes_a_link_for_partners(n_agents):
    model = NetworkModel(n_agents=n_agents, engine="agents", seed=1)
    tracemalloc.start()
    model.partners = "learned"
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / len(model.links)


def main():
    seconds = seconds_a_round()
    print(f"{'':26}{'rounds/s':>9}")
    for name, (_, other, least) in CASES.items():
        ratio = f"{seconds[other] / seconds[name]:6.2f} of {other}" if other else ""
        print(f"{name:26}{1 / seconds[name]:9,.0f}{ratio}", f"(target {least})" if least else "")
    for n_agents in 1_000, 10_000, 100_000:
        held = bytes_a_link_for_partners(n_agents)
        print(f"learned partners among {n_agents:,} agents: {held:.0f} bytes a link")


if __name__ == "__main__":
    main()
