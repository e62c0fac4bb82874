"""The page's views, and the run that each shows for its settings."""

from typing import NamedTuple

from signaling_games.viz.page.catalogue import Catalogue
from signaling_games.viz.page.demonstration import Demonstration, Settings
from signaling_games.viz.page.language import LanguageRun
from signaling_games.viz.page.network_run import LanguageSociety, SocietyRun
from signaling_games.viz.page.pair import PairRun
from signaling_games.viz.page.race import Race
from signaling_games.viz.page.run import Run

FIRST_VIEW = "society"
FLAT_OUT = "max"
SPEEDS = ("1", "3", "10", "30", "100", "300", "1000", "3000", "10000", "100000", FLAT_OUT)


class View(NamedTuple):
    """One of the tabs in the page's top bar."""

    label: str
    kind: type[Run]
    speed: str  # rounds a second, at first


VIEWS = {
    "society": View("Society", SocietyRun, "1000"),
    "pair": View("Pair", PairRun, "30"),
    "compare": View("Compare", Race, FLAT_OUT),
    "language": View("Language", LanguageRun, "300"),
}


def new_run(wanted: Demonstration, catalogue: Catalogue) -> Run:
    kind = VIEWS[wanted.view].kind
    if kind is LanguageRun and not kind.configure(wanted, catalogue).setup.settings.is_pair:
        kind = LanguageSociety
    return kind(wanted, catalogue)


def opening_view(catalogue: Catalogue) -> str:
    """The view that a bare address opens: one that shows the owner's work, if there is any."""
    for model in catalogue.models.values():
        return next(name for name, view in VIEWS.items() if issubclass(model, view.kind.Base))
    return "pair" if catalogue.rules and not catalogue.networks else FIRST_VIEW


def opening_settings(view: str, catalogue: Catalogue) -> Settings:
    """The owner's first model, rule and network. A race has their rules, against Roth-Erev."""
    _, *models = catalogue.models_like(VIEWS[view].kind.Base)
    rules, networks = list(catalogue.rules), list(catalogue.networks)
    if view == "compare":
        own = {"model": models, "rules": [",".join([*rules[:5], "roth_erev"])] if rules else []}
    else:
        own = {"model": models, "rule": rules, "network": networks if view == "society" else []}
    return {name: choices[0] for name, choices in own.items() if choices}
