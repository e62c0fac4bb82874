"""The page's own words for the models' keywords, and messages put into those words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from signaling_games.learning_rules import NAMED_RULES, RULES
from signaling_games.model.setup import RECEIVER, SECOND
from signaling_games.viz.pictures.names import RULE_LABELS, in_words

LABELS = RULE_LABELS | {
    "barabasi_albert": "Barabási-Albert",
    "cost_high": "Cost to the high type",
    "cost_low": "Cost to the low type",
    "depth": "Depth",
    "erdos_renyi": "Erdős-Rényi",
    "holme_kim": "Holme-Kim",
    "les_miserables": "Les Misérables",
    "moore_lattice": "Lattice with diagonals",
    "n_links": "Links an agent",
    "rewire_prob": "Rewiring",
    "second_rule": "Second rule",
    "sender_payoff": "Sender's payoff",
    "sir_philip_sidney": "Sir Philip Sidney",
    "state_probs": "State odds",
    "triangle_prob": "Triangles",
    "watts_strogatz": "Watts-Strogatz",
}
# Where a model's message speaks to a programmer.
REPHRASED = {
    "it asks two things of one urn": "each state that the players can tell apart needs a message"
    " of its own, and states that look alike to the sender need the same one",
    "set rescale_rewards=True": "switch rescale_rewards on",
    "True or False": "on or off",
    " ** ": " to the power of ",
}
CLASS_NAMES = {kind.__name__: name for name, kind in NAMED_RULES.items()}
KEYWORD = re.compile(r"[a-z]+(_[a-z]+)+")
WORD = re.compile(r"(?<!\w)'[^']*'|[\w-]+")  # what a visitor typed is quoted, and is left alone
NAMES_TO_TYPE = "; choose from "  # these go into an address or a box as they are
MAX_PROBLEMS = 12


def label_of(name: str) -> str:
    if name.startswith(RECEIVER):
        return f"Receiver's {label_of(name.removeprefix(RECEIVER)).lower()}"
    if name.startswith(SECOND) and name not in LABELS:
        return f"Second rule's {label_of(name.removeprefix(SECOND)).lower()}"
    return LABELS.get(name, in_words(name))


def for_visitors(message: str) -> str:
    """A message as a sentence, with the labels of the controls in place of names from Python."""
    for phrase, plainer in REPHRASED.items():
        message = message.replace(phrase, plainer)
    message, offer, names = message.partition(NAMES_TO_TYPE)

    def labelled(found: re.Match[str]) -> str:
        name = CLASS_NAMES.get(found[0], found[0])
        is_listed_rule = name in RULES and "a rule from" in message[: found.start()]
        is_name = name in LABELS or name != found[0] or KEYWORD.fullmatch(name)
        return label_of(name) if is_name or is_listed_rule else name

    text = WORD.sub(labelled, message) + offer + names
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))


class Problems:
    """The parts of an address or a file that had to be left out, so that each can be named."""

    def __init__(self) -> None:
        self.found: list[str] = []

    def add(self, message: str, field: str = "") -> None:
        self.found.append(f"{field[:60]}: " * bool(field) + for_visitors(message))

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Note a ValueError, and go on after the block."""
        try:
            yield
        except ValueError as error:
            self.add(str(error))

    def __str__(self) -> str:
        more = len(self.found) - MAX_PROBLEMS
        return "\n".join(self.found[:MAX_PROBLEMS] + [f"And {more} more."] * (more > 0))
