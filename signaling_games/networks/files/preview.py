"""What the page shows of a file before it is accepted, as plain data."""

import io
from typing import Any

from signaling_games.networks.files.builder import NetworkBuilder
from signaling_games.networks.files.options import OPTIONS, Question, checked, options_from_text
from signaling_games.networks.files.reading import build


def preview(data: bytes, name: str, answers: dict[str, str], **limits: int) -> tuple[dict, Any]:
    """What to show of a file, given the answers so far as text, and its graph or None."""
    builder, graph, question, error = NetworkBuilder({}), None, None, None
    try:
        builder.options = checked(options_from_text(answers) | limits)
        graph = build(io.BytesIO(data), name, builder)
    except Question as asked:
        question = vars(asked) | {"answers": [*asked.answers][:250]}  # with its cause and option
    except ValueError as refusal:
        error = str(refusal)
    controls = []
    for option, (label, usual) in OPTIONS.items():
        if option in builder.offers or (option in answers and not graph):  # to take it back
            value, choices = builder.offers.get(option) or (answers[option], usual)
            if value is not None and value not in choices and option != "columns":
                choices = choices | {value: value}
            listed = [{"value": text, "label": choices[text][:100]} for text in [*choices][:250]]
            controls.append({"option": option, "label": label, "value": value, "choices": listed})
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
        "answers": {o: text for o, text in answers.items() if o in builder.offers or not graph},
    }, graph
