"""What the projector shows after a class: its map, its success, and the rule that it was like."""

import math
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from signaling_games.classroom.comparison import WINDOW, Comparison, class_success
from signaling_games.classroom.record import Record
from signaling_games.games.setup import make_game
from signaling_games.viz.page.classroom.class_map import class_map
from signaling_games.viz.page.classroom.room_parts import in_brief
from signaling_games.viz.page.wording import label_of
from signaling_games.viz.pictures.parts import Part


class Reveal:
    """A finished class. The map is there at once, and the comparison fills in as it goes."""

    def __init__(self, record: Record, path: Path, rules: Mapping[str, Any]) -> None:
        if not record.rounds:
            raise ValueError("that class played no round")
        self.record, self.path, plan = record, path, record.plan
        prior = make_game(n_states=plan.n_states, state_probs=plan.state_probs).prior
        self.scene = {
            "step": "reveal",
            "file": path.name,
            "brief": in_brief(record),
            "map": class_map(record),
            "success": plain(class_success(record)),
            "agents_only": not record.has_choices_by_people,
            "peoples_success": plain(class_success(record, people_only=True)),
            "blind": float(prior.max()),  # the success of always guessing the commonest state
            "window": WINDOW,
        }
        self.comparison = Comparison(record, rules)
        threading.Thread(target=self.comparison.run, daemon=True).start()

    def picture(self) -> Part:
        comparison = self.comparison
        return {
            "verdict": verdict_of(comparison) if comparison.finished else None,
            "runs": comparison.n_runs,
            "runs_done": comparison.runs_done,
            "bands": [
                {"rule": name, "label": label_of(name), "band": list(map(plain, band))}
                for name, band in comparison.bands.items()
            ],
        }


def plain(curve: np.ndarray) -> list[float | None]:
    return [None if math.isnan(value) else value for value in curve.round(3).tolist()]


def verdict_of(comparison: Comparison) -> Part:
    fits, names = comparison.fits, [label_of(name) for name in comparison.most_like]
    if comparison.failure:
        title, text = "The rules could not be compared", comparison.failure
    elif fits is None:
        title, text = "The data can't tell", "Agents made every choice, so there is nothing to fit."
    elif len(names) == 1:
        title = f"The class was most like {names[0]}"
        text = "It predicts players that it was not fitted to clearly better than any other rule."
    elif names:
        title = f"The data can't tell {len(names)} rules apart"
        text = f"{names[0]} fits best, but the others in colour are too close to rule out."
    elif fits["p_chance"].isna().all():
        title, text = "The data can't tell", "There were too few players or choices."
    else:
        title, text = (
            "The data can't tell",
            "No rule predicts the class clearly better than chance.",
        )
    can_rank = fits is not None and fits["p_chance"].notna().all()  # not with too few data
    return {"title": title, "text": text} | (ranking_of(comparison, fits) if can_rank else {})


def ranking_of(comparison: Comparison, fits: Any) -> Part:
    """Each rule's chance of a held-out choice, as a geometric mean, beside a guesser's."""
    n_choices = fits.attrs["choices"]
    return {
        "choices": n_choices,
        "players": fits.attrs["players"],
        "guessing": math.exp(fits.attrs["chance"] / n_choices),
        "ranking": [
            {
                "rule": fit.rule,
                "label": label_of(fit.rule),
                "chance": math.exp(fit.held_out / n_choices),
                "lapse": float(fit.lapse),
                "close": fit.rule in comparison.most_like,
            }
            for fit in fits.itertuples()
        ],
    }
