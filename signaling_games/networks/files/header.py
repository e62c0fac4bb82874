"""Which rows of a table are its titles, its header and its notes."""

import re
from itertools import pairwise, takewhile
from statistics import mode

from signaling_games.networks.files import headings
from signaling_games.networks.files.cells import is_name, is_number, number, show
from signaling_games.networks.files.headings import FRIENDS, NODES, pairs, says, words
from signaling_games.networks.files.table import Row, Table

TOP = 30  # a header lies within so many rows of the top
LABEL = r"(?i):$|^[*(]|^\d\d?[a-z]$|\b(class|grade|year|group|team|table|section|girls|boys)\b"
NOTE = r"(?i:^(notes?|key|end)$)|[:=*(!?]| [a-z]|^\d+ | \d{4}"  # as in n = 24, or Asked in May


def take_header(table: Table) -> None:
    """Take the titles and any header out of the rows."""
    has_header = table.options.header
    is_qualtrics = table.rows[2:] and table.rows[2].cell(0).startswith('{"ImportId"')
    if is_qualtrics and has_header is not False:
        del table.rows[1:3]  # two more rows of headings
        has_header = True
    start = None if has_header is False else _find_known(table)
    table.skip_titles(_count_titles(table) if start is None else start)
    first, *below = table.rows
    table.builder.line = first.line
    if has_header or start is not None or (has_header is None and _is_header(table)):
        below = [row for row in below if row.cells != first.cells]  # joined files repeat it
        table.rows = [row for row in below if "".join(row.cells).strip("-:")]  # and no ruled lines
        table.header = ("", *first.cells) if _has_row_numbers(first, table.rows) else first.cells
    table.builder.used["header"] = bool(table.header)


def _has_row_numbers(header: Row, below: list[Row]) -> bool:
    """Whether each row starts with its number, under no heading, as R writes it."""
    if says(header.cells[-1], FRIENDS) and any(is_number(row.cell(1)) for row in below):
        return False  # these may be ids, each with two friends
    starts = [row.cells[0] for row in below if row.cell(len(header.cells))]
    return starts == [str(i + 1) for i in range(len(below))]


def _find_known(table: Table) -> int | None:
    """The row of known headings. A comment that holds them becomes the first row."""
    head, links_began = table.rows[:1000], False
    for index, row in enumerate(head[:TOP]):
        below = [other for other in head[index + 1 :] if other.cells != row.cells]
        links_began = links_began or (_fits_in(row, below) if below else row.cells == ("a", "b"))
        if _is_known(row, below, table, plainly=links_began):
            return index
    comment = table.comment
    if len(comment.cells) in {len(row.cells) for row in head} and _is_known(comment, head, table):
        table.rows.insert(0, comment)
        return 0
    return None


def _is_known(row: Row, below: list[Row], table: Table, plainly: bool = False) -> bool:
    """Whether the row holds the user's columns, or known headings: `plainly` source and target."""
    if table.separator == " " and all(len(row.cells) > len(other.cells) for other in below):
        return False  # a sentence with "from" and "to" in it
    if asked := {name.casefold() for name in table.options.columns or () if isinstance(name, str)}:
        return asked <= {cell.casefold() for cell in row.cells}
    next_letter = {"j": "k", "v": "w"}.get(row.cell(1))  # beside a node k, i and j may be nodes too
    if plainly or any(next_letter in other.cells[:2] for other in below):
        sources = [row.cells[source] for source, _ in pairs(row.cells, headings.PLAIN_ENDS)]
        return any({*words(source)[1:]} <= NODES for source in sources)
    texts = [cell for cell in row.cells[:1000] if not is_number(cell)]
    is_survey = all(any(says(cell, kind) for cell in texts) for kind in (NODES, FRIENDS))
    return is_survey or bool(pairs(texts, headings.ROLES, headings.SERIES))


def _count_titles(table: Table) -> int:
    """A title is a lone cell or, between spaces, a sentence of another length than the rows."""
    head = table.rows[:1000]
    width = mode(len(row.cells) for row in reversed(head))
    for index, row in enumerate(head[:TOP]):
        is_lone = sum(map(bool, row.cells)) == 1 < width
        is_title = is_lone or (table.separator == " " and len(row.cells) != width)
        if not is_title or table.options.layout == "lists" or _fits_in(row, head[index + 1 :]):
            return index
    return TOP


def _is_header(table: Table) -> bool:
    """Tell a header of unknown words from a first link, or ask."""
    row, *below = table.rows
    if len(below) > 2 and row.cells[1:] == (str(len(below)),):
        largest = max(number(cell) or 0 for other in below for cell in other.cells[:2])
        if (number(row.cells[0]) or 0) >= largest:
            table.builder.ask("this may be a link, or the numbers of nodes and links.", "header")
    if row.cells[3:] and row.cells[0].lower() in NODES and table.separator != " ":
        return True  # even if the other headings are names or numbers
    if _fits_in(row, below) or (row.cells[0] and any(map(is_number, row.cells[2:]))):  # a weight
        return False
    for i, cell in enumerate(row.cells[:100]):
        heads_numbers = is_name(cell) and all(r.cell(i) and not is_name(r.cell(i)) for r in below)
        is_usual = says(cell, NODES | FRIENDS | {"weight"})
        if is_usual or not row.cells[0] or (heads_numbers and not any(map(is_number, row.cells))):
            return True
    table.builder.ask(f"{show(*row.cells)} could be a header or a link.", "header")


def _fits_in(row: Row, below: list[Row]) -> bool:
    """Whether the row shares a name with the rows below, or starts with two like theirs."""
    names = {cell for cell in row.cells if cell and not is_number(cell)}
    if not below or any(names.intersection(other.cells) for other in below):
        return True
    shapes = {_shape(cell) for other in below[:1000] for cell in other.cells[:2]}
    return shapes.issuperset(map(_shape, row.cells[:2]))


def _shape(cell: str) -> str:
    """Names of one series have one shape: 7 and 12, n7 and n12, or a and b (but not u and v)."""
    return re.sub(r"\d+", "0", re.sub(r"^[a-hk-t]$", "a", re.sub(r"^[A-Z]$", "A", cell)))


def skip_totals(table: Table) -> None:
    rows = table.rows
    while rows[1:] and says(rows[-1].cells[0], headings.TOTALS) and not is_name(rows[-1].cell(1)):
        name, corner = rows[-1].cells[0], rows[-1].cell(len(rows[-2].cells) - 1)
        if any(name in r.cells[:2] or (name in r.cells and number(corner) == 0) for r in rows[:-1]):
            return  # it is a node's name: in a link, or over a matrix's last 0
        table.builder.changes[f"Skipped the last row, {show(rows.pop().cells[0])}."] += 1


def doubt_notes(table: Table) -> None:
    """Doubt rows that stand out, as labels and notes do, and start with a name like no other."""
    rows, last = table.rows, table.rows[-5:]
    lone = [row for row in rows if not row.cells[1:]]
    steps = {b: b.line - a.line - "".join(a.cells).count("\n") for a, b in pairwise(rows)}
    usual = max(min(steps.values(), default=1), 1)  # a sheet's row is one, however tall
    odd = {row for row in lone + last if steps.get(row, usual) > usual}  # below an empty row
    odd |= {row for row in lone if re.search(LABEL, row.cells[0])}
    notes = {*takewhile(lambda row: re.search(NOTE, row.cells[0]), reversed(last))}
    named = {cell for row in rows if notes and row not in notes for cell in row.cells if cell}
    if named and not any(re.search(NOTE, row.cells[0]) for row in rows if row not in notes):
        odd |= {row for row in notes if named.isdisjoint(row.cells)}
    known = {_shape(cell) for row in rows if odd and row not in odd for cell in row.cells}
    odd = {row for row in odd if _shape(row.cells[0]) not in known}
    for table.builder.line, cells, _ in sorted(odd):
        if says(cells[0], {"like", "liked", *headings.DISLIKES}):
            raise ValueError(f"{show(cells[0])} starts a second table. Give it a sheet of its own.")
        table.builder.doubt(f"{show(*cells)} stands apart, as a label or a note would.", True)
    table.rows = [row for row in rows if table.options.as_is or row not in odd]  # until it is asked
