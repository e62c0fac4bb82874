"""Laboratories' tables read like a clean one, and a bad one names its row."""

import pandas as pd
import pytest
from pytest import approx

from signaling_games import fit_rules
from signaling_games.analysis.fitting import likelihood, table
from tests.analysis.fitting.helpers import log_likelihood, played, society

PLAYS = played(society("herrnstein"), 10)
WEATHER = ["sun", "rain", "snow"]
WORDS = PLAYS.assign(
    sender="Zoë " + PLAYS["sender"].astype(str),
    receiver="Zoë " + PLAYS["receiver"].astype(str),
    state=[WEATHER[state] for state in PLAYS["state"]],
    message=[["zu", "ba", "kí"][message] for message in PLAYS["message"]],
    act=[WEATHER[act].upper() for act in PLAYS["act"]],
)
BY_PEOPLE = PLAYS.assign(sender_by="person", receiver_by="person")
CSV = WORDS.to_csv(index=False, lineterminator="\n")
PAYOFF = [[1, 0, 0], [0, 2, 0.5], [0, 0, 4]]


@pytest.mark.parametrize(
    "plays",
    [
        WORDS,
        PLAYS + 1,
        PLAYS.set_index("round", drop=False),
        PLAYS.assign(message=[["#", "#1", "#!"][message] for message in PLAYS["message"]]),
        PLAYS.assign(message=[["1,0", "0,1", "1,1"][message] for message in PLAYS["message"]]),
        PLAYS.astype(float).rename(columns=str.title).assign(note="x"),
        PLAYS.sort_values(["sender", "round"]),
        PLAYS.sort_values("round", ascending=False, kind="stable"),
        WORDS.assign(act=PLAYS["act"] + 1, reward=1 * (PLAYS["act"] == PLAYS["state"])),
    ],
)
def test_other_forms_of_a_frame(plays):
    assert log_likelihood(plays) == approx(log_likelihood(PLAYS))


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode("utf-8-sig"),
        CSV.replace(",", "\t").encode("utf-16"),
        CSV.replace(",", "; ").replace("\n", "\r\n").encode("cp1252"),
        ("Round, and round: a study\n\n" + CSV.replace("\n", "\n,,\n\n")).encode(),
        PLAYS.to_string(index=False).encode(),
        PLAYS.astype(float).to_csv(sep=";", decimal=",").encode(),
    ],
    ids=["mark", "tabs", "semicolons", "title", "aligned", "decimal commas"],
)
def test_other_forms_of_a_file(data, tmp_path):
    (tmp_path / "plays.csv").write_bytes(data)
    assert log_likelihood(tmp_path / "plays.csv") == approx(log_likelihood(PLAYS))


def test_workbooks_and_parquet(tmp_path):
    WORDS.to_parquet(tmp_path / "plays.parquet")
    book = tmp_path / "plays.xlsx"
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"notes": ["none"]}).to_excel(writer, sheet_name="About")
        WORDS.to_excel(writer, sheet_name="Monday", startrow=2)
    for path in book, str(tmp_path / "plays.parquet"):
        assert log_likelihood(path) == approx(log_likelihood(PLAYS))
    with pytest.raises(ValueError, match=r"^row 4 .*the state '\w+' is not among"):
        log_likelihood(book, states="x, y, z")
    with pd.ExcelWriter(book, mode="a") as writer:
        WORDS.to_excel(writer, sheet_name="Tuesday")
    with pytest.raises(ValueError, match="Monday, Tuesday all have plays"):
        log_likelihood(book)


def test_the_content_says_what_a_file_is(tmp_path):
    WORDS.to_excel(tmp_path / "plays.ods")
    WORDS.to_csv(tmp_path / "plays.csv.gz")
    WORDS.to_csv(tmp_path / "plays.xls", sep="\t")  # as some laboratory programs save it
    for name in "plays.ods", "plays.csv.gz", "plays.xls":
        assert log_likelihood(tmp_path / name) == approx(log_likelihood(PLAYS))


def test_a_column_can_be_the_index():
    assert log_likelihood(WORDS.set_index("round")) == approx(log_likelihood(PLAYS))


def test_a_zip_archive_and_damaged_parquet_are_named(tmp_path):
    WORDS.to_csv(tmp_path / "plays.zip")
    (tmp_path / "plays.parquet").write_bytes(WORDS.to_parquet()[:-9])
    for name, cause in {"plays.zip": "Unpack it", "plays.parquet": "read as Parquet"}.items():
        with pytest.raises(ValueError, match=cause):
            log_likelihood(tmp_path / name)


def test_a_small_workbook_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("signaling_games.analysis.fitting.table.MAX_BYTES", 1_000_000)
    with pd.ExcelWriter(tmp_path / "plays.xlsx") as writer:
        WORDS.to_excel(writer)
        writer.book.active["CQ1000000"] = "a stray cell"
    with pytest.raises(ValueError, match="limit of 1,000,000 bytes"):
        log_likelihood(tmp_path / "plays.xlsx")


def test_a_payoff_table_needs_the_order_of_the_labels():
    expected = log_likelihood(PLAYS, payoff=PAYOFF)
    assert log_likelihood(PLAYS + 1, payoff=PAYOFF) == approx(expected)
    assert log_likelihood(WORDS, payoff=PAYOFF, states=WEATHER, acts=WEATHER) == approx(expected)
    with pytest.raises(ValueError, match="list them in states"):
        log_likelihood(WORDS, payoff=PAYOFF)
    with pytest.raises(ValueError, match="from 0 or from 1"):
        log_likelihood(PLAYS[PLAYS["state"] > 0], payoff=PAYOFF)


def test_labels_that_no_row_has():
    assert log_likelihood(WORDS, n_messages=5) == approx(log_likelihood(PLAYS, n_messages=5))
    short = PLAYS[PLAYS["state"] > 0][:12]
    assert fit_rules(short, "herrnstein").attrs["n_states"] == 3


def test_sessions_are_kept_apart_or_refused():
    both = pd.concat([PLAYS.assign(Session="a"), PLAYS.assign(Session="b")], ignore_index=True)
    assert log_likelihood(both) == approx(2 * log_likelihood(PLAYS))
    assert fit_rules(both, "herrnstein").attrs["players"] == 24
    with pytest.raises(ValueError, match=r"^row 120 .*row 0 has the same round.*column session"):
        log_likelihood(both.drop(columns="Session"))
    other_partners = PLAYS.assign(receiver=(PLAYS["receiver"] + 1) % 12)
    with pytest.raises(ValueError, match=r"^row 12\d .*started again.*column session"):
        log_likelihood(pd.concat([PLAYS, other_partners], ignore_index=True))


@pytest.mark.parametrize(
    ("plays", "column", "cell", "keywords", "message"),
    [
        (PLAYS, "act", None, {}, "the act is missing"),
        (WORDS, "message", "NA", {}, "the message is missing"),
        (PLAYS, "round", 1.5, {}, "the round '1.5' is no whole number"),
        (PLAYS, "round", "round", {}, "the round 'round' is no whole number"),
        (PLAYS, "message", "late", {}, "the message 'late' is no whole number"),
        (PLAYS, "message", -1, {}, "the message '-1' is out of line"),
        (PLAYS, "state", 7, {}, "the state '7' is out of line"),
        (PLAYS, "state", 3, {"n_states": 3}, "the state '3' is not from 0 to 2"),
        (PLAYS, "act", 3, {}, "the act '3' is not one of the states"),
        (WORDS, "act", "hail", {}, "the act 'hail' is not one of the states"),
        (WORDS, "message", "do", {"n_messages": 3}, "the message 'do' is beyond the 3"),
        (WORDS, "message", "do", {"messages": "zu,ba,kí"}, "the message 'do' is not among"),
        (WORDS, "sender", "zoë 1", {}, "the player 'zoë 1' is in other rows with other capitals"),
        (BY_PEOPLE, "sender_by", "bot", {}, "sender_by is 'bot'"),
        (WORDS, "sender", "#REF!", {}, "the sender is '#REF!', which is a spreadsheet's error"),
        (PLAYS, "receiver", "#DIV/0!", {}, "the receiver is '#DIV/0!', which"),
        (WORDS, "message", "#¿NOMBRE?", {}, "the message is '#¿NOMBRE.', which"),
        (WORDS, "sender", "Err:502", {}, "the sender is 'Err:502', which"),
        (PLAYS.astype(str) + ",0", "round", "1,5", {}, "the round '1,5' is no whole number"),
        (PLAYS.assign(reward=1), "reward", "1,000", {}, "the reward '1,000' is no plain number"),
        (PLAYS.assign(reward=1), "reward", 2, {"payoff": [[1] * 3] * 3}, ".* the game gives 1"),
    ],
)
def test_a_bad_cell_names_its_row(plays, column, cell, keywords, message, tmp_path):
    plays = plays.astype(object)
    plays.loc[50, column] = cell
    with pytest.raises(ValueError, match=f"^row 50: {message}"):
        log_likelihood(plays, **keywords)
    (tmp_path / "plays.csv").write_text("A title\n\n" + plays.to_csv(index=False), "utf-8")
    with pytest.raises(ValueError, match=f"^row 54: {message}"):
        log_likelihood(tmp_path / "plays.csv", **keywords)


def test_a_label_in_one_row_alone_gets_a_warning():
    with pytest.warns(UserWarning, match="only row 50 has the message 'baa'"):
        log_likelihood(WORDS.assign(message=WORDS["message"].mask(WORDS.index == 50, "baa")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column round, sender"),
        (CSV.replace("message", "signal"), "no column message;.* has 'round', .*'signal', 'act'$"),
        (WORDS.assign(sender_by="person").to_csv(), "both sender_by and receiver_by"),
        (WORDS.assign(receiver_by="person").to_csv(), "both sender_by and receiver_by"),
        (CSV.partition("\n")[0], "no plays"),
        (CSV + "11,a,b,sun,ba,sun,more\n", "row 122 has 7 cells, and the header 6"),
        (CSV.replace("act\n", "act,Act\n", 1), "act and Act both give the act"),
        (WORDS.assign(sender_reward=1).to_csv(), "both sender_reward and receiver_reward"),
        (WORDS.assign(sender_by="agent", receiver_by="agent").to_csv(), "nobody to fit"),
    ],
    ids=range(9),
)
def test_a_bad_file(text, message, tmp_path):
    (tmp_path / "plays.csv").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=message):
        log_likelihood(tmp_path / "plays.csv")


@pytest.mark.parametrize(("module", "limit"), [(table, "MAX_ROWS"), (likelihood, "MAX_CELLS")])
def test_limits(module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 100)
    with pytest.raises(ValueError, match="the limit is 100"):
        log_likelihood(PLAYS)
