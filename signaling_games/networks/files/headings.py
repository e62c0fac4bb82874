"""What the headings of a table's columns mean."""

import re
from collections.abc import Sequence
from itertools import product

# Pairs of words that tell the two ends of a link apart.
PLAIN_ENDS = "source/target from/to"
ROLES = f"""{PLAIN_ENDS} source/destination origin/destination src/dst src/dest ego/alter u/v i/j
    sender/receiver sender/recipient tail/head parent/child"""
SERIES = "start/end 0/1 1/2 a/b x/y"  # things other than nodes come in these pairs too
# These could be a link too, so they count only in a row that is known to be the header.
PARTNERS = """boss/worker manager/employee follower/followee user/follower caller/callee
    citing/cited winner/loser home/away origin/dest src/trg src/tgt"""

NODES = {"id", "node", "vertex", "name", "person", "user", "actor", "agent", "student", "pupil"}
PEOPLE = {"friend", "neighbor", "neighbour"}  # a choice may be a pizza, and Alter is age in German
FRIENDS = {*PEOPLE, "nominee", "nomination", "choice", "alter"}
FILLERS = {"best", "first", "second", "third", "st", "nd", "rd", "th", "name", "id", "a", "b", "c"}
FILLERS |= {"what", "is", "your", "other", "close"}
# Under team1,team2 numbers are nodes, and under choice1,choice2 not even names are.
LINKED = {"author", "character", "member", "player", "individual", "team", "animal", "gene", "id"}
LINKED |= {"protein", "word", "page", "country", "city", "station", "airport", "item", "var"}
CHOSEN = {"choice", "option", "subject", "course", "answer"}
WEIGHTS = {"weight", "strength", "value", "count", "frequency", "sign", "gewicht", "poids", "peso"}
OF_LINKS = {"id", "type", "kind", "label", "relation", "relationship", *WEIGHTS}
TIMES = {"time", "timestamp", "date", "day", "week", "term", "round", "wave", "year", "age"}
TIMES |= {"morning", "afternoon", "monday", "tuesday", "wednesday", "thursday", "friday"}
TIMES |= {"mon", "tue", "wed", "thu", "fri"}
GROUPS = {"class", "classroom", "school", "village"}  # whose members may each be counted from 1
DISLIKES = {"dislike", "disliked", "least", "negative", "reject", "rejected", "rejection", "enemy"}
DISLIKES |= {"avoid", "hate", "foe"}
TOTALS = {"total", "grand", "sum", "average", "mean"}


def words(cell: str) -> list[str]:
    """The words of a heading: FromNodeId and from_node_id give the same."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:80]).lower())


def stem(cell: str) -> set[str]:
    """A heading's words, without numbers or a plural's s: "Friends 2" gives {"friend"}."""
    return {re.sub(r"(?<=\w\w)s$", "", word) for word in words(cell) if word.isalpha()}


def says(cell: str, vocabulary: set[str]) -> bool:
    return bool(stem(cell) & vocabulary) and stem(cell) <= vocabulary | FILLERS


def pairs(cells: Sequence[str], *roles: str) -> list[tuple[int, int]]:
    """Columns whose headings differ in just one word, as from_id and to_id do."""
    headings, found = [words(cell) for cell in cells[:200]], []
    for role, (source, heading) in product(" ".join(roles).split(), enumerate(headings)):
        first, second = role.split("/")
        twin = [second if word == first else word for word in heading]
        if first in heading and twin in headings:
            found.append((source, headings.index(twin)))
    return found
