"""Sort agents into coloured groups: the network's picture and its legend are both made of them."""

from collections.abc import Callable, Sequence
from itertools import cycle, pairwise

import numpy as np

from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.society_figure import REGION_COLOURS, UNDECIDED

LISTED = 60  # groups in the legend
LEADERS = 12  # the largest groups share a colour only if they share their lexicon
REMEMBERED = 5000


class Palette:
    """Gives each group a colour that it keeps, unless it grows large in a large rival's colour."""

    def __init__(self) -> None:
        self.known: dict[int, int] = {}  # places in REGION_COLOURS
        self._leaders: set[int] = set()

    def assign(self, keys: Sequence[int], sizes: Sequence[int], lexicons: list[str]) -> list[str]:
        """The colours of the present groups, largest first, given the first ones' lexicons."""
        known, load = self.known, np.zeros(len(REGION_COLOURS))
        for key, size in zip(keys, sizes, strict=True):
            if key in known:
                load[known[key]] += size
        largest = zip(keys, sizes, lexicons[:LEADERS], strict=False)
        leaders = {key: lexicon for key, size, lexicon in largest if size >= 5}
        taken: dict[int, str] = {}  # colour -> the lexicon of the leader that has it
        for key, size in sorted(zip(keys, sizes, strict=True), key=self._is_upstart):
            colour = known.pop(key, None)  # so that the longest unseen come first in `known`
            if colour is None or (key in leaders and taken.get(colour) not in (None, leaders[key])):
                colour = int(load.argmin())
                load[colour] += size
            if key in leaders:
                taken[colour], load[colour] = leaders[key], np.inf
            known[key] = colour
        self._leaders = set(leaders)
        for key in list(known)[:-REMEMBERED]:
            del known[key]
        return [self.colour(key) for key in keys]

    def pass_on(self, before: np.ndarray, after: np.ndarray, loyal: np.ndarray) -> None:
        """Let the parts of a group that has split keep its colour. Each array is [agent].

        A hub that wavers splits and rejoins its region many times a second. `before` and `after`
        are the agents' groups, and the `loyal` ones have kept their lexicon.
        """
        parted = loyal & ~np.isin(after, before)
        for parent, part in zip(before[parted].tolist(), after[parted].tolist(), strict=True):
            if parent in self.known:
                self.known[part] = self.known[parent]

    def colour(self, key: int) -> str:
        return REGION_COLOURS[self.known[key]] if key in self.known else UNDECIDED

    def _is_upstart(self, group: tuple[int, int]) -> bool:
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
    colours: Callable[[list[int], list[int], list[str]], list[str]],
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
    hubs = order[first[ranked[:LISTED]]].tolist()
    texts = [describe(hub) for hub in hubs]
    chosen = colours(keys, counts, [lexicon for lexicon, _ in texts])
    groups: list[Part] = []
    group_of = np.zeros(len(found), int)
    spare: dict[str, int] = {}  # the unlisted share one group for each colour
    for place, key, size, colour in zip(ranked, keys, counts, chosen, strict=True):
        group_of[place] = len(groups)
        if len(groups) < LISTED:
            hub, (lexicon, tag) = hubs[len(groups)], texts[len(groups)]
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


def by_level(
    values: np.ndarray,
    edges: Sequence[float],
    colours: Sequence[str],
    unit: str,
    alone: str = "no neighbours",
) -> Part:
    """Group agents by where `values[agent]` falls between the edges. NaN is an agent alone."""
    labels = [f"under {edges[0]:g}{unit}", *(f"{a:g} to {b:g}{unit}" for a, b in pairwise(edges))]
    labels += [f"{edges[-1]:g}{unit} or more", alone]
    levels = np.where(np.isnan(values), len(labels) - 1, np.digitize(values, edges))
    sizes = np.bincount(levels, minlength=len(labels)).tolist()
    groups = [
        {"key": label, "label": label, "colour": colour, "size": size}
        for label, colour, size in zip(labels, [*colours, UNDECIDED], sizes, strict=True)
    ]
    return {"groups": groups if sizes[-1] else groups[:-1], "group_of": levels.tolist()}


def by_name(names: Sequence[str], known: list[str]) -> Part:
    """Group agents by `names[agent]`. A name's colour is its place in `known`, which grows."""
    labels, group_of, sizes = np.unique(names, return_inverse=True, return_counts=True)
    known += [label for label in labels.tolist() if label not in known]
    colours = dict(zip(known, cycle(REGION_COLOURS)))
    groups = [
        {"key": label, "label": label, "colour": colours[label], "size": size}
        for label, size in zip(labels.tolist(), sizes.tolist(), strict=True)
    ]
    return {"groups": groups, "group_of": group_of.tolist()}
