"""A demonstration in Chromium: reloads, Back, a restart, the keyboard, lessons and uploads."""

import re

import pytest

from signaling_games.viz.page.lessons import LESSONS
from tests.viz.browser import harness
from tests.viz.fake_browser import FRIENDS, IN_CP1251

pytestmark = [pytest.mark.browser, pytest.mark.slow]

OWN_APP = """
import networkx as nx
from signaling_games.viz.page import Layout, page_with
from tests.viz.test_page_own_work import WinMore

Page = page_with(rules=[WinMore], networks={"Our class": nx.path_graph(["Ann", "Bo", "Cy"])})
"""


def upload(tab, file):
    tab.page.get_by_label("Upload a network file").set_input_files(file)
    return tab.page.get_by_role("dialog", name=file.name)


def open_lesson(tab, name):
    tab.press("Lessons")
    tab.page.get_by_role("dialog").get_by_text(LESSONS[name].title, exact=True).click()
    tab.page.wait_for_url(re.compile(f"lesson={name}"))


def on_screen(tab):
    """The round, the headline numbers, and the Python lines, which hold the whole log."""
    tab.settle()
    tab.press("Share")
    tab.settle()
    script = tab.page.inner_text(".sg-dialog pre")
    tab.escape()
    return tab.round, tab.page.locator(".sg-chart b").all_inner_texts(), script


def test_a_demonstration_outlives_a_reload_a_restart_and_the_day(context, visit, tmp_path):
    file = tmp_path / "friends.csv"
    file.write_text(FRIENDS)
    with harness.Server(tmp_path) as server:
        tab = harness.Visitor(context, server, "?view=pair&seed=1")
        page = tab.page
        tab.press("Step")
        tab.wait_until("round == 1")
        page.get_by_role("tab", name="Society").click()
        upload(tab, file).get_by_text("20 agents and 40 links").wait_for()
        tab.press("Use this network")
        page.get_by_text("of 20 have").wait_for()
        tab.play_to(100)
        tab.press("20% newborns")
        tab.type_in("Punishment", "2")
        tab.play_to(tab.round + 100)
        before = on_screen(tab)
        assert "model.replace" in before[2] and "punishment=2" in before[2]
        page.reload()
        assert on_screen(tab) == before
        assert not tab.faults

    with harness.Server(tmp_path, port=server.port):
        shown_before = page.locator(".sg").element_handle()
        page.wait_for_function("old => !old.isConnected", arg=shown_before)  # it comes back itself
        assert on_screen(tab) == before
        tab.press("Share")
        with page.expect_download() as download:
            tab.press("Save to a file")
        download.value.save_as(tmp_path / "talk.json")
        tab.escape()
        page.get_by_role("tab", name="Pair").click()
        tab.wait_until("round == 1")
        page.close()

    other = visit("?view=pair")
    other.press("Share")
    other.page.get_by_label("Open a saved file").set_input_files(tmp_path / "talk.json")
    other.page.get_by_text("of 20 have").wait_for()
    assert on_screen(other) == before


def test_back_and_forward_give_the_earlier_runs_and_space_only_plays(visit):
    tab = visit("?lesson=meaning")
    page, lesson = tab.page, LESSONS["pooling"]
    tab.press("Step")
    tab.wait_until("round == 1")
    open_lesson(tab, "portrait")
    open_lesson(tab, "pooling")
    assert lesson.answer not in page.inner_text(".sg-lesson")
    tab.press("Show the answer")
    assert lesson.answer in page.inner_text(".sg-lesson")

    page.get_by_role("button", name=lesson.variant.label).press("Enter")
    tab.wait_until("round > 50")
    page.keyboard.press("Space")
    tab.settle()
    reached = tab.round
    assert reached > 50 and "variant=true" in page.url
    page.get_by_role("button", name="Share").press("Enter")
    tab.escape()
    page.keyboard.press("Space")
    tab.wait_until(f"round > {reached}")
    tab.pause()
    reached = tab.round

    for name in "pooling", "portrait", "meaning":
        page.go_back()
        page.get_by_role("heading", name=LESSONS[name].question).wait_for()
        tab.settle()
    assert tab.round == 1
    page.evaluate("history.go(3)")
    tab.wait_until(f"round == {reached}")


def test_a_control_shows_the_running_value_and_a_refusal_offers_a_way_on(visit):
    tab = visit("?seed=1&network=lattice&n_agents=36&state_probs=.5,.3,.2")
    page = tab.page
    tab.press("Step")
    tab.wait_until("round == 1")
    slider = page.get_by_role("slider", name="Agents slider")
    box, share = slider.bounding_box(), slider.evaluate("e => e.value / e.max")
    thumb = box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2
    page.mouse.move(*thumb)
    page.mouse.down()
    page.mouse.move(thumb[0] + 80, thumb[1], steps=4)
    page.mouse.move(*thumb, steps=4)
    page.mouse.up()
    tab.settle()
    assert (page.get_by_role("textbox", name="Agents").input_value(), tab.round) == ("36", 1)

    tab.type_in("States", "2")
    tab.press("Do it, and reset State odds")
    page.wait_for_url(re.compile("n_states=2"))
    assert page.get_by_label("State odds").input_value() == "uniform"


def test_the_preview_asks_by_controls_and_keeps_the_run_until_it_is_accepted(visit, tmp_path):
    tab = visit("?seed=1&n_agents=40")
    page, file = tab.page, tmp_path / "class.csv"
    tab.play_to(10)
    file.write_bytes(IN_CP1251)
    dialog = upload(tab, file)
    dialog.get_by_label("Encoding").select_option(label="Cyrillic")
    dialog.get_by_label("The names found").get_by_text("Пётр").wait_for()
    tab.escape()
    assert "of 40" in page.inner_text(".sg-view-head") and tab.round >= 10

    dialog = upload(tab, file)
    dialog.get_by_label("Encoding").select_option(label="Cyrillic")
    dialog.get_by_label("The names found").get_by_text("Пётр").wait_for()
    tab.press("Use this network")
    page.get_by_text("of 3 have").wait_for()
    page.keyboard.press("Space")
    tab.wait_until("round > 0")


def test_the_previews_controls_show_what_is_read_while_the_visitor_changes_them(visit, tmp_path):
    tab, file = visit("?seed=1&n_agents=40"), tmp_path / "class.csv"
    file.write_text("Time,Name,Friend 1,Friend 2\n9:00,Ann,Bo,Cy\n9:01,Bo,Cy,\n9:02,Cy,Bo,")
    dialog = upload(tab, file)
    dialog.get_by_label("Friend 2", exact=True).uncheck()
    dialog.get_by_text("3 agents and 2 links").wait_for()
    weight = dialog.get_by_label("how strong").locator("option:checked")
    assert weight.inner_text() == "none"
    dialog.get_by_label("Friend 1", exact=True).uncheck()
    dialog.get_by_text("at least one column").wait_for()


def test_a_five_line_app_serves_its_owners_rule_and_graph(context, tmp_path):
    app = tmp_path / "my_app.py"
    app.write_text(OWN_APP)
    with harness.Server(tmp_path, harness.solara_run(app)) as server:
        tab = harness.Visitor(context, server)
        tab.page.get_by_text("of 3 have").wait_for()
        tab.play_to(20)
        assert "rule=WinMore" in on_screen(tab)[2]
        assert tab.page.get_by_role("textbox", name="Gain").first.input_value() == "0.5"
        tab.page.close()
    assert not tab.faults
    assert "Traceback" not in server.log.read_text()
