"""Presets to teach from. tests/test_lessons.py checks what each one says over many seeds."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Lesson:
    name: str  # in the address: `?lesson=pooling`
    title: str
    view: str
    question: str  # to ask the class before pressing Play
    watch: str
    speed: str
    settings: dict[str, Any] = field(default_factory=dict)
    change: dict[str, Any] = field(default_factory=dict)  # a second run, to compare with the first
    twist: str = ""  # on the button that makes the change

    @property
    def start(self) -> dict[str, Any]:
        """Its settings, with a fixed seed, so that a lecture can be rehearsed."""
        return {"seed": 1} | self.settings

    def card(self, twisted: bool = False) -> dict[str, str]:
        """What the page shows of it."""
        texts = {key: getattr(self, key) for key in ("name", "title", "view", "question", "watch")}
        return texts | {"twist": "Back to the first run" if twisted and self.twist else self.twist}


_LESSONS = [
    Lesson(
        "meaning",
        "Meaning from nothing",
        "pair",
        "Can two strangers agree on what A means without ever discussing it?",
        "Press Step a few times, then Play: each lucky success adds a ball, until two paths carry"
        " nearly every play. Press New seed, and A may come to mean the other state.",
        speed="30",
    ),
    Lesson(
        "pooling",
        "Stuck in pooling",
        "pair",
        "The pair is right nine times in ten. Is it communicating?",
        "State 1 occurs 90% of the time, and the receiver learns to take act 1 whatever it hears."
        " With nearly empty urns at the start, most pairs learn to signal the rare state too.",
        speed="1000",
        settings={"state_probs": "0.9, 0.1", "initial_weight": 10},
        change={"initial_weight": 0.01},
        twist="Start with emptier urns",
    ),
    Lesson(
        "forgetting",
        "Forgetting helps",
        "compare",
        "Who finds a language more often: those who remember, or those who forget?",
        "With four states, about one Roth-Erev pair in five is still pooling at the end. Nearly all"
        " the pairs that forget reach a signaling system.",
        speed="max",
        settings={
            "rules": "roth_erev,forgetting,forget_on_failure",
            "n_states": 4,
            "forgetting": 0.1,
            "rounds": 100_000,
        },
    ),
    Lesson(
        "portrait",
        "Two languages, equally good",
        "compare",
        "Both signaling systems pay the same. What decides between them?",
        "Each pair starts with randomly filled urns, and its path is drawn over the arrows of the"
        " replicator dynamics. Chance decides, and either corner is as likely as the other.",
        speed="max",
        settings={"rules": "roth_erev", "initial_weight": 10, "random_weights": True},
    ),
    Lesson(
        "inventing",
        "Inventing words",
        "pair",
        "The sender starts with no words at all. How many will it end up with?",
        "Drawing the black ball tries a new message, which is kept only if it succeeds. The pair"
        " learns to signal, and usually keeps at least twice as many words as there are states.",
        speed="30",
        settings={"rule": "inventing", "n_states": 3, "n_messages": 16},
    ),
    Lesson(
        "lattice",
        "Dialects on a lattice",
        "society",
        "If everyone talks only to four neighbours, will one language win?",
        "Small patches merge into a few large dialects, whose borders then move only slowly. Colour"
        " by local success to see that the misunderstandings lie along the borders.",
        speed="100",
        settings={"network": "lattice", "n_agents": 608, "n_messages": 3, "mirror": True},
    ),
    Lesson(
        "society",
        "The paper's society",
        "society",
        "Can a society understand itself without sharing one language?",
        "Success passes 80% within a thousand rounds, yet the society stays split into many"
        " regions. Across most borders, the two lexicons differ in one message only.",
        speed="1000",
    ),
    Lesson(
        "extinction",
        "No extinction, no regions",
        "society",
        "What if agents never forget a word that they have understood?",
        "Success nears 100%, as everyone learns each neighbour's private dialect, and the map"
        " stays in over a hundred pieces. With extinction success is lower, but the regions grow.",
        speed="1000",
        settings={"extinction": False},
        change={"extinction": True},
        twist="Rerun with extinction",
    ),
    Lesson(
        "grammar",
        "Saying what was never said",
        "language",
        "Can the receiver understand a sentence that it has never heard?",
        "Words and an order settle together, and the unseen meanings come free. With one word for"
        " each whole meaning, learning is slower and the unseen ones remain guesses.",
        speed="100",
        change={"holistic": True},
        twist="One word a meaning",
    ),
    Lesson(
        "word_order",
        "Word-order regions",
        "language",
        "Six word orders work equally well. Will a society settle on one?",
        "Neighbours come to share an order, and most of the six survive, in regions of their own."
        " In a village where all talk to all, one order takes nearly everyone.",
        speed="100",
        settings={"network": "holme_kim", "n_agents": 200},
        change={"network": "complete", "n_agents": 20},
        twist="Try a village",
    ),
]
LESSONS = {lesson.name: lesson for lesson in _LESSONS}
