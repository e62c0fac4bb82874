"""Games of conflicting interests on the page, in the widgets and in figures."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from signaling_games import LewisModel, NetworkModel
from signaling_games.games.expectations import evaluate
from signaling_games.games.named import NAMED_GAMES
from signaling_games.games.setup import make_game
from signaling_games.viz.animation import animate
from signaling_games.viz.page.exports import figure_of
from signaling_games.viz.page.verdicts import verdict
from signaling_games.viz.run_figures import plot_reward_and_regret
from signaling_games.viz.widgets.panel import Panel
from tests.viz.fake_browser import Browser, state_of
from tests.viz.test_page_truth import story_of, texts_of

pytestmark = pytest.mark.usefixtures("uncompiled")
HANDICAP = "?view=pair&seed=1&game=handicap"
TITLES = ["Deception", "Sender's payoff", "Receiver's payoff"]


def refusal(browser, **change):
    ((name, value),) = change.items()
    browser.send("change", name=name, value=value)
    assert browser["error"]["at"] == name
    return browser["error"]


def test_a_named_game_has_its_own_controls_and_names():
    browser = Browser(HANDICAP)
    main = [control["name"] for control in browser["controls"][0]["controls"]]
    assert main == ["rule", "game", "high_share", "cost_high", "cost_low", "seed"]
    assert not {"cost", "payoff", "bias"} & browser.controls.keys()
    assert {0.4, 0.9} <= set(browser.controls["high_share"]["stops"])
    assert [column["labels"] for column in browser["scene"]["columns"]] == [
        ["high", "low"],
        ["signal", "silence"],
        ["accept", "reject"],
    ]
    assert dict(browser["scene"]["facts"])["Cost of signal"] == "high: 0.1, low: 0.5"
    assert [chart["title"] for chart in browser["charts"]] == [*TITLES, "Information"]


def test_settings_wait_while_another_game_is_on():
    browser = Browser(
        "?view=pair&seed=1&n_states=3&state_probs=zipf&sender_payoff=0,1,0;1,0,0;0,0,1"
    )
    own = browser.values
    handicap = browser.change(game="handicap", cost_low=1.5).values
    assert browser.model.game.prior.tolist() == [0.4, 0.6]
    game = browser.change(game="cheap_talk").model.game
    assert (game.n_states, game.equal_states, game.costly) == (3, True, False)
    browser = browser.after_a_restart()
    assert browser.change(game="handicap").values == handicap
    assert browser.change(game="").values == own


@pytest.mark.parametrize("view", ["view=pair", "n_agents=6&rule=roth_erev"])
@pytest.mark.parametrize("game", NAMED_GAMES)
def test_a_copy_of_a_named_game_plays_the_same_run(view, game):
    browser = Browser(f"?{view}&seed=1&game={game}").step(5)
    named = browser.model
    copy = browser.change(game="copy").step(5).model
    assert (copy.setup.named, browser.values["game"]) == (None, "")
    for theirs, ours in zip(named.tables, copy.tables, strict=True):
        assert ours.memory == pytest.approx(theirs.memory)


def test_an_edit_of_a_named_game_asks_before_it_replaces_earlier_tables():
    browser = Browser(HANDICAP).change(sender_payoff="1, 0; 1, 0.5")
    game = browser.model.game
    assert game.sender_payoff.tolist() == [[1, 0], [1, 0.5]]
    assert game.cost.tolist() == [[0.1, 0], [0.5, 0]]
    error = refusal(browser.change(game="opposed"), receiver_payoff="1, 0; 0, 0.5")
    assert "Sender's payoff, Receiver's payoff, State odds, Cost" in error["text"]
    assert browser.values["game"] == "opposed"
    browser.send("remedy")
    assert (browser.values["receiver_payoff"], browser.values["cost"]) == ("1, 0; 0, 0.5", "0")
    refusal(browser, game="plain")
    browser.send("remedy")
    assert browser["address"] == "?view=pair&seed=1"


@pytest.mark.parametrize("cell", ["x", "0,5", "1e999"])
@pytest.mark.parametrize("query", [HANDICAP, "?view=pair&seed=1"])
def test_a_bad_cell_is_refused_and_the_run_stays(query, cell):
    browser = Browser(query).step(2)
    before = browser["address"], state_of(browser.model)
    error = refusal(browser, sender_payoff=f"1, 0; 1, {cell}")
    assert "Sender's payoff must have one number for each state and act" in error["text"]
    assert (browser["address"], state_of(browser.model)) == before


@pytest.mark.parametrize(
    ("query", "change", "remedy"),
    [
        ("view=pair", {"sender_payoff": "1, -1; 1, 0"}, "with Rescale rewards on"),
        ("view=pair&game=handicap", {"rescale_rewards": False}, "with Rule at ARP"),
        ("n_agents=6", {"game": "handicap"}, "with Rule at Roth-Erev"),
        ("view=compare&rules=ucb,innovative", {"game": "deception"}, "without Innovative"),
    ],
)
def test_a_rule_that_cant_take_the_rewards_comes_with_a_way_through(query, change, remedy):
    browser = Browser(f"?{query}")
    error = refusal(browser, **change)
    assert error["remedy"] == f"Do it, {remedy}"
    assert "_" not in error["text"] and "True" not in error["text"]
    browser.send("remedy")
    assert change.items() <= browser.values.items()


@pytest.mark.parametrize("sends", [[1, 1], [1, 0.5]])
def test_the_low_types_signal_deceives_only_if_it_was_news_before_the_play(sends):
    browser, told = Browser(HANDICAP), 0
    for _ in range(25):
        browser.model.sender_side.memory[0, 0] = [[chance, 1 - chance] for chance in sends]
        browser.model.receiver_side.memory[0, 0] = np.eye(2)
        play = browser.step()["picture"]["play"]
        is_lie = play["path"] == [1, 0, 0]
        assert play["deceptive"] == (is_lie and sends[1] < 1)
        state, _, _, earnings, learning = story_of(browser)
        assert ("Deceptive" in earnings) == play["deceptive"]
        if is_lie:
            assert (
                "state low" in state and "receiver earns 0, and the sender 0.5, after" in earnings
            )
            assert "0.667 for the sender and 0 for the receiver" in learning  # 1 of 1.5
            told += 1
    assert told


def test_among_several_senders_each_role_learns_from_its_own_reward():
    browser = Browser("?view=pair&seed=1&game=opposed&n_senders=2")
    for _ in range(6):
        *_, earnings, learning = story_of(browser.step())
        sender_won = "the sender 1" in earnings
        assert ("Sender 1's" in learning, "Receiver 1's" in learning) == (
            sender_won,
            not sender_won,
        )


@pytest.mark.parametrize(
    ("cost_low", "profile", "name", "words"),
    [
        (1.5, "honest", "Separating", "0% of plays deceive"),
        (0.5, "hybrid", "Partial pooling", "20% of plays deceive"),  # .6 x 2/3 x .5
        (0.5, "pooling", "Total pooling", "0.00 bits"),
        (0.25, "honest", "Not in equilibrium", "sender would gain 0.45"),  # .6 x (1 - .25)
    ],
)
def test_the_verdict_on_the_handicap_games_profiles(cost_low, profile, name, words):
    profiles = NAMED_GAMES["handicap"](cost_low=1.5 if profile == "honest" else 0.5).equilibria()
    said = verdict(evaluate(make_game("handicap", cost_low=cost_low), *profiles[profile]))
    assert said["verdict"] == name
    assert words in said["explanation"]


def test_a_society_is_coloured_by_the_deception_in_what_each_agent_sends():
    browser = Browser("?n_agents=6&seed=1&game=deception&rule=roth_erev&n_messages=3&mirror=true")
    assert dict(browser["idle_settings"]) == {"Mirror": "true"}
    model = browser.model
    model.sender_side.memory[:, 0] = np.eye(3)[[2, 1, 1]]
    model.sender_side.memory[4, 0] = np.eye(3)[[0, 0, 1]]
    model.receiver_side.memory[:, 0] = np.eye(3)[[2, 1, 0]]
    picture = browser.send()["picture"]
    labels = [picture["groups"][group]["label"] for group in picture["group_of"]]
    assert labels == [*["under 5%"] * 4, "50% or more", "under 5%"]
    assert browser.change(game="")["picture"]["colouring"] == "region"
    assert "deception" not in browser["scene"]["colourings"]


@pytest.mark.parametrize("text", ["signal silence", "A B"])
def test_a_convention_is_given_in_the_games_words_or_in_letters(text):
    browser = Browser("?n_agents=6&game=handicap&rule=roth_erev").change(first_convention=text)
    browser.send("colour", by="region")
    assert browser["picture"]["groups"][0]["lexicon"] == "high→signal low→silence"


def test_a_race_under_conflict_has_the_figures_of_its_script(capsys):
    query = "?view=compare&rules=roth_erev&runs=3&seed=1&game=handicap#round=50"
    browser = Browser(query).ready()
    browser.rerun()
    printed = [float(part.split()[-1]) for part in capsys.readouterr().out.split(" - ")[1:]]
    assert [chart["title"] for chart in browser["charts"]] == TITLES
    charted = [browser.rows[-1][chart["series"][0]["key"]] for chart in browser["charts"]]
    assert charted == pytest.approx(printed)
    lies, senders, receivers = printed
    cells = [f"{lies:.0%}", f"{senders:.2f}", f"{receivers:.2f}"]
    assert browser["picture"]["rules"][0]["cells"] == cells
    assert " | ".join(cells) in texts_of(figure_of(browser.tab.state))


def test_the_portrait_is_shown_only_where_pooling_strategies_dont_decide():
    def field(game):
        return Browser(f"?view=compare&rules=roth_erev&runs=2&{game}")["scene"]["field"]

    assert field("game=handicap") is field("sender_payoff=1,0;1,0") is None
    x, y, dx, dy = np.transpose(field("game=opposed"))
    inside = (abs(x - 0.5) < 0.49) & (abs(y - 0.5) < 0.49)
    assert (np.sign(dx) == np.sign(0.5 - y))[inside].all()  # senders flee what is understood
    assert (np.sign(dy) == np.sign(x - 0.5))[inside].all()


def test_the_files_of_a_pair_have_both_payoffs_and_the_games_words():
    browser = Browser(HANDICAP).step(5)
    table = pd.read_csv(io.BytesIO(browser.download("csv")))
    assert list(table)[1:4] == TITLES
    assert table[TITLES].iloc[0].tolist() == pytest.approx([0, 0.5 - 0.17, 0.5])
    texts = texts_of(figure_of(browser.tab.state))
    for text in "Game: Handicap", "silence", "accept", "Sender's payoffs (1, 0 / 1, 0)", *TITLES:
        assert text in texts


@pytest.mark.slow
@pytest.mark.parametrize("society", [False, True])
def test_a_widget_and_a_film_show_a_conflict(society, tmp_path):
    kind, own = (NetworkModel, {"n_agents": 6}) if society else (LewisModel, {})
    model = kind(game="sir_philip_sidney", rule="roth_erev", seed=1, **own)
    animate(model, tmp_path / "film.gif", 4, frames=2, progress=False)
    panel = Panel(model)
    curves = json.loads(panel.curves)
    assert [chart["title"] for chart in curves["charts"]][:3] == TITLES
    assert curves["rows"][-1]["deception"] == model.measures()["deception"]
    assert "needy" in panel.scene
    with pytest.raises(ValueError, match="unknown measure 'regret'"):
        Panel(model, measures="regret")


def test_the_figure_of_regret_says_why_it_has_none():
    table = pd.DataFrame([LewisModel(game="opposed").measures()])
    with pytest.raises(ValueError, match="conflicting interests"):
        plot_reward_and_regret(table)
