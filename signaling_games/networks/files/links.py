"""Tables with a link a row, or with a name and its friends a row."""

import re
from functools import cached_property

import networkx as nx

from signaling_games.networks.files.cells import GAPS, number, show, typed, value
from signaling_games.networks.files.columns import BETWEEN_NAMES, TIMES, Columns
from signaling_games.networks.files.headers import FRIENDS, WEIGHTS, says, split_header, stem
from signaling_games.networks.files.matrices import read_matrix
from signaling_games.networks.files.table import Row, Table

WHOLE = re.compile(r"\d{1,15}\.0+|\d(\.\d+)?[eE]\+0?\d")  # the node 2, written as 2.0 or 2E+00
NO_WEIGHTS = TIMES | {"id"}
MOST = 0.75  # of all pairs


def read_table(table: Table, layout: str | None) -> None:
    builder = table.builder
    builder.line, builder.first_rows = 0, [row.cells for row in table.rows[:10]]
    builder.offer("layout", layout)
    is_links = layout in ("edges", "lists") or (not layout and table.options.columns)
    if not table.rows or (not is_links and read_matrix(table, layout)):
        return
    header, rows = split_header(table)
    builder.offer("header", header is not None)
    rows = [row for row in rows if not header or row.cells != header.cells]  # of joined files
    is_total = rows and re.match(
        r"(?i)((grand )?total|sum)\t(\t|\d|$)", "\t".join([*rows[-1].cells, ""])
    )
    if is_total and not any(rows[-1].cells[0] in row.cells for row in rows[:-1]):
        builder.note(f"Skipped the last row, {show(rows.pop().cells[0])}.", change=True)
    if rows:
        builder.line = header.line if header else 0
        LinkTable(table, header, rows).read(layout)


class LinkTable(Columns):
    """Columns that hold links: a `source`, its `targets`, perhaps a `weight`, and `others`."""

    def read(self, layout: str | None) -> None:
        builder = self.builder
        ends, weight = self.chosen(layout)
        self.source, *self.targets = ends
        self.others = [column for column in self.all if column not in ends and self.values[column]]
        self.people = self.values[self.source]
        self.cells = set[str]().union(*(self.values[target] for target in self.targets))
        self.is_survey = any(says(heading, FRIENDS) for heading in self.headings)
        everyone = [cell for cell in self.people | self.cells if cell.lower() not in GAPS]
        self.is_numbered = all(cell.isdecimal() or WHOLE.fullmatch(cell) for cell in everyone)
        self.spellings: dict[str, str] = {}
        self.split = self._find_split() if builder.options.split is None else builder.options.split
        builder.offer("split", self.split)
        are_lists = layout == "lists" or len(ends) > 2 or bool(self.split)
        self.weight = self._find_weight(weight, are_lists)
        builder.offer("layout", "lists" if layout == "lists" or len(ends) > 2 else "edges")
        builder.offer("ignore_case", builder.options.ignore_case)
        who, *whom = (self.labels[column] for column in ends if column in self.all)
        builder.note(f"Read as a table of links from {show(who)} to {show(*whom)}.")
        self.others = [column for column in self.others if column != self.weight]
        self._add_rows(attributes=self.others if are_lists and self.header else [])

    def _parts(self, cell: str, split: str) -> list[str]:
        if not split or cell in self.people:
            return [cell]
        pattern = f"[{re.escape(split)}]" + r"|\band\b" * ("&" in split)
        return [part.strip() for part in re.split(pattern, cell)]

    def _find_split(self) -> str:
        """The marks between several names in one cell, if any cell holds several."""
        known = {name.casefold() for name in self.people | self.cells}
        lists = {cell: self._parts(cell, BETWEEN_NAMES) for cell in sorted(self.cells)}
        lists = {c: parts for c, parts in lists.items() if parts != [c] and c.lower() not in GAPS}
        if lists and self.is_survey and (self.people | {""}) >= set().union(*lists.values()):
            return BETWEEN_NAMES
        people_hold_marks = any(mark in name for name in self.people for mark in BETWEEN_NAMES)
        doubtful = [c for c in lists if known.intersection(map(str.casefold, lists[c]))]
        doubtful += lists if self.is_survey and not people_hold_marks else []
        doubtful += sorted(c for c in self.cells - self.people if self.people >= {*c.split(" ")})
        if doubtful:
            raise self.builder.ask(f"{show(doubtful[0])} could be one name or several.", "split")
        return ""

    def _find_weight(self, asked: str | int | None, are_lists: bool) -> int | None:
        self.builder.offer("weight", None, self.answers(self.others) | {"none": "none"})
        if asked is None:
            weight = None if are_lists else self._usual_weight()
        else:
            weight = None if asked == "none" else self.position(asked, "weight")
        self.builder.offer("weight", "none" if weight is None else "".join(self.answers([weight])))
        return weight

    def _usual_weight(self) -> int | None:
        """A column headed so, or the one that says who is linked where all pairs are listed."""
        numeric = [column for column in self.others if not self.names[column]]
        if named := [column for column in numeric if says(self.headings[column], WEIGHTS)]:
            return named[0]
        cells = {column: {row.cell(column) for row in self.rows} for column in self.others}
        varying = [c for c in cells if len(cells[c]) > 1 and not stem(self.labels[c]) & NO_WEIGHTS]
        varying = [c for c in varying if c or len(cells[c]) < len(self.rows)]  # not an index
        has_zeros = any(value(cell) == 0 for c in varying if c in numeric for cell in cells[c])
        is_full = bool(varying) and len(self.rows) >= 6 and self._share_of_pairs == 1
        if is_full and self.header and len(varying) == 1 and varying[0] in numeric:
            return varying[0]
        if is_full or (has_zeros and self._share_of_pairs >= MOST):
            cause = "every pair of nodes is listed, or nearly, so a column may say who is linked."
            raise self.builder.ask(cause, "weight")
        if not self.header and self.others == [2]:  # as networkx writes it; large numbers are times
            return 2 if all(0 < abs(number(cell) or 0) < 1e8 for cell in cells[2]) else None
        return None

    @cached_property
    def _share_of_pairs(self) -> float:
        """The share of all pairs that the rows list, within each group that is linked at all."""
        ends = ((row.cell(self.source), row.cell(self.targets[0])) for row in self.rows)
        listed = nx.Graph((a, b) for a, b in ends if a != b and b)
        groups = [group for group in nx.connected_components(listed) if len(group) > 2]
        possible = sum(len(group) * (len(group) - 1) for group in groups)
        return sum(len(listed[node]) for group in groups for node in group) / (possible or 1)

    def _add_rows(self, attributes: list[int]) -> None:
        builder, targets = self.builder, set(self.targets)
        kind = self.headings.index("Type") if "Type" in self.headings else self.width  # Gephi's
        for row in self.rows:  # first, so that a name is spelled as in the first column
            builder.line = row.line
            self._check(row)
            self._name(row.cell(self.source))
        for row in self.rows:
            builder.line, source = row.line, builder.node(self._name(row.cell(self.source)))
            directed = {"Directed": True, "Undirected": False}.get(row.cell(kind))
            for cell in (cell for column, cell in enumerate(row.cells) if column in targets):
                for name in self._parts(cell, self.split):
                    if name and not self._is_gap(name):
                        builder.link(source, self._name(name), self._weight(row), directed)
            for column in filter(row.cell, attributes):
                builder.attributes[source][self.labels[column]] = typed(row.cell(column))
        if ignored := [self.labels[column] for column in self.others if not attributes]:
            builder.note(f"Ignored the other columns: {show(*ignored)}.", change=True)
        builder.line = 0
        if not builder.arcs:
            raise ValueError("the table holds no link between two nodes.")

    def _check(self, row: Row) -> None:
        options, width = self.builder.options, len((self.header or row).cells)
        if len(row.cells) > width and not options.columns and options.layout != "lists":
            cause = f"this row has {len(row.cells)} cells, not {width}. Does a name lack quotes?"
            raise self.builder.ask(cause, "layout", "lists")
        if not (row.is_cut or row.cells[1:] or self.is_survey or self.targets[1:]):
            raise ValueError(f"{show(*row.cells)} is not two names. End a lone one with a comma.")

    def _is_gap(self, cell: str) -> bool:
        """NA is a name, except among numbers, or where a friend is asked for."""
        may_be = self.is_numbered or (self.is_survey and cell not in self.people)
        return may_be and cell.lower() in GAPS

    def _name(self, cell: str) -> str:
        if not cell or "\n" in cell or self._is_gap(cell):
            raise ValueError("a name is missing, or a quotation mark runs it on to the next line.")
        if self.is_numbered:
            return cell if cell.isdecimal() else f"{float(cell):.15g}"
        first = self.spellings.setdefault(cell.casefold().replace(" ", ""), cell)
        if first == cell or self.builder.options.ignore_case is False:
            return cell
        if not self.builder.options.ignore_case:
            raise self.builder.ask(f"{show(first, cell)} could be one name or two.", "ignore_case")
        self.builder.note(f"Took {show(cell)} for {show(first)}.", change=True)
        return first

    def _weight(self, row: Row) -> float | None:
        cell = "" if self.weight is None else row.cell(self.weight)
        if cell.lower() in GAPS:  # where all pairs are listed, a gap is no link
            is_long = self.weight is not None and len(self.rows) >= 6
            return 0 if is_long and self._share_of_pairs >= MOST else None
        may_be_thousands = self.table.separator != ";" and re.fullmatch(r"[1-9]\d?\d?,\d{3}", cell)
        if value(cell) is None or may_be_thousands:
            raise self.builder.ask(f"the weight {show(cell)} is not a plain number.", "weight")
        return value(cell)
