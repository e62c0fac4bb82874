"""A view's settings, checked and turned into the keywords of its model.

A setting that has no effect under the present rule, network or game is idle. It is kept for when it
has one again, but it gets no control, and the model does not see it.
"""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from signaling_games.games.named import NAMED_GAMES
from signaling_games.learning_rules import Payoffs
from signaling_games.model.settings import GameSettings
from signaling_games.model.setup import RECEIVER, SECOND, Setup
from signaling_games.networks.generators import GENERATED
from signaling_games.parameters import Parameter, read_numbers, refuse_unknown, those_of
from signaling_games.viz.page import limits
from signaling_games.viz.page.catalogue import BUILT_IN, Catalogue
from signaling_games.viz.page.demonstration import Settings, text_of
from signaling_games.viz.page.uploads import UPLOADED, Upload
from signaling_games.viz.pictures.facts import is_on_unit_scale
from signaling_games.viz.pictures.names import Names, letters

SEED = Parameter(0, "The same seed gives the same run.", int, 0, 2**53 - 1, live=False)
# For these a model would also take objects, or a path.
NAMES_ONLY = ("rule", "receiver_rule", "second_rule", "network")
CONVENTIONS = ("first_convention", "committed_convention")  # which the page writes in letters
TABLES = ("sender_payoff", "receiver_payoff")
# On the page a named game is always itself: nothing of an earlier game is carried into it.
OF_A_NAMED_GAME = (*TABLES, "payoff", "state_probs", "cost")
HIDDEN = ("engine", "threads", "rounds_per_step")  # they don't change a built-in model's run


class SettingError(ValueError):
    """The error for a value that is wrong whatever the other settings are."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class Configuration:
    """One model's settings. Making one raises a ValueError if they are bad or past the limits."""

    def __init__(
        self, base: Any, settings: Settings, catalogue: Catalogue, upload: Upload | None
    ) -> None:
        self.Base, self.catalogue, self.upload = base, catalogue, upload
        models = catalogue.models_like(base)
        chooser = Parameter(BUILT_IN, "Which class runs.", str, choices=(*models,), live=False)
        self.Model = models[read_value("model", chooser, settings.get("model", BUILT_IN))]
        known = {"seed", "model"}.union(*map(self.offered_by, models.values()))
        known |= {
            side + name for name in catalogue.rule_keywords() for side in ("", RECEIVER, SECOND)
        }
        if "game" in known:
            known |= {name for game in NAMED_GAMES.values() for name in game.declared()}

        # The rules and the game decide which further parameters there are.
        specs = {"seed": SEED, "model": chooser} | self.offered_by(self.Model)
        given = those_of(self.Model.Settings, self.as_keywords(read_values(specs, settings)))
        setup = Setup.resolve(self.Model.Settings, given)
        own = self.Model.Settings.declared()
        specs |= {name: spec for name, spec in setup.declared().items() if name not in own}
        for name in settings:
            if name not in known and name not in specs:
                raise SettingError(name, "this view has no such setting")

        self.settings = read_values(specs, settings)  # idle ones included
        idle = decided_elsewhere(setup)
        given = {name: value for name, value in given.items() if name not in idle}
        given |= those_of(setup.named, self.settings) if setup.named else {}
        setup = Setup.resolve(self.Model.Settings, given)
        idle |= setup.unused().keys() | idle_on_the_page(setup, self.settings)
        idle |= {"model"} if len(models) == 1 else set()
        self.specs = {name: spec for name, spec in specs.items() if name not in idle}
        self.idle = [name for name in self.settings if name not in self.specs]
        in_use = {name: value for name, value in self.settings.items() if name in self.specs}
        self.keywords = self.as_keywords(in_use)
        for name in in_use.keys() & CONVENTIONS:
            self.keywords[name] = read_conventions(name, in_use[name], Names.of(setup))
        self.setup = self.Model.resolve(**self.keywords)
        limits.check_size(self.Model, self.setup)
        if payoff := raised_payoff(self.setup):
            self.keywords["payoff"] = payoff
            self.setup = self.Model.resolve(**self.keywords)

    def offered_by(self, model: Any) -> dict[str, Parameter]:
        """The settings of a model class that the page offers, with the page's own ranges."""
        networks = (*self.catalogue.networks, *[UPLOADED] * bool(self.upload))
        specs = {}
        for name, spec in model.Settings.declared().items():
            if name in NAMES_ONLY:
                own = networks if name == "network" else (*self.catalogue.rules,)
                specs[name] = replace(spec, kind=str, choices=own + spec.choices)
            elif name not in HIDDEN and not name.endswith("_class"):
                specs[name] = replace(spec, high=limits.HIGHEST.get(name, spec.high))
        return specs

    def as_keywords(self, settings: Settings) -> dict[str, Any]:
        """With the owner's rules and graphs, and the upload, in place of their names."""
        graphs = self.catalogue.networks | ({UPLOADED: self.upload.graph} if self.upload else {})
        keywords = {name: value for name, value in settings.items() if name != "model"}
        for name in keywords.keys() & NAMES_ONLY:
            own: dict[str, Any] = graphs if name == "network" else self.catalogue.rules
            keywords[name] = own.get(keywords[name], keywords[name])
        return keywords

    def live_keywords(self, name: str, before: "Configuration") -> dict[str, Any]:
        """What `model.set` needs to take up this setting, and those that it has woken."""
        names = [name, *(other for other in before.idle if other in self.specs)]
        own = RECEIVER + name
        if own in self.specs and self.setup.value(own) != self.setup.value(name):
            names.append(own)  # or the receiver would get the sender's value
        return {each: self.setup.value(each) for each in names}


def read_values(specs: dict[str, Parameter], settings: Settings) -> Settings:
    """Each setting as its parameter's kind. Those without a parameter stay as they are."""
    anything = Parameter("", "", object)
    values = {name: read_value(name, specs.get(name, anything), v) for name, v in settings.items()}
    return {name: value for name, value in values.items() if value is not None}


def read_value(name: str, spec: Parameter, value: Any) -> Any:
    """A number, a switch, one of the choices, or short text. Nothing else."""
    if not isinstance(value, str | int | float):
        raise SettingError(name, f"{name} must be text or a number")
    if len(str(value)) > limits.MAX_TEXT:
        raise SettingError(name, f"{name} must be at most {limits.MAX_TEXT:,} characters long")
    if name == "network" and value == UPLOADED and UPLOADED not in spec.choices:
        raise SettingError(
            name, "a link can't carry an uploaded network; upload it, or open a saved demonstration"
        )
    try:
        if name in TABLES:
            refuse_ragged(name, text_of(value))
        if spec.kind is object:
            return text_of(value)
        if spec.kind is str and name in NAMES_ONLY:
            value = str(value).strip().lower().replace("-", "_")
            refuse_unknown(name, [value] * (value != "none"), spec.choices)
        if spec.kind is int and re.fullmatch(r"[1-9]\d?\d?(,\d{3})+", str(value).strip()):
            value = str(value).replace(",", "")  # as the page itself writes thousands
        return spec.read(name, value)
    except ValueError as error:
        raise SettingError(name, str(error)) from None


def refuse_ragged(name: str, text: str) -> None:
    """In words that suit a grid, where nobody types the commas."""
    try:
        read_numbers(name, text)
    except ValueError:
        raise ValueError(f"{name} must have one number for each state and act") from None


def read_conventions(name: str, text: str, names: Names) -> list[Any]:
    """ "A B C" as [0, 1, 2]. Several, with ";" between them, give a list of such lists.

    Messages that have names may be given by those, or by their letters.
    """
    game, first, last = names.game, names.signals[0], names.signals[-1]
    signals = {letters(messages): signal for signal, messages in enumerate(game.signals.tolist())}
    signals |= {word.upper(): signal for signal, word in enumerate(names.signals)}
    rows = [row.replace(",", " ").upper().split() for row in text.split(";") if row.strip()]
    if not rows or any(len(row) != game.n_states or set(row) - set(signals) for row in rows):
        raise ValueError(
            f"{name} must have a message from {first} to {last} for each of the"
            f" {game.n_states} states, with spaces between them"
        )
    conventions = [[signals[signal] for signal in row] for row in rows]
    return conventions if len(rows) > 1 else conventions[0]


def decided_elsewhere(setup: Setup) -> set[str]:
    """The settings that a named game overrules, or else the two roles' own tables."""
    if setup.named:
        return {*OF_A_NAMED_GAME, *setup.named.keywords(setup.named.usual_states)}
    has_both = all(getattr(setup.settings, name, None) is not None for name in TABLES)
    return {"payoff"} if has_both else set()


def idle_on_the_page(setup: Setup, given: Settings) -> set[str]:
    """Further settings that would change nothing that the page shows, or would only be refused."""
    settings, (sender, _) = setup.settings, setup.rules
    conditions = {"random_weights": not all(r.has_balls and r.learns for r in setup.rules)}
    if hasattr(settings, "network"):
        generated = isinstance(settings.network, str) and settings.network in GENERATED
        conditions["n_agents"] = not generated
    if hasattr(settings, "n_slots"):
        conditions |= dict.fromkeys(("ordered", "team"), settings.n_slots == 1)
        conditions["team"] |= not hasattr(settings, "network")  # a pair's slots share no urn
    if hasattr(settings, "committed"):
        of_the_committed = "committed_placement", "committed_convention"
        conditions |= dict.fromkeys(of_the_committed, not settings.committed)
    if isinstance(settings, GameSettings):
        conditions["mirror"] = setup.game.conflict
        conditions["rescale_rewards"] = is_on_unit_scale(setup.game)
    if hasattr(settings, "holistic"):
        conditions["order_urns"] = settings.holistic or settings.depth == 1
        conditions["feedback"] = settings.holistic
        conditions["regions_by"] = settings.holistic or settings.is_pair
        conditions["mirror"] = settings.is_pair
    for name in setup.rules[1].declared().keys() - sender.declared().keys():
        conditions[name] = RECEIVER + name in given
    return {name for name, holds in conditions.items() if holds}


def raised_payoff(setup: Setup) -> str | None:
    """The plain payoffs plus the highest cost, if a rule could not take a loss. Else None."""
    if not isinstance(setup.settings, GameSettings) or setup.settings.payoff is not None:
        return None
    game = setup.game
    if not game.costly or not game.shares_cost or game.rescales:
        return None
    rules = [*setup.rules, *filter(None, [setup.second])]
    if all(rule.payoffs is Payoffs.ANY for rule in rules):
        return None
    table = np.eye(game.n_states) - game.reward_range.min()
    return "; ".join(", ".join(map(text_of, row)) for row in table.tolist())
