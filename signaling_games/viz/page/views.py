"""The page's views, and the run that each shows for its settings."""

from typing import Any, NamedTuple

from signaling_games.model.grammar.settings import PAIR
from signaling_games.viz.page.language import LanguageRun, LanguageSociety
from signaling_games.viz.page.limits import Upload
from signaling_games.viz.page.pair import PairRun
from signaling_games.viz.page.race import Race
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.society import SocietyRun

FIRST_VIEW = "society"
FLAT_OUT = "max"
SPEEDS = ("1", "3", "10", "30", "100", "300", "1000", "3000", "10000", "100000", FLAT_OUT)


class View(NamedTuple):
    label: str
    kind: type[Run]
    speed: str  # rounds a second, at first


VIEWS = {
    "society": View("Society", SocietyRun, "1000"),
    "pair": View("Pair", PairRun, "30"),
    "compare": View("Compare", Race, FLAT_OUT),
    "language": View("Language", LanguageRun, "300"),
}


def new_run(view: str, given: dict[str, Any], upload: Upload | None = None) -> Run:
    in_society = view == "language" and str(given.get("network", PAIR)).strip().lower() != PAIR
    return (LanguageSociety if in_society else VIEWS[view].kind)(given, upload)
