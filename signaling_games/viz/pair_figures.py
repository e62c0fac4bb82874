"""Figures of what one sender and one receiver hold in their urns."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from signaling_games.agents.side import Side
from signaling_games.analysis.strategies import read_index
from signaling_games.analysis.urn_history import UrnHistory
from signaling_games.model.game_model import GameModel
from signaling_games.parameters import refuse_unknown
from signaling_games.viz.style import HEAT, legend, line_style, new_figure, styled

MAX_WRITTEN = 10  # a table with more rows or columns has no room for numbers
MAX_NAMED = 16  # nor a legend for more lines


def plot_weights(
    model: GameModel, ax: Axes | None = None, *, sender: int = 0, receiver: int = 0
) -> Axes:
    """One sender's and one receiver's urns side by side, a row an urn.

    The numbers are the weights, or an index rule's indices. The shade is the chance of the choice.
    """
    if not isinstance(model, GameModel):
        raise ValueError(f"expected a LewisModel or a NetworkModel, not {type(model).__name__}")
    game, slots = model.game, model.game.n_slots
    first = slots * read_index("sender", sender, len(model.sender_side.memory) // slots)
    receiver = read_index("receiver", receiver, len(model.receiver_side.memory))
    if ax is None:
        ax = new_figure(6.4, 3).subplots()
    ax.set_axis_off()
    left, right = ax.inset_axes((0, 0, 0.39, 0.87)), ax.inset_axes((0.55, 0, 0.39, 0.87))

    urns: Sequence[Any] = range(model.sender_side.shape[1])
    seen = "state" if (game.seen == np.arange(game.n_states)).all() else "view"
    if slots > 1:
        urns, seen = [(slot, view) for slot in range(slots) for view in urns], f"slot, {seen}"
    draw_urns(left, model.sender_side, range(first, first + slots), urns)
    left.set(xlabel="message", ylabel=seen)

    draw_urns(right, model.receiver_side, [receiver], game.cue_labels)
    heard = "messages" if slots > 1 else "message"
    right.set(xlabel="act", ylabel=f"context, {heard}" if game.context.any() else heard)

    for side, title in ((left, "Sender"), (right, "Receiver")):
        side.set_title(title, fontsize=10)
    scale = ax.inset_axes((0.975, 0, 0.025, 0.87))
    ax.figure.colorbar(right.images[0], cax=scale, ticks=[0, 0.5, 1], label="chance of choice")
    scale.tick_params(labelsize=9)
    return ax


def draw_urns(ax: Axes, side: Side, tables: Sequence[int], urns: Sequence[Any]) -> None:
    """Some tables, one under another. Black balls are a last column of weights."""
    weights = np.concatenate([side.table(table)[0] for table in tables])
    chances = np.concatenate([side.policy(table) for table in tables])
    black = weights.shape[1] - chances.shape[1]
    options = [*range(chances.shape[1]), *"●" * black]
    chances = np.pad(chances, ((0, 0), (0, black)), constant_values=np.nan)
    ax.imshow(chances, cmap=HEAT, vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    for axis, labels in ((ax.xaxis, options), (ax.yaxis, urns)):
        names = {i: str(label).replace("(", "").replace(")", "") for i, label in enumerate(labels)}
        bins = MAX_WRITTEN + 1 if len(labels) <= MAX_WRITTEN else 5
        axis.set_major_locator(MaxNLocator(bins, integer=True, min_n_ticks=1))
        axis.set_major_formatter(FuncFormatter(lambda at, _, names=names: names.get(at, "")))
    ax.tick_params(length=0, labelsize=9)
    if max(weights.shape) <= MAX_WRITTEN:
        size = min(9, 48 / weights.shape[1])
        for (urn, option), weight in np.ndenumerate(weights):
            ink = "white" if chances[urn, option] > 0.6 else "black"
            ax.text(option, urn, short(weight), ha="center", va="center", size=size, color=ink)


def short(weight: float) -> str:
    """A weight in a few characters."""
    if 0 < abs(weight) < 0.005:
        return "≈0"
    if abs(weight) >= 10_000:
        return f"{weight:.0e}".replace("e+0", "e").replace("e+", "e")
    return f"{weight:.0f}" if abs(weight) >= 100 else f"{round(weight, 2):.3g}"


def plot_indices(
    history: UrnHistory, ax: Axes | None = None, *, role: str = "sender", cue: int = 0
) -> Axes:
    """One urn through time, a line an option: a bandit's indices, or another rule's weights."""
    refuse_unknown("role", [role], ("sender", "receiver"))
    urns = getattr(history, role)
    cue = read_index("cue", cue, urns.shape[1])
    seen, option = ("state", "message") if role == "sender" else ("message", "act")
    ylabel = "weight" if role in history.with_balls else "index"
    ax = styled(ax, xlabel="round", ylabel=ylabel, title=f"{role.title()}, {seen} {cue}")
    for number, values in enumerate(urns[:, cue].T):
        label = "black" if role == "sender" and number == history.n_messages else str(number)
        ax.plot(history.round, values, label=label, linewidth=1.2, **line_style(number))
    if urns.shape[2] <= MAX_NAMED:
        legend(ax, title=option, loc="upper left", bbox_to_anchor=(1, 1))
    return ax
