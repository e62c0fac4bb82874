import io
import tracemalloc
import zipfile

import openpyxl
import pandas as pd
import pytest

from signaling_games.networks.files import Question
from tests.networks.helpers import assert_is, read, weights

SURVEY = [["Name", "Friend 1", "Friend 2"], ["Zoë", "Bo", None], ["Bo", "Zoë", "Cy"]]
ENGINES = ["openpyxl", "odf"]


def workbook(engine, sheets, **place):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine=engine) as writer:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False, **place)
    return file.getvalue()


def edited(data, old, new):
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    assert any(old in source.read(name) for name in source.namelist())
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def test_a_cell_of_several_lines_sets_no_row_apart():
    rows = [["Name", "Friends"], ["ann", "bo\ncy"], ["bo", "ann"], ["cy", "bo"], ["di", "cy"]]
    assert_is(read(workbook("openpyxl", {"4b": rows})), "ann-bo/ann-cy/bo-cy/cy-di")


@pytest.mark.parametrize("engine", ENGINES)
def test_the_only_filled_sheet_is_read_wherever_its_table_starts(engine):
    assert_is(read(workbook(engine, {"empty": [], "4b": SURVEY})), "Zoë-Bo/Bo-Cy")
    matrix = [[None, 1, 2, 3], [1, 0, 2.5, 0], [2, None, None, True], [3, 0, 0, 0]]
    graph = read(workbook(engine, {"4b": matrix}, startrow=2, startcol=1))
    assert weights(graph) == {"1-2": 2.5, "2-3": 1}


@pytest.mark.parametrize("engine", ENGINES)
def test_of_several_sheets_one_is_asked_for(engine):
    data = workbook(engine, {"4a": [["from", "to"], [1, 2]], "4b": SURVEY})
    for options in ({}, {"sheet": "4c"}):
        with pytest.raises(Question, match="Pass sheet='4a' or sheet='4b'"):
            read(data, **options)
    assert_is(read(data, sheet="4a"), "1-2")


def far_corner():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "a"
    book.save(file)
    return file.getvalue()


def ods_with(old, new):
    return edited(workbook("odf", {"4b": SURVEY}), old, new)


LARGE = {
    "padding": lambda: edited(workbook("openpyxl", {"a": SURVEY}), b"<sheetData>", b" " * 10**7),
    "a far cell": far_corner,
    "repeated rows": lambda: ods_with(
        b"<table:table-row>", b'<table:table-row table:number-rows-repeated="9000000">'
    ),
    "repeated cells": lambda: ods_with(
        b"<table:table-cell ", b'<table:table-cell table:number-columns-repeated="9000000" '
    ),
    "repeated spaces": lambda: ods_with(b"Cy</", b'<text:s text:c="900000000"/></'),
}


@pytest.mark.parametrize("kind", LARGE)
def test_a_small_workbook_that_unpacks_past_the_limit_is_refused(kind):
    data = LARGE[kind]()
    assert len(data) < 20_000
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="limit of 100,000 bytes"):
            read(data, max_bytes=100_000)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_the_empty_rest_of_a_sheet_does_not_count():
    rest = b'<table:table-row table:number-rows-repeated="1048000">'
    rest += b'<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    data = ods_with(b"</table:table>", rest + b"</table:table>")
    assert_is(read(data, max_bytes=100_000), "Zoë-Bo/Bo-Cy")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_damaged_workbook_is_refused(engine):
    data = workbook(engine, {"4b": SURVEY})
    for damaged in (data[:-50], edited(data, b"row>", b"row")):
        with pytest.raises(ValueError, match="cannot be read as an"):
            read(damaged)
