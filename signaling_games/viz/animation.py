"""A run as a film, for a talk."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from matplotlib.animation import FFMpegWriter
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from PIL import Image
from tqdm.auto import tqdm

from signaling_games.files import replacing
from signaling_games.parameters import Parameter
from signaling_games.viz.pictures.curves import charts_of
from signaling_games.viz.pictures.figures import draw_paths, draw_society, plot_chart
from signaling_games.viz.pictures.pair import pair_picture, pair_scene
from signaling_games.viz.pictures.urns import ACT_COLOURS
from signaling_games.viz.pictures.watcher import Watcher
from signaling_games.viz.society_figure import REGION_COLOURS, UNDECIDED
from signaling_games.viz.style import PALETTE

ROUNDS = Parameter(1, "Rounds to play.", int, 1, 10**15)
FRAMES = Parameter(100, "Pictures in the film.", int, 2, 1000)
FPS = Parameter(10, "Pictures a second.", float, 0.1, 50)
SIZE, DPI = (12.8, 7.2), 100  # 1280 x 720 pixels
LEGEND_LETTERS = 90  # that fit under the map
FACT_LINE = 0.022  # of the height
LAST_FRAME_SECONDS = 2  # before a GIF starts again


def animate(
    model: Any,
    path: str | os.PathLike[str],
    rounds: int,
    *,
    frames: int = FRAMES.default,
    fps: float = FPS.default,
    log: bool = False,
    progress: bool = True,
) -> None:
    """Play the model for so many more rounds, and write its picture and curves as a GIF or an MP4.

    Agents keep their places, and regions their colours. With `log`, the frames are close together
    at the start, where most happens. MP4 needs the program ffmpeg.
    """
    kind = Path(path).suffix.lower()
    if kind not in (".gif", ".mp4"):
        raise ValueError(f"an animation's file must end in .gif or .mp4, not {Path(path).name!r}")
    if kind == ".mp4" and not FFMpegWriter.isAvailable():
        raise ValueError("an MP4 needs the program ffmpeg, which was not found; a GIF does not")
    rounds, frames = ROUNDS.read("rounds", rounds), FRAMES.read("frames", frames)
    fps = FPS.read("fps", fps)
    film = Film(model, rounds, log)
    with replacing(path) as file:
        stops = tqdm(film.stops(frames), unit="frame", delay=2, leave=False, disable=not progress)
        pictures = (film.picture_at(stop) for stop in stops if model.running or stop == film.start)
        if kind == ".gif":
            write_gif(file, pictures, fps)
        else:
            write_mp4(file, film.figure, pictures, fps)


class Film:
    """A figure that is drawn again for each frame. Its axes are fixed, so that nothing jumps."""

    def __init__(self, model: Any, rounds: int, log: bool) -> None:
        self.watcher = Watcher(model)
        self.watcher.prepare_pictures()
        if rounds % self.watcher.least_rounds:
            raise ValueError(f"this model plays whole steps of {self.watcher.least_rounds} rounds")
        self.model, self.log = model, log
        self.start, self.end = model.round, model.round + rounds
        self.charts = charts_of(model)
        self.figure = Figure(figsize=SIZE, dpi=DPI, facecolor="white")
        FigureCanvasAgg(self.figure)
        self.stage = None
        if not getattr(model, "is_pair", False):  # a pair with a grammar has only its curves
            facts = self.watcher.map.scene["facts"] if self.watcher.map else []
            lift = FACT_LINE * len(facts[2:])  # two fit between a map and its legend
            self.stage = self.figure.add_axes((0.02, 0.17 + lift, 0.6, 0.74 - lift))
        left = 0.68 if self.stage else 0.06
        grid = {"left": left, "right": 0.97, "top": 0.88, "bottom": 0.09, "hspace": 0.45}
        self.curves = self.figure.subplots(len(self.charts), squeeze=False, gridspec_kw=grid)[:, 0]

    def stops(self, frames: int) -> list[int]:
        """The rounds that get a frame, from the present one to the last."""
        least = self.watcher.least_rounds
        steps = (self.end - self.start) // least
        later = np.geomspace(1, steps, frames)[1:] if self.log else np.linspace(0, steps, frames)
        return sorted({self.start + least * round(step) for step in [0, *later.tolist()]})

    def picture_at(self, stop: int) -> Figure:
        watcher, model = self.watcher, self.model
        watcher.look()
        watcher.play(stop - model.round, seconds=np.inf)
        watcher.look()
        self.draw_stage()
        table = pd.DataFrame(watcher.history.rows)
        for ax, chart in zip(self.curves, self.charts, strict=True):
            ax.clear()
            plot_chart(ax, chart, table)
            ax.set(xscale="symlog" if self.log else "linear", xlim=(0, self.end))
        self.curves[-1].set_xlabel("Round")
        self.figure.suptitle(f"Round {model.round:,}", x=0.03, y=0.97, ha="left", size=20)
        return self.figure

    def draw_stage(self) -> None:
        if self.stage is None:
            return
        self.stage.clear()
        if society := self.watcher.map:
            keys = draw_society(self.stage, society)
            columns = int(np.clip(LEGEND_LETTERS // (len(str(keys[0].get_label())) + 6), 1, 4))
            self.stage.legend(
                handles=keys[: 3 * columns],
                ncols=columns,
                frameon=False,
                loc="upper center",
                bbox_to_anchor=(0.32, 0.12),
                bbox_transform=self.figure.transFigure,
            )
        else:
            draw_paths(self.stage, pair_scene(self.model), pair_picture(self.model))


def write_gif(file: BinaryIO, pictures: Iterator[Any], fps: float) -> None:
    palette, images = gif_palette(), []
    for figure in pictures:
        figure.canvas.draw()
        image = Image.fromarray(np.asarray(figure.canvas.buffer_rgba())).convert("RGB")
        images.append(image.quantize(palette=palette, dither=Image.Dither.NONE))
    times = [1000 / fps] * (len(images) - 1) + [1000 * max(LAST_FRAME_SECONDS, 1 / fps)]
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=times, loop=0)


def gif_palette() -> Image.Image:
    """One palette for all frames: our colours, their tints, and greys. Or colours would flicker."""
    colours = to_rgba_array([*REGION_COLOURS, *ACT_COLOURS, *PALETTE, UNDECIDED])[:, :3]
    tints = [1 - strength * (1 - colours) for strength in (1, 0.75, 0.5, 0.3, 0.15)]
    greys = np.linspace([0, 0, 0], [1, 1, 1], 18)
    palette = Image.new("P", (1, 1))
    palette.putpalette((255 * np.concatenate([*tints, greys])).round().astype(np.uint8).tobytes())
    return palette


def write_mp4(file: BinaryIO, figure: Figure, pictures: Iterator[Any], fps: float) -> None:
    writer = FFMpegWriter(fps=fps, codec="h264")  # type: ignore[arg-type]
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "film.mp4"
        with writer.saving(figure, draft, DPI):
            for _ in pictures:
                writer.grab_frame()
        with draft.open("rb") as film:
            shutil.copyfileobj(film, file)
