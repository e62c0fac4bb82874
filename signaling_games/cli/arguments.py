"""What can be typed after `signaling-games`. Nothing here imports a model."""

import argparse
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, NoReturn

NAME = "signaling-games"
MODELS = {"network": "NetworkModel", "lewis": "LewisModel", "grammar": "GrammarModel"}
MODEL_HELP = f"{', '.join(MODELS)}, or your own as MODULE:CLASS"
WORKERS_HELP = "processes to use (default: one a core); the results are the same"

RUN_EXAMPLES = f"""\
Any parameter of the model or of its rule is an option too: --n-agents 200, --n_states=4,
--mirror, --no-extinction. `{NAME} run --parameters` lists them.

examples:
  {NAME} run --seed 1 --out society/
  {NAME} run --network friends.csv --rounds 10000
  {NAME} run --model lewis --n-states 3 --rule bush_mosteller --rate 0.1
"""
FIT_EXAMPLES = f"""\
The table has a row a play, and the columns round, sender, receiver, state, message and act.
It may also have session, reward, and sender_by and receiver_by (person or agent).

The game is given by --n-states, --n-messages, --payoff and --cost, and its labels in order by
--states, --messages and --acts. A rule's parameter as an option is held at that value.

examples:
  {NAME} fit class.csv
  {NAME} fit lab.xlsx --n-messages 4 --rules roth_erev,forgetting --forgetting 0.05
"""
SWEEP_EXAMPLE = """\
The file holds the arguments of sweep(): model, rounds, runs, seed, curves, until, check_every,
workers, client and out. Paths in it are relative to the file. For example:

  model = "lewis"
  rounds = 100_000
  runs = 100

  [parameters]
  n_states = [2, 3, 4]
  rule = ["roth_erev", "thompson"]

Runs are saved as they finish. After a stop, the same command resumes.
"""


class Parser(argparse.ArgumentParser):
    """An argument parser with short errors."""

    def __init__(self, **options: Any) -> None:
        # No abbreviations: a model's parameter might begin like one of these options.
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=layout, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{NAME}: error: {message}\nSee `{self.prog} --help`.\n")


def path(text: str) -> Path:
    """Windows' shells, and others after `=`, leave a ~ as it is."""
    return Path(text).expanduser()


def make_parser() -> Parser:
    parser = Parser(prog=NAME, description="Watch and study how meaning arises in signaling games.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, summary: str, epilog: str | None = None) -> Any:
        return commands.add_parser(name, help=summary, description=summary, epilog=epilog)

    add = command("app", "serve the interactive page").add_argument
    add("--port", type=int, help="the port (default: 8765, or a free one)")
    add("--host", default="127.0.0.1", help="0.0.0.0 admits others who have the printed link")
    add("--proxy", metavar="URL", help="the page's public address behind a reverse proxy")
    add("--no-open", action="store_true", help="don't open a browser")

    add = command("run", "run one model and print a summary", RUN_EXAMPLES).add_argument
    add("--model", default="network", help=f"{MODEL_HELP} (default: network, the paper's)")
    add("--rounds", default=100_000, metavar="N", help="rounds to play (default: 100000)")
    add("--seed", metavar="N", help="repeats a run (default: a new one, which is printed)")
    add("--rule", help="how the agents learn: a name, or your own as MODULE:CLASS")
    add("--network", help="a network's name, or a file: edge list, matrix, GML, GraphML, ...")
    add(
        "--read",
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="how to read an ambiguous network file, such as header=no or columns=1,2",
    )
    add("--out", type=path, metavar="DIR", help="save tables, figures and the model in this folder")
    add("--overwrite", action="store_true", help="replace an earlier run's files in --out")
    add("--parameters", action="store_true", help="list the model's parameters and measures")
    add("--quiet", action="store_true", help="show no progress bar")

    add = command("sweep", "run the sweep in a TOML file", SWEEP_EXAMPLE).add_argument
    add("file", type=path, help="the TOML file; the options below override it")
    add("--out", type=path, metavar="DIR", help="the sweep's folder (default: the file's name)")
    add("--runs", metavar="N", help="runs of each combination of parameters")
    add("--model", help=MODEL_HELP)
    add("--workers", metavar="N", help=WORKERS_HELP)
    add("--client", metavar="ADDRESS", help="a Dask scheduler to run on")
    add(
        "--same-inputs",
        action="store_true",
        help="the files that your own code reads are unchanged",
    )
    add("--quiet", action="store_true", help="show no progress bar")

    add = command("fit", "fit learning rules to a table of plays", FIT_EXAMPLES).add_argument
    add("file", type=path, help="the table: CSV, a workbook or Parquet")
    add("--rules", help="names, or your own as MODULE:CLASS, with commas between (default: all)")
    add("--free", metavar="NAMES", help="further parameters to fit, with commas between")
    add("--lapse", metavar="RATE", help="hold the chance of a random choice at this")
    add("--out", type=path, metavar="FILE", help="save the fits as CSV")
    add("--overwrite", action="store_true", help="replace the file in --out")

    add = command("reproduce", "rerun a published result and write a report").add_argument
    add("name", nargs="?", help="which one; leave it out for a list")
    add("--out", type=path, metavar="DIR", help="the report's folder (default: its name)")
    add(
        "--size",
        choices=["quick", "standard", "long"],
        default="standard",
        help="quick is a smoke test, and long takes more runs (default: standard)",
    )
    add("--seed", default=0, metavar="N", help="decides every run's seed (default: 0)")
    add("--workers", metavar="N", help=WORKERS_HELP)
    return parser


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """The options. Those of `run` or `fit` that the parser doesn't know are `keywords`."""
    parser = make_parser()
    options, rest = parser.parse_known_args(argv)
    if rest and options.command not in ("run", "fit"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if options.version:
        print(NAME, metadata.version(NAME))
        parser.exit()
    if options.command is None:
        parser.print_help()
        parser.exit()
    if idle := without_effect(options, sys.argv[1:] if argv is None else argv):
        parser.error(idle)
    options.keywords = read_keywords(rest)
    return options


def without_effect(options: argparse.Namespace, words: Sequence[str]) -> str | None:
    """Why an option among these words would do nothing, if one would."""
    typed = [word.partition("=")[0].replace("_", "-") for word in words if word.startswith("--")]
    names = [name[2:].removeprefix("no-") for name in typed]
    for name in names:
        if names.count(name) > 1 and name != "read":
            return f"--{name} is given twice"
    if options.command == "run" and options.parameters:
        if idle := {"out", "overwrite", "rounds"}.intersection(names):
            return f"--parameters plays nothing, so it takes no --{min(idle)}"
    elif options.command in ("run", "fit") and options.overwrite and options.out is None:
        return "--overwrite replaces the files in --out, which is not given"
    elif options.command == "reproduce" and options.name is None and names:
        return f"--{names[0]} needs a reproduction's name; `{NAME} reproduce` lists them"
    return None


def read_keywords(words: list[str]) -> dict[str, str]:
    """`--n-agents 200 --mirror` as {"n_agents": "200", "mirror": "true"}."""
    keywords = {}
    while words:
        word, *words = words
        if not word.startswith("--"):
            raise ValueError(f"{word!r} belongs to no option; write a parameter as --name value")
        name, equals, value = word[2:].partition("=")
        name = name.replace("-", "_")
        if not equals and words and not words[0].startswith("--"):
            value, *words = words
        elif not equals:
            name, value = name.removeprefix("no_"), "false" if name.startswith("no_") else "true"
        keywords[name] = value
    return keywords
