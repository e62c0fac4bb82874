"""What `signaling-games run --out` saves."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from signaling_games.experiments.playing import counted_from, refuse_shared_columns
from signaling_games.experiments.sweeps.grid import label
from signaling_games.experiments.versions import listed, versions
from signaling_games.files import replacing, replacing_together
from signaling_games.model import LewisModel
from signaling_games.model.base import SignalingModel
from signaling_games.model.society import Society
from signaling_games.tables import write_csv
from signaling_games.viz.export import convention_table, export_society
from signaling_games.viz.pair_figures import plot_weights
from signaling_games.viz.run_figures import plot_curves
from signaling_games.viz.society_figure import plot_society
from signaling_games.viz.style import VERMILION, legend

DATA = ("summary.csv", "curve.csv", "model.npz", "agents.csv", "society.gexf")
FIGURES = ("curve.png", "society.png", "urns.png")


def run_files_in(folder: Path) -> list[str]:
    return [name for name in (*DATA, *FIGURES) if os.path.lexists(folder / name)]


def check_columns(model: SignalingModel) -> None:
    refuse_shared_columns(
        "model", "versions", "recent_success", *model.parameters, *model.measures()
    )


def check_folder(folder: Path, overwrite: bool) -> None:
    """Refuse a folder now, and not after the run."""
    for name in run_files_in(folder):
        if (folder / name).is_dir():
            raise ValueError(f"{folder / name} is a folder; choose another --out")
        if not overwrite:
            raise ValueError(f"{folder / name} exists; choose another --out, or add --overwrite")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ValueError(f"can't use {folder} as a folder: {error.strerror}") from None


def save_run(model: SignalingModel, curve: pd.DataFrame, folder: Path, overwrite: bool) -> str:
    """Save the run, and say where. One that may not overwrite another goes into a new subfolder."""
    if run_files_in(folder) and not overwrite:
        folder = folder / f"seed-{model.seed}-{secrets.token_hex(3)}"
    folder.mkdir(parents=True, exist_ok=True)
    with replacing_together(folder, run_files_in(folder)) as draft, counted_from(model, 0):
        write_data(model, curve, draft)
        write_figures(model, curve, draft)
    return f"Saved in {folder}: {', '.join(run_files_in(folder))}"


def write_data(model: SignalingModel, curve: pd.DataFrame, folder: Path) -> None:
    parameters = {name: label(value) for name, value in model.parameters.items()}
    summary = {"model": type(model).__name__, **parameters, **model.measures()}
    save_table(pd.DataFrame([summary | {"versions": listed(versions())}]), folder / "summary.csv")
    save_table(curve, folder / "curve.csv")
    model.save(folder / "model.npz")
    if isinstance(model, Society):
        save_table(convention_table(model), folder / "agents.csv")
        export_society(model, folder / "society.gexf")


def write_figures(model: SignalingModel, curve: pd.DataFrame, folder: Path) -> None:
    if isinstance(model, Society):
        save_figure(plot_society(model), folder / "society.png")
    if isinstance(model, LewisModel):
        save_figure(plot_weights(model), folder / "urns.png")
    exact = curve["expected_success"].notna().any()  # not if an agent chooses in its own way
    ax = plot_curves(curve, "expected_success" if exact else "recent_success")
    if exact and "common_interest" in curve:
        ax.lines[0].set_label("expected success")
        ax.plot(curve["round"], curve["deception"], color=VERMILION, label="deception")
        ax.set_ylabel("share of plays")
        legend(ax)
    ax.set(xscale="log" if len(curve) > 1 else "linear", ylim=(0, 1.02))
    save_figure(ax, folder / "curve.png")


def save_table(table: pd.DataFrame, path: Path) -> None:
    with replacing(path) as file:
        write_csv(table, file)


def save_figure(ax: Any, path: Path) -> None:
    with replacing(path) as file:
        ax.figure.savefig(file, format="png", dpi=200)
