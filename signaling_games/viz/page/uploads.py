"""A network that a visitor has uploaded: first its preview, then the form in which it is kept."""

import hashlib
import io
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import networkx as nx

from signaling_games.networks.answers import LABELS, as_text, options_from_text, usual_choices
from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.options import Question, checked
from signaling_games.networks.files.reading import build
from signaling_games.viz.page.limits import MAX_AGENTS, MAX_LINKS, MAX_UPLOAD

UPLOADED = "uploaded"  # as the value of the setting `network`
CHANGE_THE_COLUMNS = ("encoding", "sheet", "separator", "header")  # chosen ones may be gone
LIMITS = {"max_bytes": MAX_UPLOAD, "max_nodes": MAX_AGENTS, "max_links": MAX_LINKS}


@dataclass(frozen=True)
class Upload:
    """The names and links that were read from a file. The file's other columns are not kept."""

    name: str
    answers: dict[str, str]  # to the reader's questions
    nodes: list[str | int]
    links: list[list[Any]]  # two places in `nodes`, and the weight if there is one

    @classmethod
    def of(cls, name: str, answers: dict[str, str], graph: nx.Graph) -> Self:
        place = {node: index for index, node in enumerate(graph)}
        links = [
            [place[one], place[other], *([] if weight is None else [float(weight)])]
            for one, other, weight in graph.edges(data="weight")
        ]
        return cls(name, answers, list(graph), links)

    @cached_property
    def graph(self) -> nx.Graph:
        graph = nx.DiGraph() if self.options.get("directed") else nx.Graph()
        graph.add_nodes_from(self.nodes)
        for one, other, *weight in self.links:
            details = {"weight": weight[0]} if weight else {}
            graph.add_edge(self.nodes[one], self.nodes[other], **details)
        return graph

    @cached_property
    def digest(self) -> str:
        """Stands for it in an address, which can't hold the network itself."""
        network = [self.nodes, self.links, self.graph.is_directed()]
        return hashlib.sha256(json.dumps(network).encode()).hexdigest()[:12]

    @cached_property
    def text(self) -> str:
        """As JSON, for the browser to keep."""
        return json.dumps(self.to_plain(), ensure_ascii=False, separators=(",", ":"))

    @property
    def options(self) -> dict[str, Any]:
        """The keywords with which `read_network` reads the file in the same way."""
        return options_from_text(self.answers)

    def to_plain(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("name", "answers", "nodes", "links")}

    @classmethod
    def from_plain(cls, plain: Any) -> Self:
        """The reverse of `to_plain`, for data that can be anything."""
        match plain:
            case {"name": str(name), "answers": dict(answers), "nodes": list(nodes),
                  "links": list(links)}:  # fmt: skip
                if len(nodes) > MAX_AGENTS or len(links) > MAX_LINKS:
                    raise ValueError(
                        f"a network can have {MAX_AGENTS:,} agents and {MAX_LINKS:,} links here"
                    )
                if is_network(nodes, links) and all(type(a) is str for a in answers.values()):
                    options_from_text(answers)
                    return cls(short_name(name), answers, nodes, links)
        raise ValueError("its network is damaged")


def is_network(nodes: list[Any], links: list[Any]) -> bool:
    def is_link(link: Any) -> bool:
        match link:
            case [int(one), int(other)] | [int(one), int(other), float() | int()]:
                return 0 <= one < len(nodes) and 0 <= other < len(nodes)
        return False

    named = all(type(node) in (str, int) for node in nodes) and len(set(nodes)) == len(nodes)
    return named and all(map(is_link, links))


def short_name(path: str) -> str:
    return str(path).replace("\\", "/").rpartition("/")[2][-100:]


def preview(data: bytes, name: str, answers: dict[str, str], **limits: int) -> tuple[dict, Any]:
    """What to show of a file, given the answers so far as text, and its graph or None."""
    builder, graph, question, error = NetworkBuilder({}), None, None, None
    try:
        builder.options = checked(options_from_text(answers) | limits)
        graph = build(io.BytesIO(data), name, builder)
    except Question as asked:
        question = {"cause": asked.cause, "option": asked.option}
    except ValueError as refusal:
        error = str(refusal)
    values = builder.used if graph else answers | builder.used  # a wrong answer can be taken back
    controls = [control(o, values[o], builder.answers.get(o)) for o in LABELS if o in values]
    return {
        "rows": [[cell[:100] for cell in row[:20]] for row in builder.first_rows],
        "names": [node[:100] for node in [*(graph or ())][:200]],
        "n_agents": graph and len(graph),
        "n_links": graph and graph.number_of_edges(),
        "notes": [*builder.notes] if graph else [],
        "changes": [*builder.changes] if graph else [],
        "question": question,
        "error": error,
        "controls": controls,
        "answers": {o: text for o, text in answers.items() if o in values},
    }, graph


def control(option: str, value: Any, own_choices: dict[Any, str] | None) -> dict[str, Any]:
    """An option's control: its present value, if it has one, and its choices, all as text."""
    text = None if value is None else as_text(value)
    choices = {as_text(v): label for v, label in (own_choices or usual_choices(option)).items()}
    if text is not None and option != "columns":
        choices.setdefault(text, text)
    listed = [{"value": choice, "label": choices[choice][:100]} for choice in [*choices][:250]]
    return {"option": option, "label": LABELS[option], "value": text, "choices": listed}


class UploadPreview:
    """A file that is being looked at. `part` is what the dialog shows, and `upload` the result."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = short_name(name), data
        self.read({})

    def answer(self, option: str, text: str | None) -> None:
        """Read the file again with one more answer. None takes an answer back."""
        answers = self.part["answers"] | {str(option): text}
        self.read(answers)
        asked = (self.part["question"] or {}).get("option")
        may_be_stale = option in CHANGE_THE_COLUMNS and answers.keys() & {"columns", "weight"}
        if may_be_stale and asked in ("header", "columns", "weight"):
            self.read(answers | {"columns": None, "weight": None})

    def read(self, answers: dict[str, str | None]) -> None:
        given = {option: str(text) for option, text in answers.items() if text is not None}
        shown, graph = preview(self.data, self.name, given, **LIMITS)
        self.part: dict[str, Any] = shown | {"name": self.name}
        self.upload = None if graph is None else Upload.of(self.name, shown["answers"], graph)
