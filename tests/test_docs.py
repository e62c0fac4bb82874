"""The docs' examples run, their links lead somewhere, and their tables are current."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from docs.tables import MARKED, TABLES, with_current_tables
from signaling_games import RULES, LewisModel, NetworkModel
from signaling_games.games.named import NAMED_GAMES
from signaling_games.networks.generators import NETWORKS

ROOT = Path(__file__).resolve().parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def anchors(page):
    """Its headings, as GitHub spells them in a link."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link within the project."""
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_code)
    return [((page.parent / path if path else page).resolve(), anchor) for path, anchor in found]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=name_of)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    script = tmp_path / "example.py"
    script.write_text("\n".join(examples(page)), "utf-8")
    result = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_leads_to_every_page_and_every_image_is_shown():
    assert set(ROOT.glob("docs/**/*.md")) <= {target for target, _ in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/images/*")) <= {file for page in PAGES for file, _ in links(page)}


def test_the_tables_of_parameters_are_current():
    texts = [page.read_text("utf-8") for page in ROOT.glob("docs/**/*.md")]
    assert sorted(name for text in texts for name in MARKED.findall(text)) == sorted(TABLES)
    assert all(text == with_current_tables(text) for text in texts), "run: python docs/tables.py"


def test_every_rule_network_game_and_measure_is_described():
    text = MARKED.sub("", "".join(map(prose, ROOT.glob("docs/look-up/*.md"))))
    names = *RULES, *NETWORKS, *NAMED_GAMES, *LewisModel().measures(), *NetworkModel().measures()
    assert [name for name in names if f"`{name}`" not in text] == []
