"""The widgets where users put them: in JupyterLab, in Mesa's SolaraViz and in a Solara app."""

import re
import secrets
import shutil

import pytest
from playwright.sync_api import expect

from signaling_games import NetworkModel
from tests.viz.browser import harness

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def played(panel):
    return int(panel.get_attribute("data-played"))


def press(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()


def wait_for(panel, attribute, pattern):
    expect(panel).to_have_attribute(attribute, re.compile(pattern), timeout=1000 * harness.PATIENCE)


def pause(panel):
    press(panel, "Pause")
    wait_for(panel, "data-idle", "true")


def jupyter_lab(folder, token):
    command = [
        "jupyterlab.labapp",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--IdentityProvider.token={token}",
        f"--ServerApp.root_dir={folder}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    homes = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    return harness.Server(folder, command, **dict.fromkeys(homes, str(folder / "home")))


def test_two_widgets_of_the_example_notebook_play_apart_in_jupyterlab(context, tmp_path):
    shutil.copy(harness.ROOT / "examples" / "watching.ipynb", tmp_path)
    token = secrets.token_hex()
    with jupyter_lab(tmp_path, token) as server:
        address, size = f"lab/tree/watching.ipynb?token={token}", {"width": 1366, "height": 2200}
        tab = harness.Visitor(context, server, address, size, ready=".jp-CodeCell")
        page = tab.page

        def run_cell(place):
            page.get_by_text("| Idle").wait_for()
            page.locator(".jp-CodeCell .cm-content").nth(place).press("Control+Enter")

        run_cell(0)
        society, pair = page.locator(".sg-panel").nth(0), page.locator(".sg-panel").nth(1)
        society.locator("canvas[data-round='0']").wait_for()
        run_cell(1)
        press(pair, "Play")  # under the notebook's own rule
        wait_for(pair, "data-played", r"\d\d")
        assert played(society) == 0
        press(society, "Play")
        wait_for(society, "data-played", r"\d\d\d")
        pause(pair)
        paused_at = played(pair)
        wait_for(society, "data-played", r"\d{4}")
        pause(society)
        assert played(pair) == paused_at
        press(pair, "Step")
        wait_for(pair, "data-played", f"^{paused_at + 1}$")

        model = NetworkModel(n_agents=100, seed=1)
        model.play(played(society))
        assert society.locator(".sg-legend b").first.inner_text() == str(len(model.regions()[0]))
        society.locator("canvas[data-round]").press("Enter")
        society.get_by_text("State → message").wait_for()
        run_cell(2)
        society.locator(f"canvas[data-round='{model.round + 2000}']").wait_for()
        page.evaluate(harness.THREE_FRAMES)
        assert page.evaluate("layoutFaults('.sg-panel')") == []
        harness.keep_screenshot(page, "jupyterlab")
        assert not tab.faults
        page.close()
    assert harness.OUTSIDE not in server.log.read_text()


def example_app(folder, place):
    """One of the apps in the docs, served on loopback with the settings that they give."""
    text = (harness.ROOT / "docs" / "learn" / "notebooks.md").read_text("utf-8")
    apps = re.findall(r"^```python\n(# app.py.*?)^```", text, re.S | re.M)
    (folder / "app.py").write_text(apps[place], "utf-8")
    command = [*harness.solara_run(folder / "app.py"), "--production"]
    return harness.Server(folder, command, SOLARA_TELEMETRY_MIXPANEL_ENABLE="False")


def test_the_components_follow_mesas_solaraviz(context, tmp_path):
    with example_app(tmp_path, 0) as server:
        tab = harness.Visitor(
            context, server, size={"width": 1500, "height": 1000}, ready=".sg-panel"
        )
        page = tab.page
        tab.press("Step")
        page.wait_for_selector("canvas[data-round='100']")
        tab.press("▶")
        page.wait_for_function("document.querySelector('canvas[data-round]').dataset.round > 500")
        tab.press("❚❚")
        page.get_by_role("combobox", name="Find an agent").fill("17")
        page.keyboard.press("Enter")
        page.get_by_role("heading", name="Agent 17").wait_for()
        assert int(page.locator(".sg-chart b").first.inner_text().rstrip("%")) > 50
        harness.keep_screenshot(page, "solaraviz")
        tab.press("Reset")
        page.wait_for_selector("canvas[data-round='0']")
        assert not tab.faults
        page.close()
    assert not re.search(f"Traceback|{harness.OUTSIDE}", server.log.read_text())


def test_the_components_follow_a_users_own_app(context, tmp_path):
    with example_app(tmp_path, 1) as server:
        tab = harness.Visitor(context, server, ready=".sg-bar")
        tab.press("Play 50 rounds")
        tab.page.wait_for_function("document.querySelectorAll('[data-played=\"50\"]').length == 3")
        harness.keep_screenshot(tab.page, "own-app")
        assert not tab.faults
        tab.page.close()
    assert not re.search(f"Traceback|{harness.OUTSIDE}", server.log.read_text())
