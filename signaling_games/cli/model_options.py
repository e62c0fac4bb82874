"""A model's parameters, as options of `signaling-games run`."""

import inspect
import shutil
import textwrap
from typing import Any

from signaling_games.experiments.sweeps.grid import label
from signaling_games.model.base import SignalingModel
from signaling_games.model.setup import RECEIVER, SPECIAL
from signaling_games.overrides import users_classes
from signaling_games.parameters import Parameter


def constructors_own(kind: type[SignalingModel]) -> dict[str, Parameter]:
    """The keywords that a user's `__init__` adds. Each takes values of its default's kind."""
    own = {}
    for ancestor in reversed(users_classes(kind)):
        arguments = inspect.signature(vars(ancestor).get("__init__", lambda: None)).parameters
        for name, argument in arguments.items():
            default = argument.default
            if default is not argument.empty and name not in (*kind.Settings.declared(), *SPECIAL):
                takes = {bool: bool, int: float, float: float}.get(type(default), object)
                own[name] = Parameter(default, f"A keyword of {ancestor.__name__}.", takes)
    return own


def read_own(name: str, spec: Parameter, text: Any) -> Any:
    """The value for one of those. A whole number stays whole if the default is."""
    value = spec.read(name, text)
    return int(value) if type(spec.default) is int and value.is_integer() else value


def list_parameters(model: SignalingModel) -> None:
    print(f"Parameters of {type(model).__name__} with the rule {type(model.rule).__name__}:\n")
    own, unused = constructors_own(type(model)), model.setup.unused()
    values = {name: spec.default for name, spec in own.items()} | model.parameters
    width = min(100, shutil.get_terminal_size().columns)
    for name, spec in (own | model.declared()).items():
        if name not in values:
            continue
        names = f"Names: {', '.join(spec.choices)}." if spec.choices else ""
        about = f"{spec.meaning} {names if spec.kind is object else f'Takes {spec.allowed}.'}"
        if name in unused:
            about += f" It has no effect here: {unused[name]}."
        value = "" if values[name] is None else f" {label(values[name])}"
        print(f"--{name.replace('_', '-')}{value}")
        print(textwrap.indent(textwrap.fill(about, width - 4), "    "))
    prefix = RECEIVER.replace("_", "-")
    print(f"\nWith --{prefix} in front, a rule's parameter is set for the receivers alone.\n")
    print(textwrap.fill(f"Its measures: {', '.join(model.measures())}", width))
