from signaling_games import NetworkModel


def club(**keywords):
    """A small society that needs no compiling."""
    return NetworkModel(**{"network": "karate_club", "seed": 1, "engine": "agents"} | keywords)


def success_after(model, rounds):
    model.play(rounds)
    return model.measures()["expected_success"]


def assert_same(a, b):
    """The two models have the same urns, score and random numbers to come, to the bit."""
    assert a.arrays().keys() == b.arrays().keys()
    for name, array in a.arrays().items():
        if name != "score_before":
            assert array.tobytes() == b.arrays()[name].tobytes(), name
    assert a.rng.random() == b.rng.random()
