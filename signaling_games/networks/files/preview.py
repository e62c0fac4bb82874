"""What the page shows of a file before it is accepted, as plain data."""

import io
from collections.abc import Mapping
from itertools import islice
from typing import Any

import networkx as nx

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.options import OPTIONS, Question, checked, options_from_text
from signaling_games.networks.files.reading import build


def preview(
    data: bytes, name: str, answers: Mapping[str, str], **limits: int
) -> tuple[dict[str, Any], nx.Graph | None]:
    """Read a file with the answers so far. Gives what to show, and the graph if there is one.

    A question or an error is shown, not raised. Answers are text, as for `options_from_text`.
    Those that come back leave out any that a later answer made pointless.
    """
    builder = NetworkBuilder({})
    graph = question = error = None
    try:
        builder.options = checked(options_from_text(answers) | limits)
        graph = build(io.BytesIO(data), builder, name)
    except Question as asked:
        question = {"cause": asked.cause, "option": asked.option, "answers": list(asked.answers)}
    except ValueError as refusal:
        error = str(refusal)
    offers = builder.offers
    if graph is None:  # every answer can be taken back
        offers = {o: (answers[o], OPTIONS[o][1]) for o in answers if o in OPTIONS} | offers
    return {
        "rows": [[cell[:100] for cell in row[:20]] for row in builder.first_rows],
        "names": [node[:100] for node in islice(graph or (), 200)],
        "n_agents": len(graph) if graph else None,
        "n_links": graph.number_of_edges() if graph else None,
        "notes": [note for note, is_change in builder.notes.items() if graph and not is_change],
        "changes": [note for note, is_change in builder.notes.items() if graph and is_change],
        "question": question,
        "error": error,
        "controls": [_control(option, *offers[option]) for option in OPTIONS if option in offers],
        "answers": {option: text for option, text in answers.items() if option in offers},
    }, graph


def _control(option: str, value: str | None, answers: dict[str, str]) -> dict[str, Any]:
    if value is not None and option != "columns" and value not in answers:
        answers = answers | {value: value}
    choices = [{"value": text, "label": words[:100]} for text, words in answers.items()]
    return {"option": option, "label": OPTIONS[option][0], "value": value, "choices": choices}
