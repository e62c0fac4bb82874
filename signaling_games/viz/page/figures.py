"""The views as matplotlib figures. They are drawn from the parts that the browser draws from."""

import textwrap
from collections.abc import Container

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import SubFigure
from matplotlib.ticker import PercentFormatter

from signaling_games.games.game import Game
from signaling_games.viz.pictures.figures import FAINT, draw_paths
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.style import GREEN, GREY, styled
from signaling_games.viz.theory_figures import plot_phase_portrait

WIDE_ENOUGH = 0.14  # of a bar, for an option's name and amount


def draw_pair(figure: SubFigure, scene: Part, picture: Part) -> None:
    """The verdict, the two players' urns, and the paths between them."""
    left, middle, right = figure.subplots(1, 3, width_ratios=(1, 1.25, 1))
    figure.suptitle(textwrap.fill(f"{picture['verdict']}. {picture['explanation']}", 80), size=11)
    draw_urns(left, picture["sender"])
    draw_paths(middle, scene, picture)
    draw_urns(right, picture["receiver"], picture["unused"])


def draw_urns(ax: Axes, table: Part, unused: Container[str] = ()) -> None:
    """A bar for each urn, shared among its options."""
    urns, in_balls = table["urns"], table["unit"] == "balls"
    for row, urn in enumerate(urns):
        weights = np.array(urn["weights"])
        shares = weights / (weights.sum() or 1)
        starts = shares.cumsum() - shares
        alpha = FAINT if urn["cue"] in unused else 1
        ax.barh(row, shares, min(0.8, len(urns) / 8), starts, color=table["colours"], alpha=alpha)
        for option in np.flatnonzero(shares > WIDE_ENOUGH):
            amount = f"{weights[option]:,.4g}" if in_balls else f"{shares[option]:.0%}"
            text = table["options"][option] + f"\n{amount}" * (len(urns) <= 12)
            ink = "black" if np.mean(to_rgb(table["colours"][option])) > 0.55 else "white"
            middle = starts[option] + shares[option] / 2
            ax.text(middle, row, text, ha="center", va="center", size=8, color=ink, alpha=alpha)
    ax.set_yticks(range(len(urns)), [urn["cue"] for urn in urns], size=min(10, 330 / len(urns)))
    ax.set(xticks=[], xlim=(0, 1), ylim=(len(urns) - 0.5, -0.5), frame_on=False)
    ax.set_title(f"{table['title']} ({table['unit']})", size=11)
    ax.tick_params(length=0)


def draw_race(figure: SubFigure, game: Game, scene: Part, rules: list[Part]) -> None:
    """The standings, over the phase portrait or else a lane of runs for each rule."""
    above, ax = figure.subplots(2, height_ratios=(len(rules) + 1, 16))
    rows = [("Rule", scene["headings"], GREY)]
    rows += [(rule["label"], rule["cells"], rule["colour"]) for rule in rules]
    for row, (label, cells, colour) in enumerate(rows):
        above.text(0, row, label, color=colour, va="center", weight="bold")
        for column, cell in enumerate(cells, start=1):
            above.text(0.25 + 0.75 * column / len(cells), row, cell, ha="right", va="center")
    above.set_ylim(len(rows) - 0.5, -0.5)
    above.set_axis_off()
    if scene["field"]:
        plot_phase_portrait(game, ax=ax)
        for rule in rules:
            for path in rule["paths"]:
                ax.plot(*np.transpose(path), "-o", color=rule["colour"], markevery=[-1], lw=1)
        return
    styled(ax, xlim=(0, 1.02), ylim=(len(rules) - 0.5, -0.5), xlabel=scene["lanes"])
    ax.set_yticks(range(len(rules)), [rule["label"] for rule in rules])
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    for lane, rule in enumerate(rules):
        heights = lane + np.linspace(-0.4, 0.4, len(rule["dots"]))
        ax.plot(rule["dots"], heights, "o", color=rule["colour"], alpha=0.6, markersize=4)


def draw_language(figure: SubFigure, picture: Part) -> None:
    """The sentences and how they are read, over the lexicon and the word-order urns."""
    above, below = figure.subfigures(2, 1, squeeze=False, height_ratios=(2, 1))[:, 0]
    draw_sentences(above.subplots(), picture["sentences"], glossed=bool(picture["orders"]))
    words, *urns = below.subplots(1, 1 + len(picture["orders"]), squeeze=False)[0]
    entries = [f"{concept}: {word} ({sure:.0%})" for concept, word, sure in picture["lexicon"]]
    entries += [f"and {picture['unlisted']} more"] * bool(picture["unlisted"])
    columns = np.array_split(entries, -(-len(entries) // 13))
    for place, column in enumerate(columns):
        words.text(place / len(columns), 1, "\n".join(column), va="top", size=7.5)
    words.set_title("Lexicon", loc="left", size=10)
    words.set_axis_off()
    for ax, urn in zip(urns, picture["orders"], strict=True):
        orders, chances, colours = zip(*urn["bars"], strict=True)
        styled(ax, ylim=(0, 1)).bar(orders, chances, color=colours)
        ax.set_title(f"Word order:\n{urn['title']}", size=9)
        ax.tick_params(labelsize=7, axis="x", rotation=90 * (len(urns) > 2))
        ax.yaxis.set_major_formatter(PercentFormatter(1))


def draw_sentences(ax: Axes, sentences: list[Part], glossed: bool) -> None:
    for x, heading in (0, "Meaning"), (0.3, "The sender says"), (0.7, "The receiver understands"):
        ax.text(x, -0.8, heading, color=GREY, size=9)
    for row, sentence in enumerate(sentences):
        meaning = sentence["meaning"] + " (unseen)" * sentence["unseen"]
        reading = "a guess" if "?" in sentence["words"] else sentence["understood_as"]
        reading = textwrap.fill(f"{reading} ({sentence['success']:.0%})", 34)
        ax.text(0, row, textwrap.fill(meaning, 32), size=8, va="center")
        ax.text(0.3, row, " ".join(sentence["words"]), size=10, weight="bold")
        if glossed:
            ax.text(
                0.3, row + 0.1, textwrap.fill(" ".join(sentence["glosses"]), 52), size=7, va="top"
            )
        ax.text(
            0.7,
            row,
            reading,
            size=8,
            va="center",
            color=GREEN if sentence["success"] > 0.5 else GREY,
        )
    ax.set_ylim(len(sentences) - 0.4, -1.2)
    ax.set_axis_off()
