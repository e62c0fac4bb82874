"""Tables with a link a row, or with a name and its friends a row."""

from signaling_games.networks.files.cells import show, typed
from signaling_games.networks.files.columns import Column, column_named, columns_of
from signaling_games.networks.files.ends import find_ends
from signaling_games.networks.files.headings import GROUPS, ROLES, pairs
from signaling_games.networks.files.names import Names
from signaling_games.networks.files.table import Table
from signaling_games.networks.files.weights import Weights


class LinkTable:
    """Settles each choice in turn, by its option or else by the table. `read` adds the rows."""

    def __init__(self, table: Table) -> None:
        builder, options, columns = table.builder, table.options, columns_of(table)
        self.table, self.columns = table, columns
        builder.answers["columns"] = {c.answer: c.label for c in columns}
        ends, weight = self._chosen_columns()
        self.ends = ends = ends or find_ends(table, columns)
        self.source, self.target, *more = ends
        are_lists = options.layout == "lists"
        if more and self.source.names and all(c.is_flags and c.cells for c in ends[1:]):
            advice = "For a matrix, keep only the names: down the side, and alone in the headings."
            builder.ask(f"these columns hold marks, and not friends' names. {advice}", "columns")
        builder.used["columns"] = tuple(c.answer for c in ends)
        builder.used["layout"] = "lists" if are_lists or more else "edges"
        who, *whom = (c.label for c in ends)
        builder.notes += [f"Read as a table of links from {show(who)} to {show(*whom)}."]

        self.names = Names(ends, table)
        self.others = [c for c in columns if c.cells and c not in ends]
        self.are_lists = bool(are_lists or more or self.names.split)  # several friends a row
        is_roll = self.are_lists or (self.target.is_friends and self.source.is_key)
        self.has_traits = bool(table.header) and is_roll  # the other columns describe the people
        if self.has_traits or self.target.is_friends:
            one_row_each = self.are_lists or any(c.is_surname for c in self.others)
            self.names.check_roll([r.cell(self.source.index) for r in table.rows], one_row_each)
        self._choose_weights(weight)

    def _chosen_columns(self) -> tuple[list[Column], str | int | None]:
        """The user's ends and weight. A third column of numbers is the weight, or more friends."""
        options = self.table.options
        ends = [column_named(n, "columns", self.columns, self.table) for n in options.columns or ()]
        if len(ends) != 3 or options.weight is not None or options.layout == "lists":
            return ends, options.weight
        _, second, third = ends
        if third.names or third.continues(second) or (third.is_friends and not third.is_flags):
            return ends, None
        return ends[:2], third.index

    def _choose_weights(self, asked: str | int | None) -> None:
        builder, weights = self.table.builder, Weights(self.source, self.target, self.table)
        builder.answers["weight"] = {c.answer: c.label for c in self.others} | {"none": "none"}
        if asked is None and not self.are_lists:  # in Name,Weight,Friend it is the person's
            traits = self.columns[self.source.index : self.target.index] if self.has_traits else []
            weights.column = weights.find([c for c in self.others if c not in traits])
        elif asked is not None and asked != "none":
            weights.column = column_named(asked, "weight", self.columns, self.table)
        builder.used["weight"] = weights.column.answer if weights.column else "none"
        self.weights, self.others = weights, [c for c in self.others if c is not weights.column]

    def read(self) -> None:
        builder, last = self.table.builder, len(self.columns) - 1
        targets = {column.index for column in self.ends[1:]}
        kind = next((c.index for c in self.columns if "type" in c.words), last + 1)  # Gephi's
        if self.others and not self.has_traits:
            builder.changes[f"Ignored the columns {show(*(c.label for c in self.others))}."] += 1
        left_out = self.weights.doubt([] if self.are_lists else self.others)
        friend_is_first = self._friend_is_first()
        for row in self.table.rows:
            builder.line = row.line
            if not (row.is_cut or row.cells[1:] or self.are_lists or self.target.is_friends):
                raise ValueError(f"{show(*row.cells)} is not two names.")
            source = self.names.one(row.cell(self.source.index))
            cells = [cell for i, cell in enumerate(row.cells) if min(i, last) in targets]
            friends = [name for cell in cells for name in self.names.all_in(cell)]
            for name in [*friends, source] if friend_is_first else [source, *friends]:
                builder.node(name)
            directed = {"directed": True, "undirected": False}.get(row.cell(kind).lower())
            for friend in [] if row in left_out else friends:
                builder.link(source, friend, self.weights.of(row), directed)
            for column in self.others[: len(row.cells)] if self.has_traits else []:
                if cell := row.cell(column.index):
                    builder.nodes[source][column.label] = typed(cell)
        builder.line = 0
        if not builder.arcs:
            raise ValueError("the table holds no link between two nodes.")
        self._doubt_the_whole()

    def _friend_is_first(self) -> bool:
        """Nodes keep the file's order, unless options or headings such as ego,alter give one."""
        if self.table.options.columns or pairs([self.source.heading, self.target.heading], ROLES):
            return False
        return self.target.is_friends and self.target.index < self.source.index

    def _doubt_the_whole(self) -> None:
        """Doubt what looks like scores, two rosters, a blank form, or several classes in one."""
        builder, rows = self.table.builder, self.table.rows
        if self.are_lists and self.has_traits:
            builder.doubt_loops()
        is_guess = not (self.are_lists or builder.options.columns)
        if is_guess and self.target.is_key and len(builder.nodes) == 2 * len(rows):
            builder.doubt("no name occurs twice, so these may be two lists, and not links.")
        empty = [c.label for c in self.columns if not c.cells]
        if empty and len(self.columns) == len(empty) + 2 and self.weights.lists_pairs(1):
            builder.doubt(f"every pair is listed, and {show(*empty)} is empty.")
        if group := next((c for c in self.others if c.heading.lower() in GROUPS), None):
            members = {(row.cell(group.index), row.cell(self.source.index)) for row in rows}
            if len(members) > len(self.source.cells):
                builder.doubt(f"one name may be two people, each in their {show(group.label)}.")
