"""From the names on a command line to classes."""

import pkgutil
import sys
from pathlib import Path
from typing import Any

import signaling_games
from signaling_games.cli.arguments import MODELS
from signaling_games.model.base import SignalingModel
from signaling_games.parameters import refuse_unknown


def built_in_model(name: Any) -> type[SignalingModel]:
    """A model from "lewis" or "LewisModel"."""
    short = str(name).strip().lower().removesuffix("model")
    refuse_unknown("model", [short], MODELS)
    return getattr(signaling_games, MODELS[short])


def find_model(name: str) -> type[SignalingModel]:
    model = imported(name) if ":" in name else built_in_model(name)
    if not (isinstance(model, type) and issubclass(model, SignalingModel)):
        raise ValueError(f"{name} is not a subclass of a model, such as LewisModel")
    return model


def imported(name: str) -> Any:
    """What MODULE:CLASS stands for. The module may be a file in the present folder."""
    sys.path.append(str(Path.cwd()))
    try:
        return pkgutil.resolve_name(name.replace(".py:", ":"))
    except (ImportError, AttributeError) as error:
        raise ValueError(f"can't import {name}: {error}") from None
