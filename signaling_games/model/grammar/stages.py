"""The stages of a round of sentences.

A round has a sentence of each depth for each pair, so every turn is known in advance. Each clause
is a play, whose slots are its roles.
"""

from typing import Any

from signaling_games.agents.side import choose_all, learn_all
from signaling_games.agents.turns import chosen, earned, note, seen
from signaling_games.learning_rules.urns import any_of
from signaling_games.model.mirroring import reflect_play
from signaling_games.model.plays import EARNED, PLAYS, ROUNDS, SUCCESSES
from signaling_games.model.rounds import by_agents


def nature(model: Any) -> None:
    """Draw each clause, and show its concepts to the sender."""
    meanings, words = model.meanings, model.choices.words
    for clause in range(len(model.ends_sentence)):
        pool = meanings.trained if model.ends_sentence[clause] else meanings.embedding
        meant = pool[any_of(len(pool), model.rng)]
        for role in range(meanings.orders.shape[1]):
            words.cue[words.of_play[clause, role]] = meanings.concepts[meant, role]


@by_agents
def choose_words(model: Any) -> None:
    """Each sender chooses a word for each concept."""
    choose_all(model.tables.words, model.choices.words, model.rng)


@by_agents
def choose_order(model: Any) -> None:
    """Each sender chooses an order for each clause."""
    choose_all(model.tables.spoken_orders, model.choices.spoken_orders, model.rng)


def channel(model: Any) -> None:
    """Line up each clause's words in the sender's order, for the receiver to hear."""
    choices, orders = model.choices, model.meanings.orders
    for clause in range(len(model.ends_sentence)):
        spoken = chosen(choices.spoken_orders, clause, 0)
        for position in range(orders.shape[1]):
            word = chosen(choices.words, clause, orders[spoken, position])
            choices.readings.cue[choices.readings.of_play[clause, position]] = word


@by_agents
def read_words(model: Any) -> None:
    """Each receiver guesses at each word's concept."""
    choose_all(model.tables.readings, model.choices.readings, model.rng)


@by_agents
def read_order(model: Any) -> None:
    """Each receiver guesses at each clause's order."""
    choose_all(model.tables.read_orders, model.choices.read_orders, model.rng)


def pay(model: Any) -> None:
    """Pay each word for its role, and each order for its whole clause. Keep the score."""
    choices, outcomes, orders = model.choices, model.outcomes, model.meanings.orders
    understood = True
    for clause in range(len(model.ends_sentence)):
        spoken = chosen(choices.spoken_orders, clause, 0)
        assumed = chosen(choices.read_orders, clause, 0)
        whole = True
        for position in range(orders.shape[1]):
            meant = seen(choices.words, clause, orders[assumed, position])
            whole &= chosen(choices.readings, clause, position) == meant
        note(outcomes.spoken_orders, clause, 0, 0, spoken, whole)
        note(outcomes.read_orders, clause, 0, 0, assumed, whole)

        for position in range(orders.shape[1]):
            role = orders[assumed, position]
            concept, word = seen(choices.words, clause, role), chosen(choices.words, clause, role)
            heard = seen(choices.readings, clause, position)
            guess = chosen(choices.readings, clause, position)
            paid = guess == concept if model.pays_by_role else whole
            note(outcomes.words, clause, role, concept, word, paid)
            note(outcomes.readings, clause, role, heard, guess, paid)

        understood &= whole
        if model.ends_sentence[clause]:
            model.score[PLAYS] += 1
            model.score[SUCCESSES] += understood
            model.score[EARNED] += understood
            understood = True
    model.score[ROUNDS] += 1


def reflect(model: Any) -> None:
    """Under `mirror`, each word and each order is mirrored as a play of its own."""
    if not model.mirror:
        return
    words, readings = model.outcomes.words, model.outcomes.readings
    n_roles = model.meanings.orders.shape[1]
    for clause in range(len(model.ends_sentence)):
        for role in range(n_roles):
            said = (
                seen(words, clause, role),
                chosen(words, clause, role),
                earned(words, clause, role),
            )
            heard, guess = seen(readings, clause, role), chosen(readings, clause, role)
            read = heard, guess, earned(readings, clause, role)
            play = clause * n_roles + role
            reflect_play(model.word_reflections, model.word_coding, play, said, read)

        # An order stands for itself: it is both the state and the signal.
        spoken = chosen(model.outcomes.spoken_orders, clause, 0)
        assumed = chosen(model.outcomes.read_orders, clause, 0)
        said = spoken, spoken, earned(model.outcomes.spoken_orders, clause, 0)
        read = assumed, assumed, earned(model.outcomes.read_orders, clause, 0)
        reflect_play(model.order_reflections, model.order_coding, clause, said, read)


@by_agents
def learn(model: Any) -> None:
    """Each agent updates its urns with the outcomes of its turns, and with those mirrored."""
    for part in range(len(model.tables)):
        learn_all(model.tables[part], model.outcomes[part])
