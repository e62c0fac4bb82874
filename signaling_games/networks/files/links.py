"""Tables with a link a row, or with a name and its friends a row."""

import re
from functools import cached_property

import networkx as nx

from signaling_games.networks.files.cells import GAPS, is_name, number, show, typed, value
from signaling_games.networks.files.columns import TIMES, WEIGHTS, Column, columns_of, find_ends
from signaling_games.networks.files.names import Names
from signaling_games.networks.files.table import Row, Table


class LinkTable:
    """Settles each choice in turn, by its option or else by the table. `read` adds the rows."""

    def __init__(self, table: Table) -> None:
        self.table, self.columns = table, columns_of(table)
        builder, options = table.builder, table.options
        builder.answers["columns"] = {c.answer: c.label for c in self.columns}
        ends = [self._column(asked, "columns") for asked in options.columns or ()]
        are_lists, weight = options.layout == "lists", options.weight
        if len(ends) == 3 and weight is None and not (are_lists or ends[2].names):
            weight = None if ends[2].is_friends or ends[2].continues(ends[1]) else ends.pop().index
        self.ends = ends = ends or find_ends(self.columns, table)
        source, target, *more = ends
        builder.used["columns"] = tuple(c.answer for c in ends)
        builder.used["layout"] = "lists" if are_lists or more else "edges"
        who, *whom = (c.label for c in ends)
        builder.notes += [f"Read as a table of links from {show(who)} to {show(*whom)}."]

        self.names = Names(ends, table)
        others = [c for c in self.columns if c.cells and c not in ends]
        self.are_lists = bool(are_lists or more or self.names.split)  # several friends a row
        is_survey = self.are_lists or (target.is_friends and (source.names or source.is_key))
        if table.header and is_survey:
            one_row_each = self.are_lists or any(c.is_surname for c in others)
            self.names.check_roll([row.cell(source.index) for row in table.rows], one_row_each)

        builder.answers["weight"] = {c.answer: c.label for c in others} | {"none": "none"}
        has_traits = table.header and is_survey and (self.are_lists or source.is_key)
        traits = self.columns[source.index : target.index] if has_traits else []
        if weight is None and not self.are_lists:  # in Name,Weight,Friend it is the person's
            weight = self._find_weight([c for c in others if c not in traits])
        self.weight = None if weight in (None, "none") else self._column(weight, "weight")
        builder.used["weight"] = self.weight.answer if self.weight else "none"
        others = [c for c in others if c is not self.weight]
        self.attributes = others if has_traits else []
        if others and not has_traits:
            builder.changes[f"Ignored the columns {show(*(c.label for c in others))}."] += 1

    def read(self) -> None:
        builder, last = self.table.builder, len(self.columns) - 1
        targets = {column.index for column in self.ends[1:]}
        kind = next((c.index for c in self.columns if "type" in c.words), last + 1)  # Gephi's
        for row in self.table.rows:
            builder.line = row.line
            if not (row.is_cut or row.cells[1:] or self.are_lists or self.ends[1].is_friends):
                raise ValueError(f"{show(*row.cells)} is not two names.")
            source = builder.node(self.names.one(row.cell(self.ends[0].index)))
            directed = {"directed": True, "undirected": False}.get(row.cell(kind).lower())
            for cell in (cell for i, cell in enumerate(row.cells) if min(i, last) in targets):
                for name in self.names.all_in(cell):
                    builder.link(source, name, self._weight(row), directed)
            for column in self.attributes[: len(row.cells)]:
                if cell := row.cell(column.index):
                    builder.nodes[source][column.label] = typed(cell)
        builder.line = 0
        if not builder.arcs:
            raise ValueError("the table holds no link between two nodes.")
        if self.are_lists and self.table.header:
            builder.doubt_loops()
        is_matching = len(builder.nodes) == 2 * len(self.table.rows) and self.ends[1].is_key
        if is_matching and not (self.are_lists or builder.options.columns):
            builder.doubt("no name occurs twice, so these may be two lists, and not links.")

    def _column(self, asked: str | int, option: str) -> Column:
        found = [c for c in self.columns if c.index == asked]
        found = found or [c for c in self.columns if c.heading.lower() == str(asked).lower()]
        if len(found) != 1:
            self.table.builder.ask(f"the table has no column {asked!r}, or more than one.", option)
        return found[0]

    def _find_weight(self, others: list[Column]) -> int | None:
        """A column headed so, or the one that says who is linked where all pairs are listed."""
        rows, header = self.table.rows, self.table.header
        for c in others:
            if c.heading.lower().removesuffix("s") in WEIGHTS and not all(map(is_name, c.cells)):
                return c.index
        unanswered = [c.heading for c in self.columns if c.heading and not c.cells]
        if unanswered and not others and len(rows) >= 6 and self._share_of_pairs == 1:
            self.table.builder.doubt(f"every pair is listed, and {show(*unanswered)} is empty.")
        cells = {c: {row.cell(c.index) for row in rows} for c in others[:100]}
        varying = [c for c in cells if len(cells[c]) > 1 and not c.words & {"id", *TIMES}]
        varying = [c for c in varying if c.index or c.heading]  # pandas numbers the rows there
        has_zeros = any(0 in map(value, cells[c]) for c in varying if not c.names)
        is_full = varying and len(rows) >= 6 and self._share_of_pairs == 1
        if is_full and has_zeros and header and len(varying) == 1:
            return varying[0].index
        if is_full or (has_zeros and self._share_of_pairs >= 0.75):
            self.table.builder.ask("nearly every pair is listed: what marks the links?", "weight")
        if marks := [c.label for c in varying if c.is_friends and c.is_flags]:
            self.table.builder.ask(f"{show(*marks)} may mark some rows as no link.", "weight")
        are_amounts = (0 < abs(number(row.cell(2)) or 0) < 1e8 for row in rows)  # and not times
        return 2 if not header and [c.index for c in cells] == [2] and all(are_amounts) else None

    @cached_property
    def _share_of_pairs(self) -> float:
        """The share of all pairs that the rows list, within each group that is linked at all."""
        ends = ([row.cell(column.index) for column in self.ends[:2]] for row in self.table.rows)
        listed = nx.Graph((a, b) for a, b in ends if a != b and b)
        groups = [group for group in nx.connected_components(listed) if len(group) > 2]
        possible = sum(len(group) * (len(group) - 1) for group in groups)
        return sum(len(listed[node]) for group in groups for node in group) / (possible or 1)

    def _weight(self, row: Row) -> float | None:
        if self.weight is None:
            return None
        if (cell := row.cell(self.weight.index)).lower() in GAPS:  # among all pairs, it is no link
            return 0 if len(self.table.rows) >= 6 and self._share_of_pairs >= 0.75 else None
        may_be_thousands = self.table.separator != ";" and re.fullmatch(r"[1-9]\d?\d?,\d{3}", cell)
        if value(cell) is None or may_be_thousands:
            self.table.builder.ask(f"the weight {show(cell)} is not a plain number.", "weight")
        return value(cell)
