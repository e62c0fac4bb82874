"""A report: one page that opens offline, with its tables as CSV and its figures as images."""

import json
import numbers
import os
import re
import tempfile
from collections.abc import Iterable
from html import escape
from importlib import resources
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from signaling_games.experiments.claims import Claim
from signaling_games.experiments.versions import listed, versions
from signaling_games.files import UNFINISHED, replacing, replacing_together
from signaling_games.tables import write_csv

FORMAT = 1
RECORD = "report.json"  # what the report is, and which files are its own
QUICK = "This is a quick smoke test. Its runs are too few and too short to support any verdict."


class Report:
    """Collects a page's parts in order. Nothing in the folder `out` changes before `write`.

    The folder must be new or empty, or hold a quick report or an earlier copy of this one.
    `settings`, such as the seed, are recorded. A `name` is a file's name without its ending.
    """

    def __init__(self, out: str | os.PathLike[str], title: str, **settings: Any) -> None:
        self.out, self.title = Path(out).expanduser(), title
        self.settings = {name: str(value) for name, value in settings.items()}
        self._answers: list[str] = []
        self._picture = ""  # under the answers
        self._parts: list[str] = []
        self._files: dict[str, pd.DataFrame | Figure] = {}
        self._refuse_others(self._others())
        try:  # now, and not after the runs
            self.out.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.out).close()
        except OSError as error:
            raise ValueError(f"can't write a report into {self.out}: {error.strerror}") from None

    def answer(self, question: str, text: str) -> None:
        """A question and its answer. The page opens with these, whenever they were added."""
        self._answers.append(f"<dt>{escape(question)}</dt><dd>{escape(text)}</dd>")

    def heading(self, text: str) -> None:
        self._parts.append(f"<h2>{escape(text)}</h2>")

    def text(self, text: str) -> None:
        """A paragraph of plain text."""
        self._parts.append(f"<p>{escape(text)}</p>")

    def table(self, name: str, table: pd.DataFrame, caption: str = "") -> None:
        """Show a table's columns, rounded, and save them in full as CSV."""
        self._show(table, caption, self._attach(name, table, "csv"))

    def data(self, name: str, table: pd.DataFrame, caption: str = "") -> None:
        """Save a table that is too long to show, and link to it."""
        link = self._attach(name, table, "csv")
        self._parts.append(f'<p class="data">{link} ({len(table):,} rows) {escape(caption)}</p>')

    def claims(self, claims: Iterable[Claim], name: str = "claims", caption: str = "") -> None:
        """A table that puts each published claim beside our value, with its verdict."""
        table = pd.DataFrame([claim.row() for claim in claims])
        shown = table.drop(columns=["low", "high"])
        ends = zip(table["low"], table["high"], strict=True)
        intervals = ["" if pd.isna(low) else f"{cell(low)} to {cell(high)}" for low, high in ends]
        shown.insert(3, "95% interval", intervals)
        self._show(shown, caption, self._attach(name, table, "csv"))

    def figure(self, name: str, figure: Figure, caption: str = "", opening: bool = False) -> None:
        """Show a matplotlib figure, and save it as PNG and PDF. One can be the `opening` one."""
        if opening and self._picture:
            raise ValueError("the report already has an opening figure")
        links = self._attach(name, figure, "png", "pdf")
        html = (
            f'<figure><img src="{name}.png" alt="{escape(caption or name)}">'
            f"<figcaption>{escape(caption)} {links}</figcaption></figure>"
        )
        if opening:
            self._picture = html
        else:
            self._parts.append(html)

    def write(self) -> Path:
        """Write the page and its files, and return the page's path."""
        record: dict[str, Any] = {"format": FORMAT, "title": self.title, "settings": self.settings}
        record |= {"versions": versions(), "files": [*self._files, "index.html"]}
        contents = {"index.html": self._page(), RECORD: json.dumps(record, indent=1)} | self._files
        # A file may have come during the runs. It is in the way only if it has one of our names.
        try:
            others = self._others()
        except ValueError:  # another report has come
            others = self._present()
        with replacing_together(self.out, self._present() - others) as draft:
            figures_last = sorted(contents, key=lambda name: isinstance(contents[name], Figure))
            for name in figures_last:
                save(contents[name], draft / name)
            self._refuse_others(others & contents.keys())
        return self.out / "index.html"

    def _page(self) -> str:
        style = resources.files("signaling_games.experiments").joinpath("report.css")
        return "\n".join(
            [
                '<!doctype html><html lang="en"><meta charset="utf-8">',
                '<meta name="viewport" content="width=device-width, initial-scale=1">',
                f"<title>{escape(self.title)}</title><style>{style.read_text('utf-8')}</style>",
                f"<h1>{escape(self.title)}</h1>",
                f'<p class="warning">{QUICK}</p>' if self.settings.get("size") == "quick" else "",
                f"<dl>{''.join(self._answers)}</dl>" if self._answers else "",
                self._picture,
                *self._parts,
                f"<footer>{escape(listed(self.settings | versions()))}</footer></html>\n",
            ]
        )

    def _show(self, table: pd.DataFrame, caption: str, link: str) -> None:
        html = table.astype(object).map(cell).to_html(index=False, border=0, justify="left")
        html = re.sub("<td>(holds|agrees|fails|differs)<", r'<td class="\1">\1<', html)
        self._parts.append(
            f"<figure>{html}<figcaption>{escape(caption)} {link}</figcaption></figure>"
        )

    def _attach(self, name: str, content: pd.DataFrame | Figure, *endings: str) -> str:
        """Keep something to save, and return links to its files."""
        files = [f"{name}.{ending}" for ending in endings]
        if not re.fullmatch(r"\w[\w.-]*", name, re.ASCII):
            raise ValueError(f"a name must be letters, digits and dashes, not {name!r}")
        if files[0].lower() in map(str.lower, self._files):
            raise ValueError(f"the report already has a {files[0]}")
        kept = content if isinstance(content, Figure) else content.copy()
        self._files |= dict.fromkeys(files, kept)
        return " ".join(f'<a href="{file}">{file}</a>' for file in files)

    def _present(self) -> set[str]:
        names = {path.name for path in self.out.glob("[!.]*")}
        return {name for name in names if not name.startswith(UNFINISHED)}

    def _others(self) -> set[str]:
        """The folder's files, but for those of an earlier report that this one may replace."""
        present = self._present()
        try:
            record = json.loads((self.out / RECORD).read_text("utf-8"))
            title, settings, own = record["title"], dict(record["settings"]), {*record["files"]}
        except (OSError, ValueError, LookupError, TypeError):
            return present
        if (title, settings) != (self.title, self.settings) and settings.get("size") != "quick":
            which = f"{title}; {listed(settings)}"
            raise ValueError(f"{self.out} holds another report ({which}); choose a new folder")
        return present - own - {RECORD}

    def _refuse_others(self, files: set[str]) -> None:
        if files:
            raise ValueError(
                f"{self.out} holds {min(files)}, which is no part of a report;"
                " choose a new or empty folder"
            )


def save(content: pd.DataFrame | Figure | str, path: Path) -> None:
    with replacing(path) as file:
        if isinstance(content, Figure):
            content.savefig(file, format=path.suffix[1:], dpi=200, bbox_inches="tight")
        elif isinstance(content, str):
            file.write(content.encode())
        else:
            write_csv(content, file)


def cell(value: Any) -> str:
    """A table's value as it is shown: whole numbers in full, the others to three digits."""
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        return "" if value is None else str(value)
    number = float(value)
    if pd.isna(number):
        return ""
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
