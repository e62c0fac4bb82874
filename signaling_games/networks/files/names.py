"""Whom the cells of a table name: one person, several, no one, or someone spelt otherwise."""

import re
from collections import Counter
from collections.abc import Iterator
from unicodedata import normalize

from signaling_games.networks.files.cells import AND, GAPS, show
from signaling_games.networks.files.columns import Column
from signaling_games.networks.files.headings import PARTNERS, ROLES, SERIES, pairs, words
from signaling_games.networks.files.options import BETWEEN_NAMES
from signaling_games.networks.files.table import Table

WHOLE = re.compile(r"\d+|\d{1,15}\.0+|\d(\.\d+)?[eE]\+0?\d")  # the node 2, also as 2.0 or 2E+00
CODE = re.compile(r"(?i)0|-\d+|99+|x|\W+|#.*[!?]")
REMARK = re.compile(r"(?i)(no|not|did|off)( .*)?|ill|sick|away|every\w+|idk|.*(\)|know|sure)")


class Names:
    """The names in the linked columns. `people` have a row, and `gaps` stand for no one."""

    def __init__(self, ends: list[Column], table: Table) -> None:
        self.builder, self.options, self.people = table.builder, table.options, ends[0].cells
        self.cells = cells = {cell for column in ends[1:] for cell in column.cells}
        self.are_numbers = all(WHOLE.fullmatch(c) or c.lower() in GAPS for c in self.people | cells)
        is_survey = ends[1].is_friends
        self.gaps = GAPS if table.header or self.are_numbers else set()
        is_pair = pairs([ends[0].heading, ends[1].heading], ROLES, SERIES, PARTNERS)
        if ends[0].names and is_pair and not is_survey:
            self.gaps = {gap for gap in GAPS if not gap.isalpha()}  # NA may be a name there
        self.spellings: dict[str, str] = {}
        self.left_out: set[str] = set()  # on request
        self.split = self.options.split
        if self.split is None:
            self.split = self._find_split(is_survey, is_roll=ends[0].is_key and ends[0].is_owner)
        self.builder.used |= {"split": self.split, "ignore_case": self.options.ignore_case}

    def one(self, cell: str) -> str:
        if not cell or (self.are_numbers and cell.lower() in GAPS):
            raise ValueError("a name is missing. Each row needs its own, also under a merged cell.")
        if "\n" in cell:
            raise ValueError(f"{show(cell)} runs on to a new line. Is a quotation mark open?")
        if self.are_numbers:
            return cell if cell.isdecimal() else f"{float(cell):.15g}"
        plain = normalize("NFKC", cell).casefold().replace(" ", "").replace("\u2019", "'")
        first = self.spellings.setdefault(plain.rstrip("."), cell)
        if first == cell or self.options.ignore_case is False:
            return cell
        if not self.options.ignore_case:
            self.builder.ask(f"{show(first, cell)} could be one name or two.", "ignore_case")
        self.builder.changes[f"Took {show(cell)} for {show(first)}."] += 1
        return first

    def all_in(self, cell: str) -> Iterator[str]:
        for part in self._parts(cell, self.split):
            is_someone = part in self.people or (part == "Nan" and not self.are_numbers)
            if part.lower() in self.gaps and not is_someone:
                self.builder.changes[f"Took {show(part)} for no one."] += 1
            elif (name := self.one(part)) not in self.left_out:
                yield name

    def _parts(self, cell: str, split: str) -> list[str]:
        if not split or cell in self.people or cell.lower() in GAPS:
            return [cell] if cell else []
        pattern = f"[{re.escape(split)}]" + (f"|{AND}" if "&" in split else "")
        return [part.strip() for part in re.split(pattern, cell) if part.strip()]

    def _find_split(self, is_survey: bool, is_roll: bool) -> str:
        """The marks between several names in one cell, if any cell holds several."""
        phrases = [c for c in sorted(self.cells - self.people) if not c.rstrip(".").isalnum()]
        listed = {p for cell in phrases for p in self._parts(cell, BETWEEN_NAMES) if p != cell}
        if (is_survey or is_roll) and listed and listed <= self.people:
            return BETWEEN_NAMES
        known = {name.casefold() for name in self.people | self.cells}
        odd = set(BETWEEN_NAMES).difference(*self.people)  # marks that no one's name holds
        for cell in (cell for cell in phrases if cell.lower() not in GAPS):
            parts = {*self._parts(cell, BETWEEN_NAMES), *self._parts(cell, ";")} - {cell}
            is_list = known & {*map(str.casefold, parts)} or self.people >= {*cell.split(" ")}
            may_be_list = odd & {*cell} or known & {*words(cell)} or cell.count(",") > 1
            if is_list or (is_survey and may_be_list):
                self.builder.ask(f"{show(cell)} could be one name or several.", "split")
        return ""

    def check_roll(self, roll: list[str], one_row_each: bool) -> None:
        """Doubt people with two rows, and those friends without a row who may be no one new."""
        builder, rows = self.builder, Counter(map(self.one, filter(None, roll)))
        if one_row_each and (twice := [name for name in rows if rows[name] > 1]):
            builder.doubt(
                f"there are several rows, and perhaps several people, for {show(*twice)}."
            )
        named = {name for cell in sorted(self.cells) for name in self.all_in(cell)}
        new = sorted(named - rows.keys())
        if one_row_each and len(rows) > 2 and named.isdisjoint(rows):
            advice = "Does another column call the people as their friends do?"
            builder.doubt(f"no friend has a row: {show(*new)} are unlike {show(*rows)}. {advice}")
        if odd := _odd_ones(new, {*rows}):
            cause = f"there is no row for {show(*odd)}, which may be a code, a remark or misspelt."
            self.left_out = {*odd} if builder.doubt(cause, can_go=True) else set()
        if added := [name for name in new if name not in self.left_out]:
            builder.changes[f"Added the friends without a row: {show(*added)}."] += 1


def _odd_ones(new: list[str], roll: set[str]) -> list[str]:
    """Those friends without a row who don't look like someone who was away."""
    near = {slip for name in roll if new for slip in [*_slips(name), *name.casefold().split()]}
    ids = {name[:-1] + "9" for name in [*new, *roll] if re.fullmatch("9+8", name)}
    have_capitals = all(name[0].isupper() for name in roll)

    def is_odd(name: str) -> bool:
        if CODE.fullmatch(name) or REMARK.fullmatch(name):
            return name not in ids  # after 98, the id 99 is no code
        ends_in_another = any(name.split(" ", n)[-1] in roll for n in (1, 2, 3))  # Cy und Di
        return (have_capitals and name.islower()) or ends_in_another or bool(near & _slips(name))

    return list(filter(is_odd, new))


def _slips(name: str) -> set[str]:
    """A name, and it with any one letter left out. Two names one slip apart share one of these."""
    name = name.casefold()[:40]
    places = range(len(name)) if len(name) > 3 and not re.search(r"\d", name) else ()
    return {name, *(name[:i] + name[i + 1 :] for i in places)}
