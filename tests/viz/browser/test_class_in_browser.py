"""A lecturer and three phones, from the code to the reveal."""

import pandas as pd
import pytest

from tests.viz.browser import harness

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SIZES = [(1920, 1080), (1024, 768), (390, 844), (1366, 768)]
SETTLED = 400  # milliseconds, after which a phone takes a tap


class Phone:
    """A browser of its own, and so a player of its own."""

    def __init__(self, context, link, width, height):
        screen = {"width": width, "height": height}
        self.page = page = context.browser.new_context(viewport=screen, has_touch=True).new_page()
        self.faults, room = [], link.split("?")[0]
        page.set_default_timeout(1000 * harness.PATIENCE)
        page.on("pageerror", self.note)
        page.on("console", lambda line: "Security Policy" in line.text and self.note(line.text))
        page.on("request", lambda asked: asked.url.startswith(room) or self.note(asked.url))
        page.goto(link)

    def note(self, fault):
        self.faults.append(str(fault))

    def sees(self, text):
        self.page.get_by_text(text).wait_for()
        if self.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            self.note(f"too wide at {text!r}")

    def choose(self, round, half, key=None):
        """Tap the first option, or press a key. Returns the option's value."""
        page = self.page
        self.sees(f"Round {round} of")
        page.wait_for_selector(f"#turn.{half} button:enabled")
        page.wait_for_timeout(SETTLED)
        option = page.locator("#options button").nth(int(key or 1) - 1)
        value = int(option.get_attribute("value"))
        page.keyboard.press(key) if key else option.tap()
        return value


def layout_faults(lecturer, name):
    faults = []
    for width, height in SIZES:
        lecturer.page.set_viewport_size({"width": width, "height": height})
        lecturer.page.evaluate(harness.THREE_FRAMES)
        faults += [f"{name} at {width}: {f}" for f in lecturer.page.evaluate("layoutFaults()")]
        harness.keep_screenshot(lecturer.page, f"{width}-class-{name}")
    return faults


def test_a_class_from_the_code_to_the_reveal(context, visit):
    lecturer = visit("?view=pair")
    page = lecturer.page
    page.get_by_role("tab", name="Class").click()
    lecturer.type_in("Rounds", "3")
    lecturer.type_in("Seconds", "600")
    faults = layout_faults(lecturer, "plan")
    lecturer.press("Open the room")
    link, code = f"http://{page.inner_text('.sg-address')}/", page.inner_text(".sg-code")

    ann = Phone(context, link, 320, 568)
    ann.page.get_by_label("The code").fill("<img src=x>")
    ann.page.keyboard.press("Enter")
    ann.sees("That is not the code")
    ann.page.keyboard.type(f"{code.lower()}\n")
    ann.sees("Player 1")
    bo = Phone(context, f"{link}?code={code}", 390, 844)
    bo.sees("Player 2")
    cy = Phone(context, f"{link}?code={code}", 360, 740)
    page.get_by_role("heading", name="3 players").wait_for()
    page.get_by_label("Messages").select_option("6")
    faults += layout_faults(lecturer, "lobby")
    lecturer.press("Start")

    sent = [ann.choose(1, "send", key="5"), bo.choose(1, "send")]
    page.get_by_text("2 of 3 have chosen").wait_for()
    bo.page.reload()
    bo.sees("Waiting for the others")
    assert bo.page.inner_text("h1") == "Player 2"
    page.reload()
    page.get_by_text("2 of 3 have chosen").wait_for()
    assert page.inner_text(".sg-code") == code
    faults += layout_faults(lecturer, "play")
    sent.append(cy.choose(1, "send"))
    for phone in ann, bo, cy:
        phone.choose(1, "receive")

    # Cy misses a message, since the lecturer moves on, and comes back for the act.
    cy.sees("Round 2 of")
    cy.page.goto("about:blank")
    ann.choose(2, "send")
    bo.choose(2, "send")
    page.wait_for_selector("[data-round='2'][data-half=send] :text('2 of 3')")
    lecturer.press("Advance")
    cy.page.goto(link)
    for phone in ann, bo, cy:
        phone.choose(2, "receive")
    cy.sees("an agent chose for you")

    page.wait_for_selector("[data-round='3']")
    page.keyboard.press("Space")
    ann.sees("Paused")
    lecturer.press("Resume")
    for phone in ann, bo, cy:
        phone.choose(3, "send")
    ann.choose(3, "receive")
    bo.choose(3, "receive")
    page.wait_for_selector("[data-half=receive] :text('2 of 3')")
    lecturer.type_in("Seconds", "1")  # and a second later the time runs out on Cy

    page.wait_for_selector(".sg-class-map[data-round='3']")
    numbers = page.locator(".sg-replay text").all_text_contents()
    assert sorted(numbers) == ["", "", "1", "2", "3"]
    faults += layout_faults(lecturer, "map")
    lecturer.press("3. The rule")
    page.get_by_role("heading", name="The data can't tell").wait_for()
    faults += layout_faults(lecturer, "rule")
    lecturer.press("2. Success")
    lecturer.press("Thompson")
    page.get_by_text("Thompson, at its defaults").wait_for()
    faults += layout_faults(lecturer, "success")
    page.reload()
    page.get_by_text("in rounds 1 to 3, in the plays where a person chose").wait_for()
    with page.expect_download() as download:
        lecturer.press("Plays as CSV")
    plays = pd.read_csv(download.value.path()).set_index(["round", "sender"])
    assert len(plays) == 3 * 5
    assert [plays.loc[(1, f"player {n}"), "message"] for n in (1, 2, 3)] == sent
    assert plays[plays["sender_was"] == "absent"].index.tolist() == [(2, "player 3")]
    assert plays[plays["receiver_was"] == "absent"]["receiver"].tolist() == ["player 3"]
    for phone in ann, bo, cy:
        phone.sees("of your 6 plays succeeded")
        faults += phone.faults
        phone.page.context.close()
    lecturer.press("New class")
    page.get_by_text("Ring, 3 players, 3 rounds").wait_for()
    assert faults == []


def double_click(lecturer, name, until):
    """As a hand does it: the second click comes when the page has already answered the first."""
    page = lecturer.page
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_selector(until)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(700)
    assert page.locator(until).count() == 1, name


def test_double_clicks_a_locked_door_and_phones_that_miss_the_end(context, visit):
    lecturer = visit("?view=pair")
    page = lecturer.page
    page.get_by_role("tab", name="Class").click()
    lecturer.type_in("Seconds", "600")
    page.get_by_label("States").select_option("3")
    page.get_by_label("Messages").select_option("2")
    double_click(lecturer, "Open the room", ".sg-lobby")
    assert page.locator("dialog").count() == 0
    link, code = f"http://{page.inner_text('.sg-address')}/", page.inner_text(".sg-code")
    double_click(lecturer, "Lock", ".sg-locked")
    ann = Phone(context, f"{link}?code={code}", 320, 568)
    ann.sees("The room is locked")
    assert ann.page.input_value("#code") == code
    double_click(lecturer, "Unlock", ".sg-code")
    ann.page.get_by_role("button", name="Join").click()
    page.get_by_role("heading", name="1 player").wait_for()
    double_click(lecturer, "Close the room", "dialog")
    lecturer.press("End the class")
    ann.sees("The room is closed")
    ann.page.get_by_role("button", name="Join with a code").click()
    assert ann.page.input_value("#code") == ""

    lecturer.press("Open the room")
    link, code = f"http://{page.inner_text('.sg-address')}/", page.inner_text(".sg-code")
    bo = Phone(context, f"{link}?code={code}", 320, 568)
    page.get_by_role("heading", name="1 player").wait_for()
    double_click(lecturer, "Start", "[data-round='1']")
    double_click(lecturer, "Pause", ".sg-counts :text('Paused')")
    double_click(lecturer, "Advance", "[data-round='1'][data-half=receive]")
    lecturer.press("Resume")
    bo.choose(1, "receive")
    bo.sees("Round 2 of")
    bo.page.route("**/view*", lambda route: route.abort())
    bo.page.evaluate("dispatchEvent(new Event('online'))")  # which drops the waiting request
    lecturer.press("End")
    lecturer.press("End the class")
    page.get_by_text("pictures must share them").wait_for()
    faults = layout_faults(lecturer, "partial-map")
    bo.sees("The class may be over")
    assert (bo.page.inner_text("h1"), bo.page.is_visible("#turn")) == ("Player 1", False)
    bo.page.unroute("**/view*")
    bo.sees("That was the last round")
    for phone in ann, bo:
        faults += phone.faults
        phone.page.context.close()
    lecturer.press("New class")
    page.wait_for_selector(".sg-plan")
    assert faults == []
