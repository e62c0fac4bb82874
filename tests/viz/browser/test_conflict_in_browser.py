"""The grids of payoffs, and a deceptive play, as a lecturer meets them."""

import pytest

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_deceptive_play_is_marked_and_both_tables_are_edited_by_keyboard(visit):
    tab = visit("?view=pair&seed=1&game=handicap#round=40")
    page, keys = tab.page, tab.page.keyboard
    tab.wait_until("round == 40")
    for round in range(41, 70):
        tab.press("Step")
        tab.wait_until(f"round == {round}")
        if page.locator(".sg-deceptive").count():
            break
    page.locator(".sg-deceptive").click()
    tab.settle()
    assert "Deceptive" in page.locator(".sg-pair canvas").evaluate("canvasTexts")

    page.get_by_text("Interests and payoffs").click()
    page.get_by_role("textbox", name="Sender's payoff in state low for act reject").click()
    keys.type("0.5")
    keys.press("Tab")  # into the receiver's table, which must keep the focus in the new run
    page.get_by_text("1, 0 / 1, 0.5").wait_for()
    keys.type("2\n")
    page.get_by_text("2, 0 / 0, 1").wait_for()
    assert page.input_value("#sg-game") == ""
