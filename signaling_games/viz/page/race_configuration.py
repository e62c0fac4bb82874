"""The settings of a race: its own, and for each rule the settings of that rule's models."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from signaling_games.learning_rules import RULES
from signaling_games.model import LewisModel
from signaling_games.model.setup import RECEIVER
from signaling_games.parameters import Parameter, refuse_unknown
from signaling_games.viz.page import limits
from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.configuration import TABLES, Configuration, SettingError, read_values
from signaling_games.viz.page.controls import control, control_groups
from signaling_games.viz.page.demonstration import Settings
from signaling_games.viz.page.model_controls import RAISED, values_in_force
from signaling_games.viz.page.payoff_tables import game_controls
from signaling_games.viz.page.wording import label_of
from signaling_games.viz.pictures.parts import Part

MAX_RULES = 6
RACE = {
    "rules": Parameter(
        "roth_erev,bush_mosteller,eight_rooks",
        f"Up to {MAX_RULES} ways to learn, on the same seeds.",
        object,
    ),
    "runs": Parameter(50, "Pairs that each rule trains.", int, 2, 200),
    "rounds": Parameter(10_000, "The length of the race.", int, 10, 10**6, slider=(100, 10**6)),
}
COMMON = ("model", "rules", "game", "n_states", "state_probs", "runs", "rounds", "seed")


def picks_a_learner(name: str) -> bool:
    """Whether a setting would give a player another rule than the one that is raced."""
    return name == "rule" or (name.startswith(RECEIVER) and name not in TABLES)


class RaceConfiguration:
    """A `Configuration` for each rule, all of the same game. No setting is live."""

    def __init__(self, settings: Settings, catalogue: Catalogue) -> None:
        self.choices = [*catalogue.rules, *RULES]
        for name in settings:
            if picks_a_learner(name):
                raise SettingError(name, "in a race, both players learn by the rule that is raced")
        own = read_values(RACE, {name: settings[name] for name in RACE if name in settings})
        self.values = {name: spec.default for name, spec in RACE.items()} | own
        self.rules = self.read_rules(self.values["rules"])
        shared = {name: value for name, value in settings.items() if name not in RACE}
        self.of_rule = {
            rule: Configuration(LewisModel, shared | {"rule": rule}, catalogue, None)
            for rule in self.rules
        }
        configs = list(self.of_rule.values())
        self.setup = configs[0].setup  # for the game, which is the same under every rule
        raised = [c.keywords["payoff"] for c in configs if "payoff" in c.keywords]
        for config in configs:
            config.keywords |= {"payoff": raised[0]} if raised else {}
            limits.check_size(config.Model, config.setup, self.values["runs"] * len(configs))

        self.specs: dict[str, Parameter] = dict(RACE)
        self.settings = dict(settings) | own
        for config in configs:
            for name, spec in config.specs.items():
                if not picks_a_learner(name):
                    self.specs.setdefault(name, spec)
                    self.settings |= {name: config.settings[name]} if name in settings else {}
        self.specs = {name: replace(spec, live=False) for name, spec in self.specs.items()}
        self.idle = [name for name in self.settings if name not in self.specs]

    def read_rules(self, text: str) -> list[str]:
        rules = list(dict.fromkeys(text.replace(",", " ").split()))
        try:
            refuse_unknown("rule", rules, self.choices)
        except ValueError as error:
            raise SettingError("rules", str(error)) from None
        if not 1 <= len(rules) <= MAX_RULES:
            raise SettingError("rules", f"a race needs 1 to {MAX_RULES} rules")
        return rules

    def controls(self, models: Sequence[Any]) -> list[Part]:
        """Given a model of each rule. A value in which the rules differ is left empty."""
        configs = list(self.of_rule.values())
        in_force = [values_in_force(*pair) for pair in zip(configs, models, strict=True)]
        values = self.values | {"seed": self.settings["seed"]}
        for name in self.specs.keys() - values.keys():
            found = {each[name] for each in in_force if name in each}
            values[name] = found.pop() if len(found) == 1 else None
        controls = {name: control(name, spec, values[name]) for name, spec in self.specs.items()}
        controls |= game_controls(self, models[0])
        options = [[rule, label_of(rule)] for rule in self.choices]
        controls["rules"] |= {"kind": "several", "options": options, "value": ",".join(self.rules)}
        if "payoff" in configs[0].keywords and "payoff" not in self.settings:
            controls["payoff"]["note"] = RAISED
        of_rules = {name for config in configs for name in config.setup.rules[0].declared()}
        return control_groups(controls, COMMON, of_rules)
