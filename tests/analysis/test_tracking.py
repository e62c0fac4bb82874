"""The tracker and the detector, on histories that are written out by hand."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games import NetworkModel
from signaling_games.analysis.tracking import RegionTracker
from signaling_games.model.regions import label_regions

# A letter is an agent on a line. b differs from a in one message, c in two and d in three.
CONVENTIONS = {"a": (0, 1, 2), "b": (0, 1, 3), "c": (0, 4, 3), "d": (5, 6, 7), ".": (-1, -1, -1)}


def line(length):
    return np.column_stack([np.arange(length - 1), np.arange(1, length)])


def show(tracker, round, agents, links=None):
    links = line(len(agents)) if links is None else links
    return tracker.update(round, [CONVENTIONS[agent] for agent in agents], links).tolist()


def identities(*history):
    tracker = RegionTracker()
    return [show(tracker, round, agents) for round, agents in enumerate(history)]


def events(history, every=100, **thresholds):
    """The acquisitions up to round 20,000, where each picture stands from its round on."""
    tracker = RegionTracker(**thresholds)
    for round in range(0, 20_001, every):
        show(tracker, round, history[max(start for start in history if start <= round)])
    return tracker.acquisitions


def test_a_region_keeps_its_identity_when_it_is_overtaken_in_size():
    assert identities("aaabb", "aabbb") == [[0, 0, 0, 1, 1], [0, 0, 1, 1, 1]]


def test_the_larger_part_of_a_split_keeps_the_identity():
    assert identities("aaaaaa", "aa.aaa")[1] == [1, 1, -1, 0, 0, 0]


def test_a_merge_keeps_the_identity_of_the_larger_part():
    first, merged = identities("aabaaa", "aaaaaa")
    assert merged == [first[5]] * 6


def test_flicker_uses_up_no_identities():
    seen = identities(*["aa.aaa", "aaaaaa", "aabaaa"] * 5)
    assert seen[3:] == seen[:3] * 4


def test_a_region_outlives_a_moment_without_learners():
    assert identities("aabb", "..bb", "aabb")[2] == [0, 0, 1, 1]


def test_the_same_agents_with_another_convention_are_another_region():
    assert identities("aaa", "bbb", "...") == [[0] * 3, [1] * 3, [-1] * 3]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.text("aab.", min_size=8, max_size=8), min_size=1, max_size=12))
def test_identities_name_the_regions_and_never_change_convention(history):
    spoken = {}
    for agents, names in zip(history, identities(*history), strict=True):
        labels = label_regions(np.array([CONVENTIONS[agent] for agent in agents]), line(8))
        assert len(set(zip(labels, names, strict=True))) == len(set(labels)) == len(set(names))
        assert all(spoken.setdefault(n, a) == a for n, a in zip(names, agents, strict=True))


def test_history_spans_the_run_in_bounded_memory():
    tracker = RegionTracker(max_samples=20, max_regions=2, max_events=3, hold=10, window=10)
    rounds, memory = np.random.default_rng(0).integers(1, 20, 3000).cumsum().tolist(), []
    for round in rounds:
        show(tracker, round, ["aaaaaaabbd", "aabbbbbbbd"][round // 100 % 2])
        assert len(tracker.history) <= 20
        if round in (rounds[999], rounds[-1]):
            memory.append(len(pickle.dumps(tracker)))
    kept = [sample.round for sample in tracker.history]
    assert (kept[0], kept[-1]) == (rounds[0], rounds[-1])
    assert np.diff(kept).max() < rounds[-1] / 8
    assert tracker.sizes()["size"].tolist() == [7, 2] * len(kept)
    assert len(tracker.acquisitions) == 3 and tracker.detector.total > 200
    assert memory[1] < 1.5 * memory[0]


def test_an_acquisition_names_its_three_parties():
    (event,) = events({0: "aaabbbbbbbbd", 6000: "aaaaaabbbbbd", 6700: "aaaaaaaaabbd"})
    assert (event.round, event.end, event.difference) == (6000, 6700, 1)
    assert (event.occupier.members, event.occupier.convention) == ({0, 1, 2}, (0, 1, 2))
    assert (event.retreater.members, event.retreater.convention) == ({*range(3, 11)}, (0, 1, 3))
    assert (event.territory.members, event.territory.convention) == ({*range(3, 9)}, (0, 1, 2))


@pytest.mark.parametrize(("other", "difference"), [("b", 1), ("c", 2), ("d", 3)])
def test_a_whole_region_can_be_taken_whatever_the_difference(other, difference):
    (event,) = events({0: "aa" + other * 5, 6000: "a" * 7})
    assert event.difference == difference
    assert event.territory.members == event.retreater.members


NO_ACQUISITION = {
    "flicker at a border": {
        r: ["aabbbbbb", "aaaaaaab"][r // 500 % 2] for r in range(0, 20_000, 500)
    },
    "a split": {0: "aaaaaaaaaaaab", 6000: "aaaaaa.aaaaab", 9000: "aaaaaabaaaaab"},
    "a merge": {0: "aaaaaabaaaaaa", 6000: "aaaaaaaaaaaaa"},
    "a new convention": {0: "aaaaaaaa", 6000: "aabbbbbb"},
    "a new convention that spreads at once": {0: "a" * 8, 6000: "aaaaaaab", 6300: "aabbbbbb"},
    "a distant region's convention": {0: "adbbbbb", 6000: "adaaaaa"},
    "first conventions": {0: "aa......", 6000: "aaaaaaaa"},
    "scattered agents": {0: "abbbabbba", 6000: "aaaaaaaaa"},
    "a slow creep": {6000 * (n > 0) + 900 * n: "a" * (n + 1) + "b" * (9 - n) for n in range(9)},
    "one glimpse": {0: "aabbbbbb", 6000: "aaaaaaaa", 6100: "aa......"},
}


@pytest.mark.parametrize("name", NO_ACQUISITION)
def test_what_is_no_acquisition(name):
    assert events(NO_ACQUISITION[name]) == []


def test_flicker_neither_hides_an_acquisition_nor_breaks_up_a_force():
    (event,) = events(
        {0: "aaabbbbb", 5900: "a.abbbbb", 6000: "a.aaaaaa", 6500: "aaaaa.aa", 6600: "a" * 8}
    )
    assert (event.round, len(event.occupier), len(event.territory)) == (6000, 3, 5)


def test_land_that_is_won_back_makes_a_second_event():
    won, back = events({0: "aabbbbbbb", 6000: "aaaaaaabb", 7500: "aabbbbbbb"})
    assert (won.round, back.round) == (6000, 7500)
    assert (len(back.occupier), len(back.retreater)) == (2, 7)


def test_two_fronts_at_once_are_judged_against_the_same_past():
    found = events({0: "a" + "b" * 12 + "c", 6000: "aaaaaabbcccccc"})
    assert [(len(event.retreater), len(event.territory)) for event in found] == [(12, 5)] * 2


@pytest.mark.parametrize(
    ("threshold", "passes", "stops"),
    [("min_agents", 5, 6), ("window", 800, 700), ("hold", 1100, 1200), ("burn_in", 6000, 6100)],
)
def test_each_threshold_is_sharp(threshold, passes, stops):
    history = {0: "abbbbbb", 6000: "aaabbbb", 6800: "aaaaaab", 8000: "ddddddd"}
    assert len(events(history, **{threshold: passes})) == 1
    assert events(history, **{threshold: stops}) == []


@pytest.mark.parametrize("every", [37, 1000, 5000])
def test_the_pace_of_looking_changes_only_the_date(every):
    (event,) = events({0: "aabbbbbb", 6000: "aaaaaaab"}, every)
    assert len(event.territory) == 5 and 6000 <= event.round < 6000 + every


def test_an_event_is_judged_on_the_links_of_its_time():
    tracker = RegionTracker()
    for round in range(0, 10_000, 100):
        links = line(8) if round < 6500 else []
        names = show(tracker, round, "aabbbbbb" if round < 6000 else "aaaaaaab", links)
    (event,) = tracker.acquisitions
    assert event.graph.number_of_edges() == 7
    assert len(set(names)) == 8


def test_it_follows_a_model_with_named_nodes_and_leaves_it_alone():
    model = NetworkModel(network="florentine_families", engine="agents", seed=1)
    tracker = RegionTracker(hold=0, window=0, burn_in=0, min_agents=2)
    model.set_convention(model.nodes, (0, 1, 2))
    model.set_convention(["Salviati", "Pazzi"], (0, 1, 3))
    stream = str(model.rng.bit_generator.state)
    assert sorted(np.bincount(tracker.observe(model))) == [2, 13]
    model.set_convention(model.nodes, (0, 1, 2))
    assert set(tracker.observe(model)) == {0}
    assert tracker.acquisitions[0].territory.members == {"Salviati", "Pazzi"}
    model.isolate("Pazzi")
    assert np.flatnonzero(tracker.observe(model)).tolist() == [model.index_of("Pazzi")]
    assert str(model.rng.bit_generator.state) == stream


def test_bad_use_is_refused():
    tracker = RegionTracker()
    show(tracker, 10, "aab")
    for round, agents in (5, "aab"), (20, "aabb"):
        with pytest.raises(ValueError, match="one run forwards"):
            show(tracker, round, agents)
    with pytest.raises(ValueError, match="did you mean window"):
        RegionTracker(windows=5)
    with pytest.raises(ValueError, match="min_agents must be"):
        RegionTracker(min_agents=0)
