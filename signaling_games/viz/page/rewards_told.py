"""What a play paid, in the words of a story. A play is one of `model.last_plays()`."""

from signaling_games.games.game import Game
from signaling_games.viz.pictures.facts import brief, is_on_unit_scale
from signaling_games.viz.pictures.parts import Part


def learned_from(play: Part) -> tuple[float, float]:
    """[role]: the reward that its rule got."""
    if "reward" in play:
        return play["reward"], play["reward"]
    return play["sender_reward"], play["receiver_reward"]


def cost_of(game: Game, play: Part) -> float:
    return float(game.cost[play["state"], play["sent"]].sum())


def earned(game: Game, play: Part) -> tuple[float, float]:
    """[role]: its reward in the game's own units."""
    if not game.rescales:
        return learned_from(play)
    place = play["state"], play["act"]
    senders = float(game.sender_payoff[place]) - cost_of(game, play)
    return senders, float(game.receiver_payoff[place]) if game.conflict else senders


def earnings(game: Game, play: Part) -> str:
    senders, receivers = map(brief, earned(game, play))
    cost = cost_of(game, play)
    paid = f", after a cost of {brief(cost)}" if cost else ""
    if game.conflict:
        return f"The receiver earns {receivers}, and the sender {senders}{paid}."
    fits = "fits the state" if game.correct[play["state"], play["act"]] else "does not fit"
    return f"The act {fits}, so both earn {senders}{paid}."


def rescaling(game: Game, play: Part) -> str:
    """What comes before the changes in the urns, if the rules got other rewards."""
    if not game.rescales or is_on_unit_scale(game):
        return ""
    senders, receivers = map(brief, learned_from(play))
    each = f"{senders} for the sender and {receivers} for the receiver"
    return f"On a scale from 0 to 1, that is {each if game.conflict else senders}. "


def in_short(game: Game, play: Part) -> str:
    senders, receivers = map(brief, earned(game, play))
    return f"{senders} and {receivers}" if game.conflict else senders
