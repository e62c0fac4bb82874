"""What a lesson is made of. `lessons.py` has the lessons."""

from dataclasses import dataclass, field
from typing import Any

from signaling_games.viz.page.demonstration import Settings, as_text, text_of


@dataclass(frozen=True)
class Variant:
    """A second run of a lesson, from the same seed, to compare with the first."""

    label: str  # on the yellow button
    changes: Settings
    speed: str | None = None  # if it needs another


@dataclass(frozen=True)
class Lesson:
    """A question for a class, and a run that answers it. Only `answer` gives the answer away."""

    name: str  # in the address: `?lesson=pooling`
    title: str
    view: str
    question: str
    setup: str  # what the class needs to know to make a guess
    answer: str
    speed: str
    settings: Settings = field(default_factory=dict)
    variant: Variant | None = None
    colouring: str | None = None  # of the map, if not the usual one

    def settings_of(self, variant: bool) -> Settings:
        """With a fixed seed, so that a lecture can be rehearsed."""
        changes = self.variant.changes if variant and self.variant else {}
        return {"seed": 1} | self.settings | changes

    def speed_of(self, variant: bool) -> str:
        return (variant and self.variant and self.variant.speed) or self.speed

    def is_variant(self, settings: Settings) -> bool:
        if not self.variant:
            return False
        return as_text(self.variant.changes).items() <= as_text(settings).items()

    def switch(self, settings: Settings) -> Settings:
        """The changes that the yellow button makes. All other settings stay as they are."""
        wanted = self.settings_of(not self.is_variant(settings))
        names = self.variant.changes if self.variant else {}
        return {name: wanted.get(name) for name in names}

    def departures(self, settings: Settings) -> list[str]:
        """The settings, other than the seed, that are not the lesson's own."""
        own = self.settings_of(self.is_variant(settings))
        names = [name for name in own | settings if name != "seed"]
        return [name for name in names if text_of(own.get(name)) != text_of(settings.get(name))]

    def summary(self) -> dict[str, Any]:
        """Its entry in the list of lessons."""
        return {key: getattr(self, key) for key in ("name", "title", "view", "question")}
