"""The controls of a running model. Their values are read from the model itself."""

from collections.abc import Collection
from typing import Any

import networkx as nx

from signaling_games.viz.page.catalogue import BUILT_IN
from signaling_games.viz.page.configuration import CONVENTIONS, NAMES_ONLY, Configuration
from signaling_games.viz.page.controls import (
    can_lose_a_message,
    control,
    control_groups,
    summary_of,
)
from signaling_games.viz.page.demonstration import Settings
from signaling_games.viz.page.payoff_tables import game_controls
from signaling_games.viz.page.uploads import UPLOADED
from signaling_games.viz.pictures.parts import Part

RAISED = "Raised by the highest cost, since this rule can't learn from a loss."
NOTHING_DIES = "Idle for now: under these values of the rule, no message ever leaves an urn."


def values_in_force(config: Configuration, model: Any) -> Settings:
    """The value of each setting that has a control, also of those that the model filled in."""
    values = {"seed": model.seed, "model": config.settings.get("model", BUILT_IN)}
    values |= {name: getattr(model, name) for name in config.specs if name not in values}
    if "game" in values:  # the model's attribute of that name holds the tables
        values["game"] = model.settings.game
    if "n_words" in values:
        values["n_words"] = model.tables.words.shape[2]
    for name in *NAMES_ONLY, *CONVENTIONS:  # the model has objects and numbers for these
        if name in config.specs:
            values[name] = config.settings.get(name, config.specs[name].default)
    return {name: values[name] for name in config.specs}


def controls_of(config: Configuration, model: Any, common: Collection[str]) -> list[Part]:
    values = values_in_force(config, model)
    for name, value in values.items():
        if isinstance(value, float) and name not in config.settings:
            values[name] = float(f"{value:.6g}")
    controls = {name: control(name, spec, values[name]) for name, spec in config.specs.items()}
    controls |= game_controls(config, model)
    controls["rule"]["meaning"] = summary_of(model.rule)
    if "network" in controls:
        uploaded = {UPLOADED: config.upload.name} if config.upload else {}
        labels = config.catalogue.network_labels | uploaded
        for option in controls["network"]["options"]:
            option[1] = labels.get(option[0], option[1])
    if "partners" in controls and not nx.get_edge_attributes(model.first_graph, "weight"):
        controls["partners"]["options"].remove(["weighted", "Weighted"])
    if "payoff" in config.keywords and "payoff" not in config.settings:
        controls["payoff"]["note"] = RAISED
    if "extinction" in controls and not any(map(can_lose_a_message, model.sender_side.rules)):
        controls["extinction"]["note"] = NOTHING_DIES
    built_in = config.Base.Settings.declared()
    own = [name for name in config.Model.Settings.declared() if name not in built_in]
    of_rules = {name for rule in config.setup.rules for name in rule.declared()}
    return control_groups(controls, ("model", *own, *common), of_rules)
