"""Tables with a link a row, or with a name and its friends a row."""

import re
from collections import Counter
from functools import cached_property
from unicodedata import normalize

import networkx as nx

from signaling_games.networks.files.cells import GAPS, is_name, number, show, typed, value
from signaling_games.networks.files.columns import TIMES, WEIGHTS, Columns, stem, words
from signaling_games.networks.files.options import BETWEEN_NAMES
from signaling_games.networks.files.table import Row

WHOLE = re.compile(r"\d+|\d{1,15}\.0+|\d(\.\d+)?[eE]\+0?\d")  # the node 2, also as 2.0 or 2E+00
NO_ANSWER = re.compile(r"(?i)0|-\d+|99+|[x.]|no|#[A-Z/0]+[!?]")  # codes for it, and errors: #REF!
MOST = 0.75  # of all pairs


class LinkTable(Columns):
    """Columns that hold links: a `source`, its `targets`, perhaps a `weight`, and `others`."""

    def read(self, layout: str | None) -> None:
        """Settle each choice in turn, by its option or else by the table. Then add the rows."""
        builder, options, weight = self.builder, self.table.options, self.table.options.weight
        builder.offer("columns", None, self._answers(self.all))
        ends = [self._position(asked, "columns") for asked in options.columns or ()]
        if len(ends) == 3 and weight is None and layout != "lists" and not self.names[ends[2]]:
            weight = None if ends[2] in self.friends else ends.pop()
        self.source, *self.targets = ends = ends or self.find_ends(layout)
        builder.offer("columns", ",".join(self._answers(ends)))
        builder.offer("layout", "lists" if layout == "lists" or ends[2:] else "edges")
        who, *whom = self._answers(ends).values()
        builder.notes += [f"Read as a table of links from {show(who)} to {show(*whom)}."]

        self.people, builder.line = self.values[self.source], 0
        cells = set[str]().union(*(self.values[target] for target in self.targets))
        self.is_numbered = all(WHOLE.fullmatch(c) or c.lower() in GAPS for c in self.people | cells)
        self.spellings: dict[str, str] = {}
        builder.offer("ignore_case", options.ignore_case)
        self.split = self._find_split(cells) if options.split is None else options.split
        builder.offer("split", self.split)
        are_lists = bool(layout == "lists" or ends[2:] or self.split)
        is_roll = bool(self.friends) and self.source in self.keys  # a row for each person
        are_lists |= is_roll and ends[1] > self.source + 1
        named = {name for cell in cells for name in self._parts(cell, self.split)}
        self.no_one = self._find_gaps(named)
        if self.header and (are_lists or is_roll or (self.friends and not self.is_numbered)):
            self._check_roll(named - self.no_one, are_lists)

        self.others = [column for column in self.all if column not in ends and self.values[column]]
        builder.offer("weight", None, self._answers(self.others) | {"none": "none"})
        weight = self._find_weight() if weight is None and not are_lists else weight
        self.weight = None if weight in (None, "none") else self._position(weight, "weight")
        builder.offer("weight", "".join(self._answers([self.weight])) or "none")
        others = [column for column in self.others if column != self.weight]
        if others and not (are_lists and self.header):
            builder.changes[f"Ignored the columns {show(*self._answers(others).values())}."] += 1
        self._add_rows(are_lists, attributes=others if are_lists and self.header else [])

    def _answers(self, columns: list | range) -> dict[str, str]:
        """How an option names these columns: by the heading if that is safe, or by position."""
        safe = [h for h in self.headings if self.headings.count(h) == 1 and is_name(h)]
        labels = {c: self.labels[c] for c in columns if c is not None and c in self.all}
        return {h if h in safe and "," not in h else str(c): h for c, h in labels.items()}

    def _position(self, asked: str | int, option: str) -> int:
        found = [c for c in self.all if str(asked).lower() == self.headings[c].lower()]
        if not (asked in self.all or len(found) == 1):
            raise self.builder.ask(f"the table has no column {asked!r}, or more than one.", option)
        return int(asked) if asked in self.all else found[0]

    def _parts(self, cell: str, split: str) -> list[str]:
        if not split or cell in self.people or cell.lower() in GAPS:
            return [cell]
        pattern = f"[{re.escape(split)}]" + r"|\band\b" * ("&" in split)
        return [part.strip() for part in re.split(pattern, cell)]

    def _find_split(self, cells: set[str]) -> str:
        """The marks between several names in one cell, if any cell holds several."""
        known = {name.casefold() for name in self.people | cells}
        lists = {c: parts for c in cells if (parts := self._parts(c, BETWEEN_NAMES)) != [c]}
        if lists and self.friends and (self.people | {""}) >= set().union(*lists.values()):
            return BETWEEN_NAMES
        odd = set(BETWEEN_NAMES).difference(*self.people)  # marks that no one's name holds
        inner = {c: {p.casefold() for p in lists[c] + self._parts(c, ";") if p != c} for c in lists}
        doubts = [c for c in lists if inner[c] & known or (self.friends and odd.intersection(c))]
        phrases = [cell for cell in cells - self.people if not cell.rstrip(".").isalnum()]
        doubts += [cell for cell in phrases if self.friends and known.intersection(words(cell))]
        doubts += [cell for cell in phrases if self.people >= {*cell.split(" ")}]
        if doubts:
            raise self.builder.ask(f"{show(min(doubts))} could be one name or several.", "split")
        return ""

    def _find_gaps(self, named: set[str]) -> set[str]:
        """The entries that stand for no one. Under source and target, any word may be a name."""
        gaps = {name for name in named if name and name.lower() in GAPS}
        if not self.is_numbered:
            is_plain = not self.friends and (self.source, *self.targets) in self.pairs
            gaps = {g for g in gaps if self.header and not (is_plain and g.isalpha())}
        if gaps := gaps - self.people:
            self.builder.changes[f"Took {show(*sorted(gaps))} for no one."] += 1
        return gaps | {""}

    def _check_roll(self, named: set[str], are_lists: bool) -> None:
        """Doubt people with two rows, and those friends without a row who may be no one new."""
        rows = Counter(self._name(row.cell(self.source)) for row in self.rows)
        if twice := [name for name, n_rows in rows.items() if n_rows > 1 and are_lists]:
            self.builder.doubt(f"{show(*twice)} has several rows, and could be several people.")
        if new := [name for name in sorted(named) if self._name(name) not in rows]:
            self.builder.changes[f"Added the friends without a row: {show(*new)}."] += 1
        near = {slip for name in rows if new for slip in [*_slips(name), *name.casefold().split()]}
        if odd := [name for name in new if NO_ANSWER.fullmatch(name) or near & _slips(name)]:
            self.builder.doubt(f"{show(*odd)} has no row: it may be a code, cut short or misspelt.")

    def _find_weight(self) -> int | None:
        """A column headed so, or the one that says who is linked where all pairs are listed."""
        named = [c for c in self.others if self.headings[c].lower().removesuffix("s") in WEIGHTS]
        if named and not all(map(is_name, self.values[named[0]])):
            return named[0]
        cells = {c: {row.cell(c) for row in self.rows} for c in self.others[:100]}
        varying = [c for c in cells if len(cells[c]) > 1 and (c or self.headings[0])]  # no index
        varying = [c for c in varying if not stem(self.headings[c]) & (TIMES | {"id"})]
        has_zeros = any(value(cell) == 0 for c in varying if not self.names[c] for cell in cells[c])
        is_full = bool(varying) and len(self.rows) >= 6 and self._share_of_pairs == 1
        if is_full and has_zeros and self.header and len(varying) == 1:
            return varying[0]
        if is_full or (has_zeros and self._share_of_pairs >= MOST):
            raise self.builder.ask("nearly every pair is listed: what marks the links?", "weight")
        is_third = not self.header and self.others == [2]  # large numbers there are times
        return 2 if is_third and all(0 < abs(number(c) or 0) < 1e8 for c in cells[2]) else None

    @cached_property
    def _share_of_pairs(self) -> float:
        """The share of all pairs that the rows list, within each group that is linked at all."""
        ends = ((row.cell(self.source), row.cell(self.targets[0])) for row in self.rows)
        listed = nx.Graph((a, b) for a, b in ends if a != b and b)
        groups = [group for group in nx.connected_components(listed) if len(group) > 2]
        possible = sum(len(group) * (len(group) - 1) for group in groups)
        return sum(len(listed[node]) for group in groups for node in group) / (possible or 1)

    def _add_rows(self, are_lists: bool, attributes: list[int]) -> None:
        builder, options, targets = self.builder, self.table.options, set(self.targets)
        kind = next((c for c in self.all if "type" in stem(self.headings[c])), self.width)  # Gephi
        for row in self.rows:
            builder.line, width = row.line, len((self.header or row).cells)
            if len(row.cells) > width and not options.columns and options.layout != "lists":
                cause = f"this row has {len(row.cells)} cells, not {width}. Is a name unquoted?"
                raise builder.ask(cause, "layout", "lists")
            if not (row.is_cut or row.cells[1:] or self.friends or are_lists):
                raise ValueError(f"{show(*row.cells)} is not two names.")
            source = builder.node(self._name(row.cell(self.source)))
            directed = {"directed": True, "undirected": False}.get(row.cell(kind).lower())
            cells = [cell for column, cell in enumerate(row.cells) if column in targets]
            for name in (name for cell in cells for name in self._parts(cell, self.split)):
                if name not in self.no_one:
                    builder.link(source, self._name(name), self._weight(row), directed)
            for column in filter(row.cell, attributes[: len(row.cells)]):
                builder.nodes[source][self.labels[column]] = typed(row.cell(column))
        builder.line = 0
        if not builder.arcs:
            raise ValueError("the table holds no link between two nodes.")

    def _name(self, cell: str) -> str:
        if not cell or "\n" in cell or (self.is_numbered and cell.lower() in GAPS):
            raise ValueError("a name is missing, or a quotation mark runs it on to the next line.")
        if self.is_numbered:
            return cell if cell.isdecimal() else f"{float(cell):.15g}"
        plain = normalize("NFKC", cell).casefold().replace(" ", "").replace("\u2019", "'")
        first = self.spellings.setdefault(plain.rstrip("."), cell)
        if first == cell or self.table.options.ignore_case is False:
            return cell
        if not self.table.options.ignore_case:
            raise self.builder.ask(f"{show(first, cell)} could be one name or two.", "ignore_case")
        self.builder.changes[f"Took {show(cell)} for {show(first)}."] += 1
        return first

    def _weight(self, row: Row) -> float | None:
        if self.weight is None:
            return None
        if (cell := row.cell(self.weight)).lower() in GAPS:  # among all pairs, a gap is no link
            return 0 if len(self.rows) >= 6 and self._share_of_pairs >= MOST else None
        may_be_thousands = self.table.separator != ";" and re.fullmatch(r"[1-9]\d?\d?,\d{3}", cell)
        if value(cell) is None or may_be_thousands:
            raise self.builder.ask(f"the weight {show(cell)} is not a plain number.", "weight")
        return value(cell)


def _slips(name: str) -> set[str]:
    """A name, and it with any one letter left out. Two names one slip apart share one of these."""
    places = range(len(name)) if 3 < len(name) < 40 and not re.search(r"\d", name) else []
    return {name.casefold(), *((name[:i] + name[i + 1 :]).casefold() for i in places)}
