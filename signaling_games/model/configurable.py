"""A model's parameters as keywords and as attributes, those of a user's subclass included."""

import copy
import dataclasses
import difflib
import inspect
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

import mesa

from signaling_games.fingerprint import describe
from signaling_games.learning_rules import RULES
from signaling_games.model.settings import Settings
from signaling_games.model.setup import RECEIVER, SPECIAL, Setup, refuse_collision
from signaling_games.overrides import is_built_in, mentions, users_attributes, users_classes
from signaling_games.parameters import Parameter
from signaling_games.read_only import StaysFrozen, fixed, is_unlocked, unlocked

# The parameters of all the built-in rules and models. The models add theirs as they are defined.
KNOWN = {
    side + name for rule in RULES.values() for name in rule.declared() for side in ("", RECEIVER)
}
# The attributes that a built-in model has, beside Mesa's and the fixed ones.
OURS = {"stages", "datacollector", "_arguments", "_changes", "_engines", "_played", "_agents_in"}
OURS |= {"_index", "_mirrored", "_scheduled_at", "_scheduled_by_hand", "_grid", "_latest"}
OURS |= {"_agent_ids", "_events", "_first_events", "_sources_for", "_survey"}
CLOCK = ("steps", "time")  # Mesa's, which no stage or measure depends on


class Configurable(StaysFrozen):
    """The part of a model that keeps its parameters. Assigning one is the same as `set`."""

    Settings: ClassVar[type[Settings]] = Settings
    setup: Setup = fixed("use model.set")
    seed: int = fixed()

    _changes = 0  # goes up with each assignment to the model or to an agent
    _arguments: dict[str, Any]  # what the class was called with

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        model = super().__new__(cls)
        names = [*inspect.signature(cls.__init__).parameters][1:] if arguments else []
        vars(model)["_arguments"] = dict(zip(names, arguments, strict=False)) | keywords
        return model

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if is_built_in(cls):
            KNOWN.update(cls.Settings.declared())
        else:
            take_up_declarations(cls)
        show_keywords(cls)

    @classmethod
    def resolve(cls, **keywords: Any) -> Setup:
        """Check a model's keywords, without building it."""
        setup = Setup.resolve(cls.Settings, keywords)
        setup.refuse_unused(setup.values())
        return setup

    def read_keywords(self, keywords: dict[str, Any]) -> tuple[dict[str, Any], Setup]:
        """The constructor's keywords and their setup. `load` has the last word on them."""
        restore = vars(self).pop("_restore", None)
        return restore(keywords) if restore else (keywords, self.resolve(**keywords))

    def own_attributes(self) -> set[str]:
        """The names of the attributes that a user has put on the model."""
        return users_attributes(self, OURS | mesa_attributes())

    def configure(self) -> None:
        """Take up the parameters that can change during a run, or refuse them."""
        raise NotImplementedError

    @property
    def settings(self) -> Any:
        return self.setup.settings

    @property
    def parameters(self) -> dict[str, Any]:
        """The keywords that build this model again, with its seed and its present settings."""
        code = {"stages": vars(self).get("stages"), "events": vars(self).get("_first_events")}
        given = {name: value for name, value in code.items() if value is not None}
        return self.setup.values() | self.own_arguments() | given | {"seed": self.seed}

    def own_arguments(self) -> dict[str, Any]:
        """What a subclass's constructor was given, beside the declared parameters."""
        ours = {*self.declared(), *SPECIAL}
        return {name: value for name, value in self._arguments.items() if name not in ours}

    def declared(self) -> dict[str, Parameter]:
        """The declaration of each keyword that this model takes, its rules' included."""
        return self.setup.declared()

    def set(self, **changes: Any) -> None:
        """Change parameters during the run. If one is refused, nothing changes."""
        self.take_up(setup=self.setup.changed(changes))

    def take_up(self, **attributes: Any) -> None:
        """Assign fixed attributes and take them up. If that is refused, nothing changes."""
        before = {name: vars(self)[name] for name in attributes}
        with unlocked(self):
            try:
                vars(self).update(attributes)
                self.configure()
            except ValueError:
                vars(self).update(before)
                self.configure()
                raise
            finally:
                self.note_change()

    def note_change(self) -> None:
        self._changes += 1

    def refuse_shadows(self) -> None:
        """Refuse an attribute that has a parameter's name, and so would hide it or be lost."""
        for name in self.declared().keys() & vars(self).keys():
            if describe(vars(self).pop(name)) != describe(self.setup.value(name)):
                raise ValueError(f"{name} is a parameter: pass it to the model as a keyword")
        for rule in self.setup.rules:
            for name in rule.declared():
                if isinstance(getattr(type(self), name, None), int | float):
                    raise ValueError(
                        f"{type(self).__name__}.{name} has the name of a parameter of its rule;"
                        f" for another default, write rule = {type(rule).__name__}({name}=...)"
                    )
                if hasattr(type(self), name) or name in (*CLOCK, "running", "random"):
                    refuse_collision(rule, name, f"an attribute of {type(self).__name__}")

    def __setattr__(self, name: str, value: Any) -> None:
        is_users = "setup" in vars(self) and not is_unlocked(self)
        if is_users and not name.startswith("_") and name not in CLOCK:
            if name in self.declared():
                return self.set(**{name: value})
            if not hasattr(self, name) and not mentions(type(self), name):
                self.refuse_lookalike(name)
            self.note_change()
        return super().__setattr__(name, value)

    def refuse_lookalike(self, name: str) -> None:
        """Refuse a new attribute that was surely meant as a parameter."""
        close = difflib.get_close_matches(name, self.declared(), n=1, cutoff=0.9)
        if close or name in KNOWN:
            hint = f" (did you mean {close[0]}?)" if close else ""
            raise AttributeError(f"{name} is no parameter of this model or of its rules{hint}")

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            setup = vars(self).get("setup")
            if setup is None or name not in setup.declared():
                return object.__getattribute__(self, name)  # which raises the usual error
            if name in vars(setup.settings):
                return getattr(setup.settings, name)
            plain = name.removeprefix(RECEIVER)
            is_senders = name == plain and name in setup.rules[0].declared()
            rule = self.rule if is_senders else self.receiver_rule
            return getattr(rule, plain) if plain in rule.declared() else setup.value(name)

    def __copy__(self) -> Any:
        return copy.deepcopy(self)  # a shallow copy would share its urns and its agents

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.declared()]


@cache
def mesa_attributes() -> set[str]:
    return set(vars(mesa.Model()))


def take_up_declarations(kind: Any) -> None:
    """Give a subclass the settings in its body: `share = parameter(...)`, or `n_states = 4`."""
    if any(isinstance(value, dataclasses.Field) for value in vars(kind.Settings).values()):
        raise ValueError(f"{kind.__name__}.Settings needs @dataclass(frozen=True)")
    if isinstance(kind.seed, int):
        raise ValueError(f"{kind.__name__}.seed would have no effect; pass seed as a keyword")
    inherited, fields = kind.Settings.declared(), {}
    for ancestor in reversed(users_classes(kind)):
        for name, value in vars(ancestor).items():
            if isinstance(value, dataclasses.Field):
                fields[name] = value.metadata["parameter"]
            elif name in inherited and not isinstance(value, property):
                fields[name] = dataclasses.replace(inherited[name], default=value)
    if not fields:
        return
    for name in fields:
        ours = [
            vars(each)[name] for each in kind.__mro__ if is_built_in(each) and name in vars(each)
        ]
        if name not in inherited and (ours or name in (*SPECIAL, *CLOCK)):
            raise ValueError(f"{kind.__name__}'s {name} has a name that models use; rename it")
        setattr(kind, name, ours[0] if ours else setting(name))
    declarations = [(name, Any, spec.as_field()) for name, spec in fields.items()]
    settings = dataclasses.make_dataclass(
        "Settings", declarations, bases=(kind.Settings,), frozen=True
    )
    settings.__module__, settings.__qualname__ = kind.__module__, f"{kind.__qualname__}.Settings"
    kind.Settings = settings


def setting(name: str) -> property:
    return property(lambda model: getattr(model.settings, name))


def show_keywords(kind: Any) -> None:
    """Let `help` show the real keywords, unless a user's constructor has its own.

    `seed` is left among the further ones, because `mesa.batch_run` would overwrite it.
    """
    if any("__init__" in vars(ancestor) for ancestor in users_classes(kind)):
        kind.__signature__ = None
        return
    defaults = {name: spec.default for name, spec in kind.Settings.declared().items()}
    named = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
        for name, default in (defaults | {"stages": None, "events": None, "rng": None}).items()
    ]
    further = inspect.Parameter("kwargs", inspect.Parameter.VAR_KEYWORD)
    kind.__signature__ = inspect.Signature([*named, further])
    if is_built_in(kind) and kind.__doc__:
        lines = [f"{name}: {spec.meaning}" for name, spec in kind.Settings.declared().items()]
        lines += ["seed: The same seed gives the same run.", "Also the parameters of the rule."]
        kind.__doc__ = "\n    ".join([f"{inspect.cleandoc(kind.__doc__)}\n\nKeywords:", *lines])
