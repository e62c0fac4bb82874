"""The test that ends a sweep's run early."""

import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from signaling_games.experiments.playing import counted_from, measures_from
from signaling_games.model.base import SignalingModel
from signaling_games.parameters import refuse_unknown

COMPARISONS = {">=": operator.ge, "<=": operator.le, "==": operator.eq}
COMPARISONS |= {">": operator.gt, "<": operator.lt}
SINCE_CHECK = "success_since_check"


class Until:
    """A condition on one run's model. It sees the measures that a row would get at that round."""

    def __init__(self, condition: str | Callable[[Any], bool], model: SignalingModel) -> None:
        self.condition, self.model = condition, model
        self.score_at_check = model.score.copy()

    def holds(self) -> bool:
        if isinstance(self.condition, str):
            return self.compare(*read_condition(self.condition))
        with counted_from(self.model, 0):
            answer = self.condition(self.model)
        if answer is None or isinstance(answer, float | np.floating):
            raise ValueError(f"until must return True or False, not {answer}")
        return bool(answer)

    def compare(self, name: str, sign: str | None, number: str) -> bool:
        if name == SINCE_CHECK:
            value = measures_from(self.model, self.score_at_check)["success"]
            self.score_at_check = self.model.score.copy()
        else:
            measures = measures_from(self.model, 0)
            refuse_unknown("measure in until", [name], [*measures, SINCE_CHECK])
            value = measures[name]
        if sign:
            return bool(COMPARISONS[sign](value, float(number)))
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name} is {value!r:.60}, so until must compare it: '{name} > 0.9'")
        return bool(value)


def read_condition(text: str) -> tuple[Any, ...]:
    """The measure, sign and number in "expected_success > 0.99". "signaling_system" has no sign."""
    found = re.fullmatch(r"\s*(\w+)\s*(?:([<>]=?|==)\s*(-?\d*\.?\d+(?:e-?\d+)?)\s*)?", text)
    if not found:
        raise ValueError(
            "until must be a measure, such as 'signaling_system', or a comparison, such as"
            f" 'expected_success > 0.99', not {text!r:.60}"
        )
    return found.groups()
