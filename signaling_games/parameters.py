"""Parameters declared once: the validation, the page's controls and the docs all read them here."""

import contextlib
import copy
import dataclasses
import difflib
import functools
import numbers
import reprlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

SWITCH_WORDS = {"true": True, "yes": True, "on": True, "1": True}
SWITCH_WORDS |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Parameter:
    """What a parameter means and which values it takes."""

    default: Any
    meaning: str
    kind: type  # bool, int, float, str (one of `choices`), or object (checked where it is used)
    low: float = -np.inf
    high: float = np.inf
    choices: tuple[str, ...] = ()  # for `object`, the names that it takes among other values
    slider: tuple[float, float] | None = None  # the part of the range worth dragging through
    live: bool = True  # whether it can change during a run

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.kind is bool:
            return "True or False"
        if self.kind is str:
            return "one of " + ", ".join(self.choices)
        noun = "a whole number" if self.kind is int else "a number"
        if np.isinf(self.low) and np.isinf(self.high):
            return noun
        return f"{noun} from {self.low:,.12g} to {self.high:,.12g}"

    def as_field(self) -> Any:
        """A dataclass field that is declared so."""
        if isinstance(self.default, list | dict | set | np.ndarray):
            default = self.default
            return dataclasses.field(default_factory=lambda: default, metadata={"parameter": self})
        return dataclasses.field(default=self.default, metadata={"parameter": self})

    def read(self, name: str, value: Any) -> Any:
        """Check a value, which may be given as text, and return it as this parameter's kind."""
        text = (
            str(value).strip().lower() if isinstance(value, str | numbers.Number | np.bool_) else ""
        )
        if self.default is None and (value is None or text == "none"):
            return None
        if self.kind is object:
            return unshared(value)
        if self.kind is bool and text in SWITCH_WORDS:
            return SWITCH_WORDS[text]
        if self.kind is str and as_name(text) in self.choices:
            return as_name(text)
        if self.kind in (int, float):
            with contextlib.suppress(ValueError, OverflowError):
                number = float(value if isinstance(value, np.floating) else text)
                if self.low <= number <= self.high and self.kind(number) == number:
                    return self.kind(number)
        raise ValueError(f"{name} must be {self.allowed}, not {reprlib.repr(value)}")


def unshared(value: Any) -> Any:
    """A copy of a list, table or array, which its giver may go on changing. Else the value."""
    is_container = isinstance(value, list | dict | set) or hasattr(value, "__array__")
    return copy.deepcopy(value) if is_container else value


def parameter(
    default: Any, meaning: str, low: float = -np.inf, high: float = np.inf, **details: Any
) -> Any:
    """Declare a dataclass field with its meaning and range. `details` go to `Parameter`."""
    spec = Parameter(default, meaning, details.pop("kind", type(default)), low, high, **details)
    return spec.as_field()


def structural(default: Any, meaning: str, *limits: float, **details: Any) -> Any:
    """Declare a parameter that can't change during a run."""
    return parameter(default, meaning, *limits, live=False, **details)


class Sealable:
    """An object that refuses assignment once `seal` has had it, whatever its subclass is like."""

    def __setattr__(self, name: str, value: Any) -> None:
        if "_sealed" in vars(self):
            raise AttributeError(f"{name} can't be assigned here; use model.set({name}=...)")
        super().__setattr__(name, value)


def seal(sealable: Any) -> Any:
    vars(sealable)["_sealed"] = True
    return sealable


@dataclass(frozen=True)
class Parameters(Sealable):
    """A frozen dataclass whose fields are checked against their declarations."""

    @classmethod
    def declared(cls) -> dict[str, Parameter]:
        """Each field's declaration. A plain field takes any value of its annotated type."""
        return dict(declarations_of(cls))  # type: ignore[arg-type]

    def values(self) -> dict[str, Any]:
        """Each parameter's value, by name."""
        return {name: unshared(getattr(self, name)) for name in self.declared()}

    def unused(self) -> dict[str, str]:
        """The parameters that have no effect beside the present values, each with the reason."""
        return {}

    def __post_init__(self) -> None:
        for name, spec in self.declared().items():
            object.__setattr__(self, name, spec.read(name, getattr(self, name)))


@functools.lru_cache(maxsize=256)
def declarations_of(kind: Any) -> dict[str, Parameter]:
    kinds = {key: each for each in (bool, int, float) for key in (each, each.__name__)}
    return {
        field.name: field.metadata.get("parameter")
        or Parameter(field.default, "", kinds.get(field.type, object))
        for field in dataclasses.fields(kind)
        if field.init
    }


def those_of(kind: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that a class of `Parameters` declares."""
    declared = kind.declared()
    return {name: value for name, value in keywords.items() if name in declared}


def as_name(value: Any) -> str | None:
    """Text as one of our names, however it was typed: "Holme-Kim" is holme_kim. Else None."""
    return value.strip().lower().replace("-", "_") if isinstance(value, str) else None


def refuse_unknown(what: str, names: Iterable[Any], valid: Collection[str]) -> None:
    """Raise a ValueError that lists the valid names if one of `names` is not among them."""
    for name in names:
        if name not in valid:
            close = difflib.get_close_matches(str(name)[:100], valid, n=1)
            hint = f" (did you mean {close[0]}?)" if close else ""
            raise ValueError(
                f"unknown {what} {reprlib.repr(name)}{hint}; choose from {', '.join(valid)}"
            )


def read_numbers(name: str, value: Any) -> np.ndarray:
    """A list or table of finite numbers, also from text: "0.9, 0.1" or "1, 0; 0, 1"."""
    cells = value
    if isinstance(value, str):
        text = value.replace("],", ";").translate(str.maketrans("[](),", "     "))
        rows = [row.split() for row in text.split(";") if row.strip()]
        cells = rows[0] if len(rows) == 1 else rows
    with contextlib.suppress(ValueError, TypeError):
        array = np.array(cells, float, ndmin=1)
        if np.isfinite(array).all():
            return array
    raise ValueError(
        f"{name} must be finite numbers, such as '0.9, 0.1', with ';' between rows of equal"
        f" length, not {reprlib.repr(value)}"
    )
