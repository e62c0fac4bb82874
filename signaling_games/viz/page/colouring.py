"""Sort agents into coloured groups: the network's picture and its legend are both made of them."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from signaling_games.viz.page.run import Part
from signaling_games.viz.society_figure import REGION_COLOURS, UNDECIDED

LISTED = 60  # groups in the legend
LEADERS = 12  # the largest groups never share a colour
REMEMBERED = 5000


class Palette:
    """Gives each group a colour that it keeps, unless it grows large in a large group's colour."""

    def __init__(self) -> None:
        self.known: dict[int, int] = {}  # places in REGION_COLOURS
        self._leaders: set[int] = set()

    def assign(self, keys: Sequence[int], sizes: Sequence[int]) -> list[str]:
        """The colours of the groups that there are now, which come largest first."""
        known, load = self.known, np.zeros(len(REGION_COLOURS))
        for key, size in zip(keys, sizes, strict=True):
            if key in known:
                load[known[key]] += size
        leaders = {key for key, size in zip(keys[:LEADERS], sizes, strict=False) if size >= 5}
        taken = np.zeros(len(REGION_COLOURS), bool)
        for key, size in sorted(zip(keys, sizes, strict=True), key=self._seniority):
            colour = known.pop(key, None)  # so that the longest unseen come first in `known`
            if colour is None or (key in leaders and taken[colour]):
                colour = int(np.where(taken, np.inf, load).argmin())
                load[colour] += size
            taken[colour] |= key in leaders
            known[key] = colour
        self._leaders = leaders
        for key in list(known)[:-REMEMBERED]:
            del known[key]
        return [self.colour(key) for key in keys]

    def colour(self, key: int) -> str:
        return REGION_COLOURS[self.known[key]] if key in self.known else UNDECIDED

    def _seniority(self, group: tuple[int, int]) -> bool:
        return group[0] not in self._leaders


def centrality(kinds: np.ndarray, links: np.ndarray) -> np.ndarray:
    """[agent]: its short walks among its own kind. Hubs have most, or else those deep inside."""
    one, other = links[kinds[links[:, 0]] == kinds[links[:, 1]]].T
    walks = np.ones(len(kinds))
    for _ in range(5):
        walks += np.bincount(one, walks[other], len(kinds)) + np.bincount(
            other, walks[one], len(kinds)
        )
    return walks


def by_kind(
    kinds: np.ndarray,
    links: np.ndarray,
    colours: Callable[[list[int], list[int]], list[str]],
    describe: Callable[[int], tuple[str, str]],
    others: str,
) -> Part:
    """Group agents by `kinds[agent]`, where those with -1 are the `others`.

    `describe(agent)` gives the legend's text for that agent's group, and a short tag for its hub.
    """
    order = np.argsort(-centrality(kinds, links), kind="stable")
    found, first, sizes = np.unique(kinds[order], return_index=True, return_counts=True)
    ranked = [place for place in np.argsort(-sizes, kind="stable").tolist() if found[place] >= 0]
    keys, counts = found[ranked].tolist(), sizes[ranked].tolist()
    groups: list[Part] = []
    group_of = np.zeros(len(found), int)
    spare: dict[str, int] = {}  # the unlisted share one group for each colour
    for place, key, size, colour in zip(ranked, keys, counts, colours(keys, counts), strict=True):
        group_of[place] = len(groups)
        if len(groups) < LISTED:
            hub = int(order[first[place]])
            lexicon, tag = describe(hub)
            group = {"key": key, "size": size, "hub": hub, "lexicon": lexicon, "tag": tag}
            groups.append(group | {"colour": colour})
        elif colour in spare:
            group_of[place] = spare[colour]
        else:
            spare[colour] = len(groups)
            groups.append({"key": colour, "colour": colour})
    if found[0] < 0:
        group_of[0] = len(groups)
        groups.append({"key": -1, "colour": UNDECIDED, "label": others, "size": int(sizes[0])})
    return {
        "groups": groups,
        "group_of": group_of[np.searchsorted(found, kinds)].tolist(),
        "unlisted": max(len(keys) - LISTED, 0),
    }


def by_level(values: np.ndarray, edges: Sequence[float], colours: Sequence[str], unit: str) -> Part:
    """Group agents by where `values[agent]` falls between the edges. NaN is an agent alone."""
    labels = [f"under {edges[0]:g}{unit}", *(f"{a:g} to {b:g}{unit}" for a, b in pairwise(edges))]
    labels += [f"{edges[-1]:g}{unit} or more", "no neighbours"]
    levels = np.where(np.isnan(values), len(labels) - 1, np.digitize(values, edges))
    sizes = np.bincount(levels, minlength=len(labels)).tolist()
    groups = [
        {"key": label, "label": label, "colour": colour, "size": size}
        for label, colour, size in zip(labels, [*colours, UNDECIDED], sizes, strict=True)
    ]
    return {"groups": groups if sizes[-1] else groups[:-1], "group_of": levels.tolist()}
