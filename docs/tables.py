"""Rewrite the docs' tables of parameters from their declarations: python docs/tables.py

A table stands between the comments <!-- parameters: NAME --> and <!-- end -->. NAME is a key of
TABLES.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from signaling_games import RULES, GrammarModel, LewisModel, NetworkModel
from signaling_games.games.named import NAMED_GAMES
from signaling_games.games.settings import GameParameters
from signaling_games.model.settings import Settings
from signaling_games.networks.generators import NETWORKS, NetworkShape
from signaling_games.parameters import Parameter, Parameters

DOCS = Path(__file__).parent
MARKED = re.compile(r"<!-- parameters: (\w+) -->\n.*?<!-- end -->", re.S)


def markdown(header: list[str], rows: Iterable[list[str]]) -> str:
    first, *rest = ("| " + " | ".join(row) + " |" for row in [header, *rows])
    return "\n".join([first, "|---" * len(header) + "|", *rest])


def written(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else repr(value).replace("'", '"')


def values_of(spec: Parameter) -> str:
    """Its range or its choices. The rules and the networks are too many for a cell."""
    if spec.kind in (int, float):
        return f"{spec.low:,.12g} to {spec.high:,.12g}"
    if set(spec.choices) & {*RULES, *NETWORKS}:
        return ""
    return ", ".join(f"`{choice}`" for choice in spec.choices)


def keyword(name: str, spec: Parameter) -> str:
    return f"`{name}={written(spec.default)}`" + ("*" if spec.live else "")


def table_of(kind: type[Parameters], *bases: type[Parameters]) -> str:
    """The parameters that a class declares, but for those that it takes from these bases."""
    rows = [
        [keyword(name, spec), spec.meaning, values_of(spec)]
        for name, spec in kind.declared().items()
        if not any(name in base.declared() for base in bases)
    ]
    return markdown(["keyword", "meaning", "values"], rows)


def defaults_in(rules: dict[str, list[str]]) -> str:
    return "; ".join(f"{default} in {', '.join(names)}" for default, names in rules.items())


def table_of_rules() -> str:
    """Each parameter once, with its default in each rule that has it."""
    users: dict[tuple, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for rule, kind in RULES.items():
        for name, spec in kind.declared().items():
            users[name, spec.meaning, values_of(spec)][written(spec.default)].append(f"`{rule}`")
    rows = [
        [f"`{name}`", defaults_in(rules), meaning, values]
        for (name, meaning, values), rules in sorted(users.items())
    ]
    return markdown(["keyword", "default", "meaning", "values"], rows)


def table_of_games() -> str:
    rows = [
        [f"`{game}`: {keyword(name, spec)}", spec.meaning, values_of(spec)]
        for game, kind in NAMED_GAMES.items()
        for name, spec in kind.declared().items()
    ]
    return markdown(["game and keyword", "meaning", "values"], rows)


TABLES = {
    "every_model": table_of(Settings),
    "game": table_of(GameParameters),
    "network": table_of(NetworkShape),
    "LewisModel": table_of(LewisModel.Settings, Settings, GameParameters),
    "NetworkModel": table_of(NetworkModel.Settings, Settings, GameParameters, NetworkShape),
    "GrammarModel": table_of(GrammarModel.Settings, Settings, NetworkShape),
    "rules": table_of_rules(),
    "named_games": table_of_games(),
}


def with_current_tables(text: str) -> str:
    return MARKED.sub(
        lambda mark: f"<!-- parameters: {mark[1]} -->\n{TABLES[mark[1]]}\n<!-- end -->", text
    )


if __name__ == "__main__":
    for page in DOCS.rglob("*.md"):
        page.write_text(with_current_tables(page.read_text("utf-8")), "utf-8", newline="\n")
