"""The two payoff tables as grids to edit, and the ways between a named game and one's own."""

from typing import Any

import numpy as np

from signaling_games.viz.page.configuration import OF_A_NAMED_GAME, TABLES
from signaling_games.viz.page.conflicts import Refusal, Remedy
from signaling_games.viz.page.controls import control
from signaling_games.viz.page.demonstration import Settings, text_of
from signaling_games.viz.page.wording import label_of
from signaling_games.viz.pictures.facts import is_on_unit_scale
from signaling_games.viz.pictures.names import Names
from signaling_games.viz.pictures.parts import Part

COPY, PLAIN = "copy", "plain"  # among the options of `game`; each stands for several changes
MAX_COLUMNS = 5  # a wider table is typed as text
STARTS_A_COPY = "An edit starts a copy of this game, in which the odds and costs can change too."


def as_rows(table: np.ndarray) -> str:
    """A table as it is typed."""
    rows = np.atleast_2d(table).round(12) + 0  # which turns -0 into 0
    return "; ".join(", ".join(f"{value:.12g}" for value in row) for row in rows)


def can_be_copied(config: Any) -> bool:
    """Whether a named game is on, and is not the own default of an owner's model."""
    return "game" in config.specs and "game" in config.settings and not config.specs["game"].default


def game_controls(config: Any, model: Any) -> dict[str, Part]:
    """The controls that go by the game in force: its name, its tables and their rescaling."""
    if "game" not in config.specs:
        return {}
    named, specs = model.setup.named, model.declared()
    controls = {"game": control("game", specs["game"], model.settings.game)}
    options = controls["game"]["options"]
    if config.settings.keys() & TABLES and not specs["game"].default:
        options[:1] = [[PLAIN, options[0][1]], ["", "Your own tables"]]
    if can_be_copied(config):
        options.append([COPY, "A copy of this game"])
    if named:
        controls["game"]["meaning"] = named_summary(named)
    if not named or can_be_copied(config):
        controls |= {name: table_control(name, config, model) for name in TABLES}
    if "rescale_rewards" in config.specs:
        spec = specs["rescale_rewards"]
        controls["rescale_rewards"] = control("rescale_rewards", spec, model.game.rescales)
    return controls


def named_summary(named: Any) -> str:
    """The first paragraph of its docstring."""
    return " ".join((type(named).__doc__ or "").partition("\n\n")[0].split())


def table_control(name: str, config: Any, model: Any) -> Part:
    names, table = Names.of(model.setup), getattr(model.game, name)
    result = control(name, model.declared()[name], as_rows(table))
    if model.setup.named and name == TABLES[0]:
        result["note"] = STARTS_A_COPY
    if model.game.n_acts > MAX_COLUMNS:
        return result
    is_given = name in config.settings and name in config.specs
    return result | {
        "kind": "table",
        "rows": names.states,
        "columns": names.acts,
        "given": is_given,
    }


def changes_behind(config: Any, name: str, value: Any) -> Settings | None:
    """All the changes that one stands for, if it leaves a named game for a copy, or one's own
    tables for the plain game. What they would overwrite must be given up by a button first."""
    if name == "game" and value == PLAIN and name in config.specs:
        changes: Settings = dict.fromkeys(["game", "rescale_rewards", *OF_A_NAMED_GAME])
        if config.setup.settings.usual_messages:  # which a copy has had to overrule
            changes["n_messages"] = None
    elif can_be_copied(config) and name == "game" and value == COPY:
        changes = copy_of_game(config)
    elif can_be_copied(config) and name in TABLES and value:
        changes = copy_of_game(config) | {name: value}
    else:
        return None
    kept = {other: text_of(old) for other, old in config.settings.items() if other != "game"}
    lost = [label_of(n) for n in changes if n in kept and kept[n] != text_of(changes[n])]
    if lost:
        cause = ValueError(f"this would replace what you have set as {', '.join(lost)}")
        raise Refusal(cause, {}, Remedy("Do it, and replace that", changes))
    return changes


def copy_of_game(config: Any) -> Settings:
    """The changes that give the named game in force, without its name."""
    game = config.setup.game
    decided = config.setup.named.keywords(game.n_states)
    tables = {name: getattr(game, name) for name in (*TABLES, "cost")} | {"state_probs": game.prior}
    changes: Settings = dict.fromkeys(["game", *OF_A_NAMED_GAME])
    changes |= {name: as_rows(table) for name, table in tables.items() if name in decided}
    for size in "n_states", "n_messages":  # which the tables imply
        if size in decided and config.settings.get(size) != decided[size]:
            changes[size] = None
    usual_messages = config.setup.settings.usual_messages  # a society's, outside a named game
    if "n_messages" not in decided and usual_messages not in (None, game.n_messages):
        changes["n_messages"] = game.n_messages
    if game.rescales and not is_on_unit_scale(game):
        changes["rescale_rewards"] = True
    return changes
