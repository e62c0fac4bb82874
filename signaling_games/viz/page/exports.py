"""A run as files: the whole demonstration, its curves as CSV, its view as a figure, its script."""

import io
import textwrap

import pandas as pd
from matplotlib.figure import Figure

from signaling_games.parameters import refuse_unknown
from signaling_games.tables import write_csv
from signaling_games.viz.page.demonstration import text_of
from signaling_games.viz.page.run import Run
from signaling_games.viz.page.view_state import ViewState
from signaling_games.viz.pictures.figures import plot_chart
from signaling_games.viz.style import GREY, LIGHT_GREY, new_figure

KINDS = ("json", "csv", "png", "svg", "py")
ALWAYS_NAMED = ("rule", "network", "seed")  # in a figure, beside the settings that were changed
# Observed since the server last played a batch of rounds, whose length depends on its speed.
LEFT_OUT = ("success",)


def export(state: ViewState, kind: str) -> tuple[str, bytes]:
    """A file's name and its bytes."""
    refuse_unknown("download", [kind], KINDS)
    run, file = state.run, io.BytesIO()
    run.catch_up()
    if kind == "json":
        file.write(state.demonstration.to_file())
    elif kind == "py":
        file.write(run.script().encode())
    elif kind == "csv":
        write_csv(curves(run), file)
    else:
        figure_of(state).savefig(file, format=kind)
    name = state.lesson.name if state.lesson else state.view
    return f"{name}-seed-{run.config.settings['seed']}.{kind}", file.getvalue()


def curves(run: Run) -> pd.DataFrame:
    """What is charted comes first, under its name on the screen. The other measures follow."""
    table, columns = pd.DataFrame(run.history.rows), {"round": "Round"}
    for chart in run.charts():
        for series in chart["series"]:
            key, title = series["key"], chart["title"]
            name = title if chart.get("headline") else f"{title}: {series.get('label', key)}"
            columns[key] = name
            if band := series.get("band"):
                columns |= {band[0]: f"{name}, lowest 10%", band[1]: f"{name}, highest 10%"}
    others = [c for c in table if c not in (*columns, *LEFT_OUT) and not c.startswith("region ")]
    return table[[*columns, *others]].rename(columns=columns)


def figure_of(state: ViewState) -> Figure:
    run, figure = state.run, new_figure(12, 6.8)
    left, right = figure.subfigures(1, 2, squeeze=False, width_ratios=(1.9, 1))[0]
    run.draw(left)
    charts, table, previous = run.charts(), *map(pd.DataFrame, (run.history.rows, state.previous))
    axes = right.subplots(len(charts), sharex=True, squeeze=False)[:, 0]
    for ax, chart in zip(axes, charts, strict=True):
        if chart.get("headline") and (key := chart["series"][0]["key"]) in previous:
            ax.plot(previous["round"], previous[key], color=LIGHT_GREY)
        plot_chart(ax, chart, table)
        for round in run.marks:
            ax.axvline(round, color=GREY, linestyle="--", linewidth=0.7)
    keys = ["dashed: a change by hand"] if run.marks else []
    keys += ["grey: previous run"] if len(previous) else []
    early = run.scene["drawing"] in ("pair", "compare")  # most happens at the start
    axes[-1].set(xlabel=f"Round\n{'; '.join(keys)}".strip(), xscale="symlog" if early else "linear")
    axes[-1].set_xlim(0, 1.01 * max(run.round, 1))
    figure.suptitle(caption(run), color=GREY, size=10, parse_math=False)
    return figure


def caption(run: Run) -> str:
    """The round, and the settings as their controls show them."""
    named = {*ALWAYS_NAMED, *run.config.settings}
    entries = [f"Round {run.round:,}"]
    for control in (c for group in run.controls for c in group["controls"] if c["name"] in named):
        value = text_of(control["value"])
        words = dict(control.get("options", ())) | {"true": "on", "false": "off"}
        if control["kind"] != "several":  # a race's rules are in its standings
            entries.append(f"{control['label']}: {words.get(value, value):.60}")
    return textwrap.fill(" · ".join(entries), 160)
