"""Large societies, which play in blocks. Here a block is made small, and so is the society."""

import threading

import numpy as np
import pytest

from signaling_games import NetworkAgent, NetworkModel, load, parallel_map
from signaling_games.engine import blocks

pytestmark = pytest.mark.slow
SOCIETY = {"n_agents": 50, "seed": 1}


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 12)


def outcome(model, *rounds):
    for some in rounds:
        model.play(some)
    urns = [side.memory.tolist() for side in model.tables]
    return urns, model.score.tolist(), model.rng.random()


def test_only_a_society_of_over_5000_has_blocks():
    assert blocks.blocks_of(5000) == []
    assert blocks.blocks_of(5001) == [range(5000), range(5000, 5001)]


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"partners": "learned", "mirror": True, "committed": 0.1, "turnover": 0.02},
        {"n_slots": 2, "n_messages": 2, "noise": 0.1, "imitation": "best"},
    ],
    ids=str,
)
def test_a_run_is_the_same_on_any_threads_and_in_both_engines(small_blocks, keywords):
    expected = outcome(NetworkModel(engine="agents", **SOCIETY, **keywords), 40)
    for threads in 1, 2, 7:
        model = NetworkModel(engine="fast", threads=threads, **SOCIETY, **keywords)
        assert outcome(model, 1, 9, 30) == expected


def test_a_run_goes_on_alike_after_a_stop_within_a_round_and_after_saving(small_blocks, tmp_path):
    model = NetworkModel(threads=2, **SOCIETY)
    model.play(9)
    model.play_until("receive")
    model.play(1)
    model.save(tmp_path / "model.npz")
    assert outcome(load(tmp_path / "model.npz", threads=3), 10) == outcome(
        NetworkModel(**SOCIETY), 20
    )


def test_each_block_draws_from_a_stream_of_its_own(small_blocks):
    drawn = {}

    class Drawing(NetworkAgent):
        def send(self):
            drawn[self.model.round, self.index] = self.model.rng, self.model.rng.random()
            super().send()

    model = NetworkModel(agent_class=Drawing, **SOCIETY)
    models_own = model.rng
    model.play(2)
    streams = [drawn[0, agent][0] for agent in (0, 11, 12)]
    assert streams[0] is streams[1] is not streams[2]
    assert model.rng is models_own and models_own not in streams
    assert len({number for _, number in drawn.values()}) == 2 * 50


def test_blocks_choose_fairly():
    """In the first round each of the 9 messages is as likely as any other, in every block."""
    model = NetworkModel(network="ring", n_agents=15_000, threads=2, seed=1)
    model.play(1)
    by_block = model.sender_turns.choice.reshape(3, -1)
    for choices in by_block:
        assert abs(np.bincount(choices) / len(choices) - 1 / 9).max() < 0.013  # 4 deviations
    assert (by_block[0] == by_block[1]).mean() == pytest.approx(1 / 9, abs=0.013)


def test_a_worker_keeps_to_one_thread():
    assert parallel_map(lambda _: blocks.usual_threads(), [0, 1], workers=2) == [1, 1]
    found = []
    thread = threading.Thread(target=lambda: found.append(blocks.usual_threads()))
    thread.start()
    thread.join()
    assert found == [1]
