"""The page in Chromium, used as a visitor would. The `visit` fixture checks each tab for faults."""

import re

import pytest

from signaling_games import NetworkModel
from signaling_games.viz.page.lessons import LESSONS
from signaling_games.viz.society_figure import REGION_COLOURS

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PAINTED_COLOURS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const found = new Set();
    for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] === 255) found.add(data[at] * 65536 + data[at + 1] * 256 + data[at + 2]);
    }
    return [...found];
}"""

# One of the page's modules takes three seconds to load, as all of them do on a slow phone.
SLOW_MODULE = """
const PlainBlob = Blob, START = "// The conversation with the server";
const WAIT = "window.slowed = true; for (const end = Date.now() + 3000; Date.now() < end; );";
window.Blob = function (parts, options) {
    const isChosen = String(parts[0]).includes(START);
    return new PlainBlob(isChosen ? [parts[0].replace(START, WAIT + START)] : parts, options);
};"""


def region_colours(page):
    painted = page.locator("canvas[data-round]").evaluate(PAINTED_COLOURS)
    return {f"#{colour:06x}" for colour in painted} & set(REGION_COLOURS)


def test_play_paints_the_regions_of_the_same_run_as_in_python(visit):
    tab = visit("?seed=3")
    page = tab.page
    page.wait_for_selector("canvas[data-round='0']")
    assert not region_colours(page)
    for part in "canvas[data-round]", ".sg-legend", ".sg-charts", ".sg-transport":
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= 768

    tab.play_to(1500)
    page.wait_for_selector(f"canvas[data-round='{tab.round}']")
    assert len(region_colours(page)) >= 10
    model = NetworkModel(seed=3)
    model.play(tab.round)
    largest = model.regions()[0]
    assert page.locator(".sg-legend b").first.inner_text() == str(len(largest))
    success = page.locator(".sg-chart b").first.inner_text()
    assert success == f"{model.measures()['expected_success']:.0%}"

    tab.press("Step")
    page.wait_for_selector(f"canvas[data-round='{model.round + 1}']")
    tab.press("Reset")
    page.wait_for_selector("canvas[data-round='0']")
    assert page.get_by_text("previous run").is_visible()


def test_space_plays_one_tab_alone_and_controls_never_lose_its_run(visit):
    tab, other = visit("?seed=1&n_agents=50"), visit("?seed=1&n_agents=50")
    page = tab.page
    page.keyboard.press("Space")
    tab.wait_until("round > 100")
    slider = page.get_by_role("slider", name="Punishment").first
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 8)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 8, steps=15)
    page.mouse.up()
    page.wait_for_url(re.compile(r"set\+punishment\+5"))
    page.keyboard.press("Space")
    page.wait_for_selector(".sg[data-idle]")
    reached = tab.round

    tab.type_in("States", "0")
    assert "States must be a whole number from 1 to 16" in page.get_by_role("alert").inner_text()
    assert (tab.round, other.round) == (reached, 0)
    assert reached > 100
    tab.type_in("States", "4")
    page.wait_for_url(re.compile("n_states=4"))
    assert tab.round == 0


def test_bad_address_and_uploads_are_explained_and_names_stay_text(visit, tmp_path):
    tab = visit("?seed=2&n_agents=40&network=/etc/passwd")
    page, name = tab.page, "<img src=x onerror=alert(1)>"
    assert "Unknown network" in page.get_by_role("alert").inner_text()
    assert "of 40" in page.inner_text(".sg-view-head")
    tab.play_to(10)

    file = tmp_path / "friends.csv"
    file.write_text("a,b\n" * 1_000_000)
    page.set_input_files("[type=file]", file)
    page.get_by_text("limit of 2,000,000 bytes").wait_for()
    tab.press("Cancel")
    assert tab.round >= 10

    file.write_text(f"source,target\n{name},Ann\n{name},Bo\n{name},Cy\nAnn,Bo\n")
    page.set_input_files("[type=file]", file)
    page.get_by_label("The names found").get_by_text(name).wait_for()
    tab.press("Use this network")
    page.get_by_text("of 4 have").wait_for()
    tab.find(name)
    assert page.locator(".sg-agent h2").all_inner_texts() == [name]
    assert page.locator(".sg img").count() == 0
    tab.press("Give this convention")
    page.locator(".sg-legend").get_by_text("1→A 2→B 3→C").wait_for()


def test_step_walks_through_a_play_and_the_run_can_be_downloaded(visit):
    tab = visit("?view=pair&seed=1")
    page = tab.page
    tab.press("Step")
    page.locator(".sg-walk .sg-now").get_by_text("Learning").wait_for()
    assert page.locator(".sg-drawn").count() == 2
    tab.press("Share")
    assert "model.play(1)" in page.locator("pre:has-text('LewisModel(seed=1)')").inner_text()
    with page.expect_download() as download:
        tab.press("Figure (PNG)")
    assert download.value.suggested_filename == "pair-seed-1.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_it_opens_on_a_device_that_is_slow_to_load_its_scripts(visit):
    tab = visit("?view=pair")
    tab.page.add_init_script(SLOW_MODULE)
    tab.page.reload()
    tab.press("Step")
    tab.wait_until("round == 1")
    assert tab.page.evaluate("slowed")


def test_every_view_plays_on_a_phone_without_scrolling_sideways(visit):
    tab = visit("?n_agents=50", size={"width": 375, "height": 667})
    for name in "meaning", "portrait", "grammar", "word_order":
        tab.press("Lessons")
        tab.page.get_by_role("dialog").get_by_text(LESSONS[name].title, exact=True).click()
        tab.page.get_by_role("heading", name=LESSONS[name].question).wait_for()
        tab.play_to(5)
        assert tab.page.locator(".sg-main").evaluate("e => e.scrollWidth <= e.clientWidth")
