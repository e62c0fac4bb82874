"""An upload opens a preview, and replaces the run only when that is accepted."""

import gzip

import pytest

from signaling_games.viz.page.limits import MAX_UPLOAD
from tests.viz.fake_browser import IN_CP1251, Browser, state_of

pytestmark = pytest.mark.usefixtures("uncompiled")
TINY = "?seed=1&n_agents=12"


def test_the_preview_shows_what_was_found_and_the_run_stays_until_it_is_accepted():
    browser = Browser(TINY).step(3)
    before = browser["address"], state_of(browser.model)
    browser.send("upload", b"source,target\nAnn,Bo\nBo,Cy\nCy,Cy\n", name="C:\\me\\class.csv")
    preview = browser["preview"]
    assert (preview["name"], preview["rows"][1]) == ("class.csv", ["Ann", "Bo"])
    assert (preview["names"], preview["n_agents"], preview["n_links"]) == (
        ["Ann", "Bo", "Cy"],
        3,
        2,
    )
    assert preview["changes"]
    assert "directed" in [control["option"] for control in preview["controls"]]
    browser.send("cancel")
    browser.send("accept")
    assert (browser["address"], state_of(browser.model)) == before


@pytest.mark.parametrize("view", ["society", "language"])
def test_the_network_control_names_the_file_and_keeps_it_on_offer(view):
    browser = Browser(f"{TINY}&view={view}").upload(name="class.csv")
    network = browser.controls["network"]
    assert dict(network["options"])[network["value"]] == "class.csv"
    restored = browser.change(network="ring").after_a_restart()
    assert len(restored.model.nodes) == 12
    assert len(restored.change(network="uploaded").model.nodes) == 20


def test_a_question_is_a_control_and_its_answer_reaches_the_script(tmp_path, monkeypatch):
    browser = Browser(TINY)
    browser.send("upload", IN_CP1251, name="class.csv")
    assert "encoding" in [control["option"] for control in browser["preview"]["controls"]]
    browser.send("answer", option="encoding", value="cp1251")
    assert browser["preview"]["names"] == ["Иван", "Юлия", "Пётр"]
    browser.send("accept")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_bytes(IN_CP1251)
    assert state_of(browser.step(2).rerun()["model"]) == state_of(browser.model)


def test_columns_that_another_encoding_renames_are_asked_for_again():
    browser = Browser(TINY)
    browser.send("upload", "Uczeń,Wybór\n1,2\n2,3".encode("cp1250"), name="class.csv")
    browser.send("answer", option="columns", value="Uczeñ,Wybór")
    browser.send("answer", option="encoding", value="windows-1252")
    assert browser["preview"]["n_agents"] == 3
    browser.send("answer", option="encoding", value="cp1250")
    assert browser["preview"]["answers"] == {"encoding": "cp1250"}
    assert "which of the columns 'Uczeń'" in browser["preview"]["question"]["cause"]


def test_a_file_with_an_open_question_cant_be_accepted():
    browser = Browser(TINY)
    browser.send("upload", b"a,b,c\nAnn,Bo,Cy\nBo,Cy,Di\nCy,Di,Ann\n", name="class.csv")
    question = browser["preview"]["question"]
    assert question["option"] in [control["option"] for control in browser["preview"]["controls"]]
    assert "=" not in question["cause"]
    browser.send("accept")
    assert browser["address"] == TINY


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x00\x01\x02",
        b"a,b\n" * MAX_UPLOAD,
        gzip.compress(b"a,b\n" * MAX_UPLOAD),
        "".join(f"{i} {i + 1}\n" for i in range(6000)).encode(),
    ],
    ids=["empty", "binary", "large", "large when unzipped", "many nodes"],
)
def test_a_bad_upload_is_explained_in_the_pages_words_and_keeps_the_run(data):
    browser = Browser(TINY).step()
    browser.send("upload", data, name="../../file.txt")
    preview = browser["preview"]
    assert "_" not in (preview["error"] or preview["question"]["cause"])
    browser.send("accept")
    assert browser["round"] == 1
