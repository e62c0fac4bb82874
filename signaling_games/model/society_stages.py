"""The stages that a society adds to a round."""

from typing import Any

from signaling_games.agents.extinction import forget_all
from signaling_games.agents.side import draw_strategy, learn_all, reset_table
from signaling_games.agents.turns import chosen, earned
from signaling_games.learning_rules.urns import uniform
from signaling_games.model.mirroring import reflect_play
from signaling_games.model.rounds import by_agents
from signaling_games.model.stages import learn as learn_own_turns
from signaling_games.model.visits import forget_partners


def births(model: Any) -> None:
    """Replace each agent by a newborn, with the chance `turnover`, unless it is committed."""
    if model.turnover > 0:
        for agent in range(model.n_agents):
            if uniform(model.rng) < model.turnover and not model.is_committed[agent]:
                make_newborn(model, agent)


def make_newborn(model: Any, agent: int) -> None:
    for side in model.tables:
        each = len(side.memory) // model.n_agents
        for table in range(agent * each, (agent + 1) * each):
            reset_table(side, table)
            draw_strategy(side, table, model.rng)
    forget_partners(model.visits, agent)


@by_agents
def forget(model: Any) -> None:
    """Extinction: each agent forgets how to understand what it would never send."""
    if model.forgets:
        forget_all(model)


def reflect(model: Any) -> None:
    """Under `mirror`, give each player the outcome of its play for its other role."""
    if model.mirror:
        game, plays = model.game, model.plays
        sending, receiving = model.sender_turns, model.receiver_turns
        for play in range(len(plays.state)):
            sent = heard = 0
            for slot in range(game.n_slots):
                sent = sent * game.n_messages + chosen(sending, play, slot)
                heard = heard * game.n_messages + plays.heard[play, slot]
            senders_view = plays.state[play], sent, earned(sending, play, 0)
            receivers_view = heard, receiving.choice[play], receiving.reward[play]
            reflect_play(model.reflections, game, play, senders_view, receivers_view)


@by_agents
def learn(model: Any) -> None:
    """Each agent updates its urns with the outcomes of its turns, and then with those mirrored."""
    learn_own_turns(model)
    if model.mirror:
        learn_all(model.sender_side, model.reflections.as_sender)
        learn_all(model.receiver_side, model.reflections.as_receiver)
