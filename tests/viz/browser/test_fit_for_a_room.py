"""Everything on the page can be seen and reached: on a phone, on a projector, and by keyboard."""

import networkx as nx
import pytest

from signaling_games.viz.page.lessons import LESSONS
from tests.viz.browser import harness

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PHONE, SMALL, LARGE = (
    {"width": w, "height": h} for w, h in [(390, 844), (1024, 768), (1920, 1080)]
)
PEOPLE = [
    *("Alexandra", "Bo", "Christopher", "Dmitri", "Élodie", "Fatima", "Giovanni", "Hannah"),
    *("Ikechukwu", "Jun", "Katharina", "Liam", "Maria Gonzalez", "Noah", "Olga", "Priyanka"),
    *("Quentin", "Rosa", "Sebastian", "Tomasz", "Uma", "Valentina", "Wei", "Xavier"),
]
CROWDED_VIEWS = {
    "odds": "view=pair&state_probs=0.9,0.1&noise=0.1&cost=0,0.2&payoff=2,1;1,2&n_senders=3",
    "conflict": "view=pair&game=sir_philip_sidney",
    "slots": "view=pair&n_states=4&n_messages=2&n_slots=2",
    "largest-pair": "view=pair&n_states=9&n_messages=3&n_slots=3",
    "society": "n_agents=60&n_states=8&state_probs=zipf",
    "compare": "view=compare&n_states=4&rules=roth_erev,forgetting,bush_mosteller&runs=10",
    "depth": "view=language&depth=2&order_urns=2",
    "holistic-society": "view=language&network=holme_kim&n_agents=20&holistic=true",
}
IN_VIEW = """element => {
    const box = element.getBoundingClientRect();
    const main = document.querySelector(".sg-main").getBoundingClientRect();
    return box.top >= main.top - 1 && box.bottom <= main.bottom + 1;
}"""


def faults_at_each_size(tab, name, settings=True):
    """By default with the settings open, which leaves the least room."""
    faults = []
    for size in SMALL, LARGE, PHONE:
        tab.page.set_viewport_size(size)
        if settings and size == SMALL and not tab.page.locator(".sg-settings").is_visible():
            tab.press("Settings")
        faults += [f"{name} at {size['width']}: {fault}" for fault in tab.layout_faults()]
        harness.keep_screenshot(tab.page, f"{size['width']}-{name}")
    return faults


def in_view(tab, selector):
    tab.settle()
    return tab.page.locator(selector).first.evaluate(IN_VIEW)


def upload_people(tab, folder):
    links = nx.powerlaw_cluster_graph(len(PEOPLE), 2, 0.6, seed=1).edges
    lines = ["source,target", *(f"{PEOPLE[a]},{PEOPLE[b]}" for a, b in links)]
    (folder / "people.csv").write_text("\n".join(lines), "utf-8")
    tab.page.set_input_files(".sg-upload [type=file]", folder / "people.csv")
    tab.press("Use this network")
    tab.page.get_by_text("of 24 have").wait_for()


def test_the_check_finds_what_it_looks_for(visit):
    tab = visit("?view=pair&seed=1")
    assert tab.layout_faults() == []
    spoilt = {
        "overlaps": ".sg-round { position: absolute; left: 30px }",
        "cut off": ".sg-verdict { margin-left: -40px }",
        "is set in": ".sg-hint { font-size: 9px }",
        "outside its jar": ".sg-jar i { margin-bottom: 90px }",
        "too small to press": ".sg-menu button { max-height: 20px; padding-block: 0 }",
    }
    tab.page.add_style_tag(content="\n".join(f".sg.sg {rule}" for rule in spoilt.values()))
    found = "\n".join(tab.layout_faults())
    assert [kind for kind in spoilt if kind not in found] == []


def test_every_lesson_opens_in_view_and_fits_three_screens(visit):
    tab, faults = visit("?n_agents=20", size=PHONE), []
    for name, lesson in LESSONS.items():
        tab.page.locator(".sg-main").evaluate("main => main.scrollTo(0, 5000)")
        tab.press("Lessons")
        tab.page.get_by_role("dialog").get_by_text(lesson.title, exact=True).click()
        tab.page.get_by_role("heading", name=lesson.question).wait_for()
        assert in_view(tab, ".sg-lesson h2"), name
        tab.play_to(5)
        tab.press("Show the answer")
        faults += faults_at_each_size(tab, name)
    for dialog in "Lessons", "Share":
        tab.press(dialog)
        faults += faults_at_each_size(tab, dialog, settings=False)
        tab.escape()
    assert faults == []


@pytest.mark.parametrize("name", CROWDED_VIEWS)
def test_a_crowded_view_fits_three_screens(visit, name):
    tab = visit(f"?seed=1&{CROWDED_VIEWS[name]}", size=PHONE)
    page = tab.page
    assert not page.get_by_role("alert").count()
    tab.play_to(30)
    page.locator(".sg-main").evaluate("main => main.scrollTo(0, 5000)")
    if page.locator(".sg-pair").count():
        tab.press("Step")
        page.locator("ol.sg-walk").wait_for()
        assert in_view(tab, "ol.sg-walk")
    elif page.locator(".sg-society").count():
        tab.find("3")
        assert in_view(tab, ".sg-agent h2")
    assert faults_at_each_size(tab, name) == []
    if page.locator(".sg-language").count():
        page.set_viewport_size(SMALL)
        assert in_view(tab, ".sg-lexicon")


def test_people_have_their_names_and_each_can_be_chosen_by_keyboard(visit, tmp_path):
    tab = visit("?seed=1&n_agents=20", size={"width": 1280, "height": 800})
    page, keys = tab.page, tab.page.keyboard
    upload_people(tab, tmp_path)
    tab.play_to(500)
    tab.settle()
    canvas = page.locator("canvas[data-round]")
    assert set(" ".join(PEOPLE).split()) <= set(" ".join(canvas.evaluate("canvasTexts")).split())

    def chosen():
        tab.settle()
        return page.locator(".sg-agent h2").all_inner_texts()

    def cursor_after(key):
        keys.press(key)
        page.evaluate(harness.THREE_FRAMES)
        return page.inner_text(".sg-tip")

    page.get_by_role("button", name="Black balls").focus()
    keys.press("Tab")
    assert {cursor_after("PageDown") for _ in PEOPLE} == set(PEOPLE)
    reached = {cursor_after(key) for key in ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")}
    assert len(reached) > 1
    name = cursor_after("Enter")
    assert chosen() == [name]
    keys.press("Escape")
    assert chosen() == []

    tab.find("elo")
    assert chosen() == ["Élodie"]
    keys.type("nobody\n")
    assert page.evaluate("document.activeElement.validationMessage") == "No agent has that name."
    assert chosen() == ["Élodie"]
    tab.press("Close")
    page.get_by_role("button", name="Show all").focus()
    keys.press("Tab")
    keys.press("Enter")  # on the legend's first entry
    assert len(chosen()) == 1
    assert faults_at_each_size(tab, "people") == []
