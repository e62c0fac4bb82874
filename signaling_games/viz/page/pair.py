"""The Pair view: a sender and a receiver, and the story of a single play."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import SubFigure

from signaling_games.games.expectations import Expectations
from signaling_games.model import LewisModel
from signaling_games.viz.page import names
from signaling_games.viz.page.run import Part, Run, curve
from signaling_games.viz.society_figure import REGION_COLOURS
from signaling_games.viz.style import GREEN, PURPLE, VERMILION

STATE_COLOUR = "#e9e6dd"
SETTLED = 0.8  # a sender this sure of its message in the average play has made up its mind
EXPLANATIONS = {
    "separating": "A signaling system: every state is more likely than not to be understood.",
    "partial pooling": "The messages help, but {missed} usually misunderstood.",
    "total pooling": "The messages do no better than a blind guess.",
}


class PairRun(Run):
    """With several senders or receivers it shows the first of each, and the measures of all."""

    Model = LewisModel
    common = ("rule", "n_states", "n_messages", "state_probs", "seed")

    def build(self) -> None:
        super().build()
        game = self.model.game
        states, cues = names.numbers(game.n_states), names.receiver_cues(game)
        columns = [
            ("State", states, [STATE_COLOUR]),
            ("Message", cues, REGION_COLOURS),
            ("Act", names.numbers(game.n_acts), names.ACT_COLOURS),
        ]
        self.scene = {
            "drawing": "pair",
            "columns": [
                {"name": name, "labels": labels, "colours": names.cycled(colours, len(labels))}
                for name, labels, colours in columns
            ],
        }
        self._walk: tuple[int, Part] | None = None  # a round that was stepped through

    def picture(self) -> Part:
        walked = self._walk and self._walk[0] == self.round
        return self.still() | {"play": self._walk[1] if self._walk and walked else None}

    def still(self) -> Part:
        model, expected = self.model, self.model.expectations()
        several = len(model.plays.receivers) > 1
        sender, receiver = ("Sender 1", "Receiver 1") if several else ("Sender", "Receiver")
        return {
            "sender": names.sender_table(model, 0, sender),
            "receiver": names.receiver_table(model, 0, receiver),
            "sends": model.game.by_cue(expected.heard[0]).round(3).tolist(),
            "acts": expected.acts[0].round(3).tolist(),
            "unused": self.unused(),
            "separating": expected.signaling_system,
            **verdict(expected),
        }

    def unused(self) -> list[str]:
        """The messages that only a black ball could bring."""
        memory = self.model.sender_side.memory
        held = memory[0, 0, :, :-1].any(axis=0) if self.model.rule.black_balls else []
        return [names.letters([message]) for message, there in enumerate(held) if not there]

    def step(self) -> None:
        before = self.still()
        super().step()
        self._walk = self.round, walk_through(self.model, before, self.still())

    def charts(self) -> list[Part]:
        most = math.log2(self.model.game.n_states) or 1
        charts = [
            curve("Success", "expected_success", share=True),
            curve("Information", "information", GREEN, note="bits in a message", top=most),
            curve("Regret", "regret", VERMILION, note="payoff lost in a play", top=0.1),
        ]
        if "lexicon_size" in self.history.rows[0]:
            charts.insert(1, curve("Words", "lexicon_size", PURPLE, note="in the lexicon", top=3))
        return charts

    def draw(self, figure: SubFigure) -> None:
        ax, still, columns = figure.subplots(), self.still(), self.scene["columns"]
        heights = [-(np.arange(len(c["labels"])) + 0.5) / len(c["labels"]) for c in columns]
        size = min(20, 130 / max(map(len, heights)))
        for x, chances in enumerate([still["sends"], still["acts"]]):
            for (start, end), chance in np.ndenumerate(chances):
                ends, colour = (
                    (heights[x][start], heights[x + 1][end]),
                    columns[x + 1]["colours"][end],
                )
                ax.plot((x, x + 1), ends, color=colour, linewidth=0.7 * size * chance, alpha=0.75)
        box: Any = {"boxstyle": "round,pad=0.4", "facecolor": "white"}
        for x, column in enumerate(columns):
            ax.text(x, 0, column["name"], ha="center", size=12)
            for y, label in zip(heights[x], column["labels"], strict=True):
                ax.text(x, y, label, ha="center", va="center", size=size, bbox=box)
        ax.set(xlim=(-0.3, 2.3), ylim=(-1, 0.06), title=still["verdict"])
        ax.set_axis_off()


def verdict(expected: Expectations) -> Part:
    """Separating or pooling, in words that are true also of a pair that is still learning."""
    missed = [str(state + 1) for state in np.flatnonzero(expected.play_success.min(axis=0) <= 0.5)]
    states = f"state {missed[0]} is" if len(missed) == 1 else f"states {', '.join(missed)} are"
    name, explanation = expected.verdict, EXPLANATIONS[expected.verdict].format(missed=states)
    if name != "separating" and (expected.acts.max(axis=2) < SETTLED).all():
        name, explanation = "no meaning yet", "The receiver is still guessing at every message."
    return {"verdict": name.capitalize(), "explanation": explanation}


def walk_through(model: Any, before: Part, after: Part) -> Part:
    """The first play of the latest round, stage by stage, with the urns as they stood before it."""
    game, play = model.game, model.last_plays()[0]
    state, act = play["state"], play["act"]
    sent, heard = names.letters(play["sent"]), names.letters(play["heard"])
    cues = [seen[game.seen[slot, state]] for slot, seen in enumerate(names.sender_cues(game))]
    cue = names.receiver_cues(game)[play["cue"]]
    takes, answers = (
        "draws" if rule.has_balls else "picks" for rule in (model.rule, model.receiver_rule)
    )
    noise = f" Noise turns it into {heard}." if heard != sent else ""
    outcome = "The act fits the state" if game.correct[state, act] else "The act does not fit"
    learned = [*changes(before["sender"], after["sender"])]
    learned += changes(before["receiver"], after["receiver"])
    story = {
        "State": f"Nature picks state {state + 1}. Only the sender sees it.",
        "Message": f"The sender {takes} {sent} for state {state + 1}.{noise}",
        "Act": f"The receiver hears {heard} and {answers} act {act + 1}.",
        "Reward": f"{outcome}, so both earn {play['reward']:.3g}.",
        "Learning": " ".join(learned) or "The urns stay as they were.",
    }
    return {
        "before": before,
        "story": [(f"{stage + 1}. {name}", story[name]) for stage, name in enumerate(story)],
        "path": [state, play["cue"], act],
        "sender": [{"cue": c, "option": m} for c, m in zip(cues, sent, strict=True)],
        "receiver": [{"cue": cue, "option": str(act + 1)}],
    }


def changes(before: Part, after: Part) -> list[str]:
    """The largest change in a table of urns, in words."""
    old, new = (np.array([urn["weights"] for urn in table["urns"]]) for table in (before, after))
    if np.array_equal(old, new):
        return []
    urn, option = np.unravel_index(abs(new - old).argmax(), old.shape)
    others = ", and more" if (old != new).sum() > 1 else ""
    style = ",.6g" if after["unit"] == "balls" else ".0%"
    amounts = " to ".join(format(w[urn, option].round(2), style) for w in (old, new))
    where = f"{after['title']}'s urn {after['urns'][urn]['cue']}"
    return [f"{where}: {after['unit']} for {after['options'][option]} go from {amounts}{others}."]
