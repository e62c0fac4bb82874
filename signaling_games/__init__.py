"""Lewis signaling games, learned by Mesa agents, in pairs and on social networks."""

# ruff: noqa: F401

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from signaling_games.agents import GrammarAgent, NetworkAgent, Receiver, Sender
    from signaling_games.analysis.equilibria import (
        equilibrium_table,
        is_equilibrium,
        pure_equilibria,
    )
    from signaling_games.analysis.fitting import fit_rules, most_like
    from signaling_games.analysis.nearest import nearest_equilibrium
    from signaling_games.analysis.replicator import Replicator
    from signaling_games.experiments.parallel import parallel_map
    from signaling_games.experiments.sweeps import read_sweep, sweep
    from signaling_games.games.expectations import evaluate
    from signaling_games.games.setup import make_game
    from signaling_games.learning_rules import RULES, Rule
    from signaling_games.model import GrammarModel, LewisModel, NetworkModel
    from signaling_games.model.rounds import between_rounds
    from signaling_games.model.rule_check import check_rule
    from signaling_games.networks.files import read_network
    from signaling_games.parameters import parameter
    from signaling_games.storage.loading import load
    from signaling_games.viz.animation import animate
    from signaling_games.viz.export import export_society
    from signaling_games.viz.widgets.notebook import show

# Each name is imported when it is first used, so that `signaling-games --help` is instant.
_HOMES = {
    "GrammarAgent": "agents",
    "GrammarModel": "model",
    "LewisModel": "model",
    "NetworkAgent": "agents",
    "NetworkModel": "model",
    "RULES": "learning_rules",
    "Receiver": "agents",
    "Replicator": "analysis.replicator",
    "Rule": "learning_rules",
    "Sender": "agents",
    "animate": "viz.animation",
    "between_rounds": "model.rounds",
    "check_rule": "model.rule_check",
    "equilibrium_table": "analysis.equilibria",
    "evaluate": "games.expectations",
    "export_society": "viz.export",
    "fit_rules": "analysis.fitting",
    "is_equilibrium": "analysis.equilibria",
    "load": "storage.loading",
    "make_game": "games.setup",
    "most_like": "analysis.fitting",
    "nearest_equilibrium": "analysis.nearest",
    "parallel_map": "experiments.parallel",
    "parameter": "parameters",
    "pure_equilibria": "analysis.equilibria",
    "read_network": "networks.files",
    "read_sweep": "experiments.sweeps",
    "show": "viz.widgets.notebook",
    "sweep": "experiments.sweeps",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
