"""`signaling-games fit`."""

from pathlib import Path

import pandas as pd
import pytest

from signaling_games import fit_rules
from tests.analysis.fitting.helpers import played, society

MINE = """
from signaling_games.learning_rules import Herrnstein

class Mine(Herrnstein):
    pass
"""


@pytest.fixture
def plays(cli):
    plays = played(society("bush_mosteller", rate=0.6, failure_rate=0.3), 40)
    plays.to_csv("plays.csv", index=False)
    return plays


@pytest.mark.slow
def test_it_prints_and_saves_what_python_gives(cli, plays):
    options = "--rules bush-mosteller,herrnstein --failure-rate 0.3 --n-messages 3 --out fits.csv"
    printed = cli("fit", "plays.csv", *options.split()).out
    assert "players: 12," in printed and printed.endswith("Most like bush_mosteller.\n")
    fits = fit_rules(plays, ["bush_mosteller", "herrnstein"], failure_rate=0.3)
    saved = pd.read_csv("fits.csv")
    assert saved["bic"].tolist() == pytest.approx(fits["bic"].tolist())
    assert saved.loc[0, ["failure_rate", "rate_low", "rate_high"]].tolist() == pytest.approx(
        [0.3, *fits["intervals"][0]["rate"]]
    )


def test_it_says_when_the_data_cannot_tell(cli, plays):
    Path("mine.py").write_text(MINE)
    words = "fit", "plays.csv", "--rules", "herrnstein,mine:Mine"
    assert "can't tell these apart: herrnstein, Mine." in cli(*words).out
    assert "no rule is clearly better than guessing" in cli(*words, "--lapse", "1").out
    plays[:20].to_csv("plays.csv")
    assert "it takes 5 players and 100 choices" in cli(*words).out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("absent.csv", "absent.csv: No such file"),
        ("plays.csv --states 1,2", "row "),
        ("plays.csv --n-sates 3", "did you mean n_states"),
        ("plays.csv --out plays.csv --overwrite", "would replace the table of plays"),
        ("plays.csv --out old.csv", "add --overwrite"),
        ("plays.csv --out fits.xlsx", "takes a .csv file"),
    ],
)
def test_errors(cli, plays, words, message):
    Path("old.csv").write_text("kept")
    assert message in cli("fit", *words.split(), status=1).err
    assert Path("old.csv").read_text() == "kept" and pd.read_csv("plays.csv").equals(plays)
