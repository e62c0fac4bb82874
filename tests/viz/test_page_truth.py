"""What the page says of a run: verdicts, the story of a step, sentences, and downloads."""

import io
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

from signaling_games import RULES, LewisModel
from signaling_games.learning_rules import Innovative
from signaling_games.learning_rules.urns import any_of, draw
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.exports import figure_of
from signaling_games.viz.page.verdicts import verdict
from tests.viz.fake_browser import SMALL, Browser


def story_of(browser):
    return [text for _, text in browser["picture"]["play"]["story"]]


def test_a_verdict_fits_the_success_on_the_way(uncompiled):
    seen = set()
    for seed in range(12):
        model = LewisModel(seed=seed)
        for rounds in [0, *[1] * 20, *[20] * 15]:
            model.play(rounds)
            expected = model.expectations()
            said = verdict(expected)
            seen.add(said["verdict"])
            assert f"{expected.success:.0%} success, against 50%" in said["explanation"]
            if said["verdict"] in ("No meaning yet", "Total pooling"):
                assert expected.success < 0.55
            assert said["verdict"] != "Separating" or expected.success > 0.8
    assert seen >= {"No meaning yet", "Still learning", "Separating"}


def test_one_message_for_all_states_is_total_pooling():
    browser = Browser("?view=pair&rule=inventing&n_states=3&seed=1&black_weight=0.01")
    assert browser["picture"]["verdict"] == "No meaning yet"
    picture = browser.play_to(300)["picture"]
    assert np.min(picture["sends"], axis=0).max() > 0.95
    assert picture["verdict"] == "Total pooling"


def test_a_guess_from_the_context_is_not_called_blind():
    explanation = Browser("?view=pair&contexts=2")["picture"]["explanation"]
    assert "100% for a guess from the context alone" in explanation


def test_the_verdict_names_the_state_that_is_lost():
    browser = Browser("?view=pair&n_states=3")
    browser.model.sender_side.memory[0, 0] = [[1, 0, 0], [0, 1, 0], [0, 1, 0]]
    browser.model.receiver_side.memory[0, 0] = np.eye(3)
    picture = browser.send()["picture"]
    assert picture["verdict"] == "Partial pooling"
    assert "state 3 is often missed" in picture["explanation"]


@pytest.mark.parametrize("rule", RULES)
def test_a_step_tells_the_change_of_the_chosen_option_under_every_rule(rule, uncompiled):
    browser, told = Browser(f"?view=pair&seed=1&n_states=3&rule={rule}"), 0
    for _ in range(12):
        before = browser.model.sender_side.memory[0].copy()
        *_, learning = story_of(browser.step())
        after = browser.model.sender_side.memory[0]
        state, message, _ = browser["picture"]["play"]["path"]
        sentence = re.search(r"The sender's (.) in urn (.): (.*?)(;|\.( |$))", learning)
        assert bool(sentence) != np.array_equal(before, after)
        if sentence:
            assert (sentence[1], sentence[2]) == ("ABC"[message], str(state + 1))
            changes = np.array(re.findall(r"(\S+) → ([^\s,]+)", sentence[3]), float).reshape(-1, 2)
            real = np.column_stack([before[:, state, message], after[:, state, message]])
            real = real[: browser.model.rule.urn_layers()]
            real = real[real[:, 0] != real[:, 1]]
            assert (changes[:, 0] != changes[:, 1]).all()
            assert np.diff(changes) == pytest.approx(np.diff(real), abs=0.06)
            told += len(changes)
    assert told


@pytest.mark.parametrize(
    ("rule", "terms"),
    [
        ("roth_erev", ["draws", "balls 1 → 2"]),
        ("roth_erev&n_slots=2", ["from urn 1 of slot 2", "in urn 1 of slot 2: balls"]),
        ("arp", ["reference point", "its rivals"]),
        ("eight_rooks", ["entries of other urns fall"]),
        ("bush_mosteller", ["chance 0.5 → 0.55"]),
        ("epsilon_greedy&epsilon=0.9", ["explores", "value", "tries 0 → 1"]),
        ("ucb", ["highest index", "tries"]),
        ("thompson", ["samples its beliefs", "successes 0 → 1", "failures 0 → 1"]),
        ("inventing", ["draws a black ball"]),
    ],
)
def test_a_step_speaks_in_the_rules_own_terms(rule, terms, uncompiled):
    browser = Browser(f"?view=pair&seed=1&rule={rule}")
    stories = " ".join(" ".join(story_of(browser.step())) for _ in range(15))
    for term in terms:
        assert term in stories


BALLS = []


@dataclass(frozen=True)
class Watched(Innovative):
    def choose(self, memory, cue, rng):
        n_options = memory.shape[2] - self.black_balls
        ball = draw(memory[0, cue], rng)
        BALLS.append((id(rng), ball == n_options))
        return ball if ball < n_options else any_of(n_options, rng)

    def policy(self, memory):
        return Innovative.policy(self, memory)


@pytest.mark.parametrize("slots", [1, 2])
def test_a_black_ball_is_told_just_when_one_is_drawn(slots, uncompiled):
    query = f"?view=pair&seed=1&rule=watched&urn_size=6&n_slots={slots}"
    browser, seen = Browser(query, catalogue=Catalogue([Watched])), set()
    for _ in range(25):
        BALLS.clear()
        told = [draw["option"] == "black" for draw in browser.step()["picture"]["play"]["sender"]]
        assert told == [black for rng, black in BALLS if rng == id(browser.model.rng)][:slots]
        seen |= set(told)
    assert seen == {True, False}


def test_with_several_senders_every_new_ball_comes_from_a_play_that_is_told():
    browser = Browser("?view=pair&seed=1&n_senders=3")
    for _ in range(8):
        before = browser.model.receiver_side.memory.sum()
        *_, reward, learning = story_of(browser.step())
        assert ("→" in learning) == ("earn 1" in reward)
        gained = ("earn 1" in reward) + learning.count("for 1")
        assert browser.model.receiver_side.memory.sum() - before == gained


def test_without_a_known_best_the_payoff_is_charted_in_place_of_regret():
    browser = Browser("?view=pair&n_states=8&noise=0.1")
    chart = browser["charts"][-1]
    assert "no regret" in chart["note"]
    assert browser.rows[-1][chart["series"][0]["key"]] == pytest.approx(1 / 8)


def test_unseen_meanings_of_a_holistic_language_are_guesses():
    browser = Browser("?view=language&seed=1&holistic=true#round=3000").ready()
    sentences = browser["picture"]["sentences"]
    assert {(s["unseen"], s["words"] == ["?"]) for s in sentences} == {(True, True), (False, False)}


def test_each_order_urn_is_shown():
    browser = Browser("?view=language&seed=1&depth=2&order_urns=2#round=2000").ready()
    urns = browser["picture"]["orders"]
    favourites = [max(urn["bars"], key=lambda bar: bar[1])[0] for urn in urns]
    deep = next(s for s in browser["picture"]["sentences"] if len(s["roles"]) == 6)
    assert "".join(favourites) == "".join(deep["roles"])


def test_the_script_follows_the_round_and_prints_the_screens_numbers_by_their_names(capsys):
    browser = Browser("?view=pair&seed=1").play_to(20).play_to(60)
    assert browser.rerun()["model"].round == browser["round"]
    printed = dict(line.split() for line in capsys.readouterr().out.splitlines())
    table = pd.read_csv(io.BytesIO(browser.download("csv")))
    assert list(table)[:2] == ["Round", "Success"]
    assert "success" not in table
    for chart in browser["charts"]:
        shown = pytest.approx(browser.rows[-1][chart["series"][0]["key"]])
        assert float(printed[chart["title"]]) == shown
        assert table[chart["title"]].iloc[-1] == shown


def texts_of(figure):
    return " | ".join(text.get_text() for text in figure.findobj(lambda a: hasattr(a, "get_text")))


@pytest.mark.slow
@pytest.mark.parametrize(
    "query", [SMALL, "?view=pair", "?view=compare&rules=roth_erev&runs=4", "?view=language"]
)
def test_downloads(query):
    browser = Browser(query).play_to(10)
    table = pd.read_csv(io.BytesIO(browser.download("csv")))
    assert list(table["Round"]) == [row["round"] for row in browser.rows]
    assert f"Round {browser['round']}".encode() in browser.download("svg")
    assert browser.download("py").decode() == browser["script"]


def test_the_figure_of_a_pair_has_its_urns_its_rule_and_its_marks():
    browser = Browser("?view=pair&seed=1").step(9).change(learning_rate=2).step(5)
    figure = figure_of(browser.tab.state)
    fullest = max(browser["picture"]["sender"]["urns"][0]["weights"])
    for text in "Rule: Roth-Erev", "Learning rate: 2", "Sender (balls)", f"\n{fullest:g} |":
        assert text in texts_of(figure)
    marks = [line for line in figure.axes[-1].lines if line.get_linestyle() == "--"]
    assert [line.get_xdata()[0] for line in marks] == [9]


def test_a_figure_has_the_screens_numbers_and_only_the_words_that_were_invented(uncompiled):
    browser = Browser("?lesson=inventing#round=30").ready()
    figure, row = figure_of(browser.tab.state), browser.rows[-1]
    success, words = (ax.get_title("right") for ax in figure.axes[3:5])
    assert (success, words) == (f"{row['expected_success']:.0%}", f"{row['lexicon_size']:.0f}")
    assert 0 < row["lexicon_size"] < 16
    assert len(figure.axes[1].lines) == row["lexicon_size"] * (3 + 3)


def test_the_figure_of_a_race_has_a_lane_and_the_standing_of_each_rule(uncompiled):
    query = "?view=compare&rules=roth_erev,forgetting,thompson&n_states=4&runs=5&seed=1#round=10"
    browser = Browser(query).ready()
    figure = figure_of(browser.tab.state)
    for lane, rule in enumerate(browser["picture"]["rules"]):
        dots = figure.axes[1].lines[lane]
        assert list(dots.get_xdata()) == rule["dots"]
        assert (abs(dots.get_ydata() - lane) < 0.5).all()
        race = browser.tab.run.models[lane]
        systems = sum(model.measures()["signaling_system"] for model in race)
        assert f"{rule['label']} | {np.mean(rule['dots']):.0%} | {systems} of 5" in texts_of(figure)
