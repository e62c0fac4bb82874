"""What `signaling-games run --out` saves."""

import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from signaling_games.experiments.sweeps.grid import label
from signaling_games.model import LewisModel
from signaling_games.model.base import SignalingModel
from signaling_games.model.society import Society
from signaling_games.tables import write_csv
from signaling_games.viz.export import convention_table, export_society
from signaling_games.viz.pair_figures import plot_weights
from signaling_games.viz.run_figures import plot_curves
from signaling_games.viz.society_figure import plot_society

DATA = ("summary.csv", "curve.csv", "model.npz", "agents.csv", "society.gexf")
FIGURES = ("curve.png", "society.png", "urns.png")


def earlier_files(folder: Path) -> list[Path]:
    paths = [folder / name for name in (*DATA, *FIGURES)]
    return [path for path in paths if path.exists() or path.is_symlink()]


def check_folder(folder: Path, overwrite: bool) -> None:
    """Refuse a folder now, and not after the run."""
    if not overwrite and (found := earlier_files(folder)):
        raise ValueError(f"{found[0]} exists; choose another --out, or add --overwrite")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ValueError(f"can't use {folder} as a folder: {error.strerror}") from None


def save_run(model: SignalingModel, curve: pd.DataFrame, folder: Path, overwrite: bool) -> str:
    """Write the files, the data before the figures, and say where they are."""
    if overwrite:
        for path in earlier_files(folder):
            path.unlink()
    elif earlier_files(folder):  # another run was saved here meanwhile
        folder = Path(tempfile.mkdtemp(prefix=f"seed-{model.seed}-", dir=folder))

    parameters = {name: label(value) for name, value in model.parameters.items()}
    summary = {"model": type(model).__name__, **parameters, **model.measures()}
    write_csv(pd.DataFrame([summary]), folder / "summary.csv")
    write_csv(curve, folder / "curve.csv")
    model.save(folder / "model.npz")
    if isinstance(model, Society):
        write_csv(convention_table(model), folder / "agents.csv")
        export_society(model, folder / "society.gexf")
        save_figure(plot_society(model), folder / "society.png")
    if isinstance(model, LewisModel):
        save_figure(plot_weights(model), folder / "urns.png")
    ax = plot_curves(curve)
    ax.set(xscale="log" if len(curve) > 1 else "linear", ylim=(0, 1.02))
    save_figure(ax, folder / "curve.png")
    return f"Saved in {folder}: {', '.join(path.name for path in earlier_files(folder))}"


def save_figure(ax: Any, path: Path) -> None:
    ax.figure.savefig(path, dpi=200)
