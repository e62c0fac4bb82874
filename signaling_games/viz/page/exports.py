"""A run as files: its curves as CSV, its view as a figure, and its script."""

import io

import pandas as pd

from signaling_games.parameters import refuse_unknown
from signaling_games.tables import write_csv
from signaling_games.viz.page.run import Run
from signaling_games.viz.pictures.figures import plot_chart
from signaling_games.viz.style import GREY, new_figure

KINDS = ("csv", "png", "svg", "py")


def export(run: Run, kind: str) -> bytes:
    refuse_unknown("download", [kind], KINDS)
    if kind == "py":
        return run.script().encode()
    run.catch_up()
    file, charts = io.BytesIO(), run.charts()
    table = pd.DataFrame(run.history.rows)
    if kind == "csv":
        charted = {series["key"] for chart in charts for series in chart["series"]}
        write_csv(table[[c for c in table if c in charted or not c.startswith("region ")]], file)
    else:
        figure = new_figure(12, 6.5)
        left, right = figure.subfigures(1, 2, squeeze=False, width_ratios=(1.7, 1))[0]
        run.draw(left)
        axes = right.subplots(len(charts), sharex=True)
        for ax, chart in zip(axes, charts, strict=True):
            plot_chart(ax, chart, table)
        early = run.scene["drawing"] in ("pair", "compare")  # most happens at the start
        axes[-1].set(xlabel="Round", xscale="symlog" if early else "linear")
        axes[-1].set_xlim(0, max(run.round, 1))
        figure.suptitle(f"Round {run.round:,}, seed {run.given['seed']}", color=GREY)
        figure.savefig(file, format=kind)
    return file.getvalue()
