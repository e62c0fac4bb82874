"""The story of a single play, stage by stage, in the terms of the players' own rules."""

import copy
from typing import Any, NamedTuple

import numpy as np

from signaling_games import learning_rules as rules
from signaling_games.games.deception import deceptive
from signaling_games.games.rewards import RECEIVER, ROLES, SENDER
from signaling_games.learning_rules.bandits import IndexRule
from signaling_games.learning_rules.beta import BetaRule
from signaling_games.learning_rules.urns import draw
from signaling_games.viz.page.rewards_told import earnings, in_short, learned_from, rescaling
from signaling_games.viz.pictures.names import Names
from signaling_games.viz.pictures.parts import Part
from signaling_games.viz.pictures.urns import unit_of

OTHER_PLAYS = 3  # that are told as well, in short
DECEPTIVE = (
    " Deceptive: {} points to a false state, and the sender gains at the receiver's expense."
)


class Turn(NamedTuple):
    """One choice in the play: who made it from which table, and how that table changed."""

    player: str
    rule: Any
    before: np.ndarray  # [layer, cue, option]
    after: np.ndarray
    cue: int
    choice: int
    urn: str  # the cue's name
    option: str  # the choice's name
    black: bool = False  # whether a black ball led to it

    @property
    def place(self) -> str:
        """The urn's name in a sentence."""
        slot, _, name = self.urn.rpartition(": ")
        return f"urn {name} of {slot}" if slot else f"urn {name}"


class Storyteller:
    """Looks at a pair before a round, so that it can tell the round's first play afterwards."""

    def __init__(self, model: Any) -> None:
        self.model, self.names = model, Names.of(model.setup)
        self.chances = model.expectations().sent[0]  # the sender's, [state, signal]
        self.senders = model.sender_side.memory[: model.game.n_slots].copy()
        self.receiver = model.receiver_side.memory[0].copy()
        self.black = black_balls_ahead(model)

    def tell(self) -> Part:
        game, names, plays = self.model.game, self.names, self.model.last_plays()
        play = plays[0]
        state, act = play["state"], play["act"]
        sending, receiving = self.turns(play, alone=len(plays) == 1)
        sent, heard = names.signal(play["sent"]), names.signal(play["heard"])
        noise = f" Noise turns {sent} into {heard}." if heard != sent else ""
        signal = int(game.signal_of(np.array(play["sent"])))
        deceives = game.conflict and deceptive(game, self.chances, state, signal, act)
        lie = DECEPTIVE.format(sent) if deceives else ""
        learned = " ".join(filter(None, map(learning, [*sending, receiving])))
        learned = learned or "This play leaves the urns as they were."
        drawn = ", then ".join(choosing(turn) for turn in sending)
        story = {
            "State": f"Nature picks state {names.states[state]}. {who_sees(game)}",
            "Message": f"{sending[0].player} {drawn}.{noise}",
            "Act": f"{receiving.player} hears {heard} and {choosing(receiving)}.",
            "Reward": earnings(game, play) + lie,
            "Learning": rescaling(game, play) + learned + others(names, plays),
        }
        return {
            "story": [(f"{stage + 1}. {name}", story[name]) for stage, name in enumerate(story)],
            "path": [state, play["cue"], act],
            "deceptive": deceives,
            "sender": [{"cue": t.urn, "option": "black" if t.black else t.option} for t in sending],
            "receiver": [{"cue": receiving.urn, "option": names.acts[act]}],
        }

    def turns(self, play: Part, alone: bool) -> tuple[list[Turn], Turn]:
        """The sender's turn in each slot, and the receiver's."""
        model, game, names = self.model, self.model.game, self.names
        rewards = learned_from(play)

        def turn(role: int, table: int, before: np.ndarray, *choice: Any) -> Turn:
            player, side = ROLES[role], model.tables[role]
            after = side.memory[table]
            if not alone:  # the table has learned from later plays too
                after = before.copy()
                side.rule.learn(after, choice[0], choice[1], rewards[role])
            name = f"The {player}" if alone else f"{player.capitalize()} 1"
            return Turn(name, side.rule, before, after, *choice)

        sending = []
        for slot, message in enumerate(play["sent"]):
            cue = int(game.seen[slot, play["state"]])
            words = names.sender_cues[slot][cue], names.messages[message]
            choice = cue, message, *words, self.black[slot]
            sending.append(turn(SENDER, slot, self.senders[slot], *choice))
        cue, act = play["cue"], play["act"]
        choice = cue, act, names.receiver_cues[cue], names.act(act), False
        return sending, turn(RECEIVER, 0, self.receiver, *choice)


def black_balls_ahead(model: Any) -> list[bool]:
    """[slot]: whether the first play of the next round will draw a black ball.

    A rule returns only the message, so a twin of the model makes the same draws beforehand.
    """
    black = [False] * model.game.n_slots
    if model.rule.black_balls and "send" in model.stages.names:
        twin = copy.deepcopy(model)
        twin.play_until("send")
        turns = twin.sender_turns
        for slot in range(len(black)):
            memory = twin.sender_side.memory[slot]
            for turn in turns.of_table(slot):
                cue = int(turns.cue[turn])
                if turn == turns.of_play[0, slot]:
                    ball = draw(memory[0, cue], copy.deepcopy(twin.rng))
                    black[slot] = ball == model.game.n_messages
                twin.rule.choose(memory, cue, twin.rng)
    return black


def who_sees(game: Any) -> str:
    if game.context.any():
        return "The receiver sees only its context."
    sees_all = all(len(np.unique(view)) == game.n_states for view in game.seen)
    return "Only the sender sees it." if sees_all else "The sender sees only part of it."


def choosing(turn: Turn) -> str:
    """How the choice came about."""
    rule, option, row = turn.rule, turn.option, turn.before[0, turn.cue]
    source = f" from {turn.place}" if "receiver" not in turn.player.lower() else ""
    if turn.black:
        return f"draws a black ball{source}, and so tries {option}"
    if rule.has_balls:
        empty = f"finds {turn.place} empty, and picks {option} at random"
        return f"draws {option}{source}" if row.any() else empty
    if isinstance(rule, rules.Thompson):
        return f"samples its beliefs, and {option} comes out best"
    if not isinstance(rule, IndexRule):
        return f"picks {option}"
    index = next(iter(quantities(rule, turn.before)))
    if row[turn.choice] < row.max():
        return f"explores, and picks {option} at random"
    if (row == row.max()).sum() > 1:
        return f"picks {option} by chance, in a tie for the highest {index} ({row.max():.3g})"
    return f"picks {option}, which has the highest {index} ({row.max():.3g})"


def quantities(rule: Any, memory: np.ndarray) -> dict[str, np.ndarray]:
    """What a rule keeps for each option, by its own names for them: name -> [cue, option]."""
    if isinstance(rule, BetaRule):
        first = "mean belief" if isinstance(rule, rules.Thompson) else "index"
        return {first: memory[0], "successes": memory[1] - 1, "failures": memory[2] - 1}
    if isinstance(rule, rules.EpsilonGreedy):
        return {"value": memory[0], "tries": memory[1]}
    if isinstance(rule, IndexRule):
        return dict(zip(("index", "tries", "earnings"), memory, strict=False))
    if rule.has_balls:
        return {"balls" if unit_of(rule) == "balls" else "chance": memory[0]}
    return {"chance": rule.policy(memory), "weight": memory[0]}


def learning(turn: Turn) -> str:
    """What the play changed: the chosen option first, and then what else."""
    if np.array_equal(turn.before, turn.after):
        return ""
    old, new = (quantities(turn.rule, memory) for memory in (turn.before, turn.after))
    place = turn.cue, turn.choice
    moved = [
        f"{name} {from_to(old[name][place], new[name][place])}"
        for name in old
        if old[name][place] != new[name][place]
    ]
    first = next(iter(old))
    own = ", ".join(moved) or f"{first} still {old[first][place]:.3g}"
    change = np.sign(new[first] - old[first])
    further = [
        trend("its rivals", np.delete(change[turn.cue], turn.choice)),
        trend("entries of other urns", np.delete(change, turn.cue, axis=0)),
    ]
    if isinstance(turn.rule, rules.ARP) and turn.before[1, 0, 0] != turn.after[1, 0, 0]:
        further.append(f"reference point {from_to(turn.before[1, 0, 0], turn.after[1, 0, 0])}")
    chosen = f"{turn.player}'s {turn.option} in {turn.place}: {own}"
    return "; ".join([chosen, *filter(None, further)]) + "."


def trend(subject: str, signs: np.ndarray) -> str:
    verbs = {(True, False): "rise", (False, True): "fall", (True, True): "shift"}
    verb = verbs.get((bool((signs > 0).any()), bool((signs < 0).any())))
    return f"{subject} {verb}" if verb else ""


def from_to(old: float, new: float) -> str:
    """Two numbers, with as many digits as it takes to tell them apart."""
    least = max(3, len(f"{max(abs(old), abs(new)):.0f}"))
    for digits in range(least, 18):
        texts = [f"{value:,.{digits}g}" for value in (old, new)]
        if texts[0] != texts[1]:
            break
    return " → ".join(texts)


def others(names: Names, plays: list[Part]) -> str:
    """The round's further plays in which the sender or the receiver on screen took part."""
    shared = [p for p in plays[1:] if p["receiver"] == 0 or p["senders"][0] == 0]
    told = [
        f"sender {p['senders'][0] + 1} sends {names.signal(p['sent'])} in state"
        f" {names.states[p['state']]} and receiver {p['receiver'] + 1} takes {names.act(p['act'])},"
        f" for {in_short(names.game, p)}"
        for p in shared[:OTHER_PLAYS]
    ]
    told += [f"and {len(shared) - OTHER_PLAYS} more"] * (len(shared) > OTHER_PLAYS)
    return f" The urns also learn from this round's other plays: {'; '.join(told)}." if told else ""
