"""Every Python block in the README and the docs runs, a page at a time."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from signaling_games import LewisModel, NetworkModel

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    script = tmp_path / "example.py"
    script.write_text("\n".join(examples(page)), "utf-8")
    result = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("kind", [LewisModel, NetworkModel])
def test_every_parameter_and_measure_is_documented(kind):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [
        name for name in [*kind.Settings.declared(), *kind().measures()] if f"`{name}`" not in text
    ] == []
    assert [
        spec.meaning for spec in LewisModel.Settings.declared().values() if spec.meaning not in text
    ] == []
