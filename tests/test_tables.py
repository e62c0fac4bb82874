import csv
import io

import pandas as pd
import pytest

from signaling_games.tables import write_csv


def written(frame):
    buffer = io.StringIO()
    write_csv(frame, buffer)
    return list(csv.reader(io.StringIO(buffer.getvalue(), newline="")))


@pytest.mark.parametrize("kind", [object, "string", "category"])
@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\tx", "\r=1", "  =1"])
def test_a_formula_stays_text_in_cells_and_headers(text, kind):
    frame = pd.DataFrame({text: pd.Series([text], dtype=kind)})
    assert written(frame) == [[f"'{text}"], [f"'{text}"]]
    assert frame.iloc[0, 0] == frame.columns[0] == text


def test_all_else_is_written_as_it_is():
    names = ["Zoë, a=b", "-7", "x\r=1", None]
    frame = pd.DataFrame({"name": names, "n": [-1, 2**48, 0, 1], "x": [-0.1, 1e-30, 0, None]})
    assert written(frame.set_axis([5, 5, 3, 1])) == [
        ["name", "n", "x"],
        ["Zoë, a=b", "-1", "-0.1"],
        ["-7", str(2**48), "1e-30"],
        ["x\r=1", "0", "0.0"],
        ["", "1", ""],
    ]


def test_a_path_and_a_buffer_of_bytes_get_utf8_with_the_mark_that_excel_needs(tmp_path):
    frame, buffer = pd.DataFrame({"name": ["李"]}), io.BytesIO()
    write_csv(frame, buffer)
    write_csv(frame, tmp_path / "a.csv")
    assert buffer.getvalue() == (tmp_path / "a.csv").read_bytes()
    assert buffer.getvalue() == b"\xef\xbb\xbf" + "name\r\n李\r\n".encode()
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "a.csv"), frame)
