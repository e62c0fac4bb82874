"""Which column of a table says how strong a link is, or whether a listed pair is linked at all."""

import re
from collections import Counter
from functools import cached_property
from math import comb

import networkx as nx

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.cells import GAPS, is_number, number, show, value
from signaling_games.networks.files.columns import Column
from signaling_games.networks.files.headings import DISLIKES, TIMES, WEIGHTS, stem
from signaling_games.networks.files.table import Row, Table


def doubt_codes(marks: set[str], builder: NetworkBuilder) -> set[str]:
    """Doubt the marks that surveys use for a dislike or no answer. Returns any that go."""
    far, near = marks & {"99", "999", "-9", "-99", "-999"}, marks & {"x", "9", "10", "11"}
    usual = {value(mark) or 0 for mark in marks - far - near} - {-1}
    odd = far if usual and max(usual) < 9 else set()  # beside a small scale
    if usual == {1}:
        odd |= near
    if -1 in map(value, marks):
        odd |= {mark for mark in marks if mark.startswith("-")}
    cause = f"{show(*sorted(odd))} could mean no answer or dislike, and not a link."
    return odd if odd and builder.doubt(cause, can_go=True) else set()


class Weights:
    """The weights of the links between two columns, from `column` if there is one."""

    def __init__(self, source: Column, target: Column, table: Table) -> None:
        self.source, self.target, self.table = source, target, table
        self.column: Column | None = None

    def find(self, others: list[Column]) -> Column | None:
        """A column headed so, one that marks the links, or the third of three without a header."""
        for column in others:
            if column.cells == {"+", "-"}:
                self.table.builder.ask(f"{show(column.label)} may mark rows as no link.", "weight")
            has_values = any(is_number(cell) or value(cell) for cell in column.cells)
            if column.heading.lower().removesuffix("s") in WEIGHTS and has_values:
                return column
        if marks := self._find_marks(others[:100]):
            return marks
        is_third = not self.table.header and [column.index for column in others] == [2]
        are_amounts = (0 < abs(number(row.cell(2)) or 0) < 1e8 for row in self.table.rows)
        return others[0] if is_third and all(are_amounts) else None  # larger ones are times

    def _find_marks(self, others: list[Column]) -> Column | None:
        """The column that says who is linked, where all pairs are listed."""
        rows, builder = self.table.rows, self.table.builder
        cells = {c: Counter(row.cell(c.index) for row in rows) for c in others}
        varying = [c for c in others if len(cells[c]) > 1 and not c.words & {"id", *TIMES}]
        varying = [c for c in varying if c.index or c.heading]  # pandas numbers the rows there
        zeros = sum(n for c in varying if not c.names for x, n in cells[c].items() if value(x) == 0)
        is_full = varying and self.lists_pairs(1)
        are_marks = zeros and (2 * zeros >= len(rows) or self.target.is_friends)  # and not goals
        if is_full and are_marks and self.table.header and len(varying) == 1:
            return varying[0]
        are_ratings = is_full and any(len(cells[c]) <= 7 for c in varying)
        if are_ratings or (zeros and self._share_of_pairs >= 0.75):
            builder.ask("nearly every pair is listed: what marks the links?", "weight")
        is_only_detail = len(varying) == 1 and not self.source.is_key  # and no person's trait
        for column in (c for c in varying if c.is_flags):
            if column.is_friends or (is_only_detail and (column.has_ticks or not column.heading)):
                builder.ask(f"{show(column.label)} may mark rows as no link.", "weight")
        return None

    def of(self, row: Row) -> float | None:
        if self.column is None:
            return None
        cell = row.cell(self.column.index)
        if cell.lower() in GAPS:
            return 0 if self.column.has_ticks or self.lists_pairs(0.75) else None
        may_be_thousands = self.table.separator != ";" and re.fullmatch(r"[1-9]\d?\d?,\d{3}", cell)
        if value(cell) is None or may_be_thousands:
            cause = f"the weight {show(cell)} is not a plain number, or yes or no."
            advice = "Put numbers in the column, 0 for no link. Or have every row read as a link."
            self.table.builder.ask(f"{cause} {advice}", "weight", "none")
        return value(cell)

    def doubt(self, others: list[Column]) -> set[Row]:
        """Doubt the rows that a code or a word may mark as no link. Returns any that go."""
        builder, doubted = self.table.builder, {}
        if self.column and len(self.column.cells) <= 7:
            marks = {cell.lower() for cell in self.column.cells if value(cell)}
            if self.lists_pairs(0.75) or {*map(value, marks)} == {1, -1}:
                doubted[self.column.index] = doubt_codes(marks, builder)
            may_be_yes_no = self.column.cells == {"1", "2"} and not self.column.is_of_links
            if may_be_yes_no and self.lists_pairs(0.75):
                builder.doubt("1 and 2 could be yes and no, but both are links.")
        for column in (c for c in others[:100] if 1 < len(c.cells) <= 7):
            marks = {cell.lower() for cell in column.cells if stem(cell) & DISLIKES}
            cause = f"rows with {show(*sorted(marks))} under {show(column.label)} may be no links."
            if marks and builder.doubt(cause, can_go=True):
                doubted[column.index] = marks
        return {r for i in doubted for r in self.table.rows if r.cell(i).lower() in doubted[i]}

    def lists_pairs(self, share: float) -> bool:
        """Whether the rows list that share of all pairs, and are more than a triangle's."""
        return len(self.table.rows) >= 6 and self._share_of_pairs >= share

    @cached_property
    def _share_of_pairs(self) -> float:
        """Within each linked group. Two people who were both away, with no rows, don't count."""
        ends = ((r.cell(self.source.index), r.cell(self.target.index)) for r in self.table.rows)
        listed = nx.Graph((a, b) for a, b in ends if a != b and b)
        found = expected = 0
        for group in (group for group in nx.connected_components(listed) if len(group) > 2):
            n_away = len(group - self.source.cells)
            found += sum(len(listed[node]) for node in group) // 2
            expected += comb(len(group), 2) - (comb(n_away, 2) if len(group) > n_away + 1 else 0)
        return found / (expected or 1)
