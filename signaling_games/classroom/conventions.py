"""Each seat's convention after each round, read from what was done there, and from no urn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from signaling_games.classroom.record import Record
from signaling_games.classroom.seating import graph_of
from signaling_games.games.setup import make_game
from signaling_games.model.regions import NONE, favourite, find_conventions, label_regions

FADING = 0.7  # of a choice's weight, at each later choice on that cue: one slip outweighs no habit


class Snapshot(NamedTuple):
    """The class after one round."""

    spoken: np.ndarray  # [seat, state]: its message for each state, or NONE unless all differ
    regions: np.ndarray  # [seat]: its region if it also reads those messages so, and else NONE


def snapshots(record: Record) -> Iterator[Snapshot]:
    """A person's habits leave out what an agent chose before their arrival or in their absence."""
    plan, n_seats = record.plan, len(record.seats)
    game = make_game(n_states=plan.n_states, n_messages=plan.n_messages)
    links = np.array(graph_of(plan.network, n_seats).edges)
    sent = np.zeros((n_seats, plan.n_states, plan.n_messages))
    done = np.zeros((n_seats, plan.n_messages, plan.n_states))
    earlier: list[int | None] = [None] * n_seats
    for played in record.rounds:
        heard = dict(zip(played.receivers, played.messages, strict=True))
        for seat, player in enumerate(played.players):
            if player != earlier[seat]:
                sent[seat] = done[seat] = 0
            if player is None or played.own_messages[seat]:
                count(sent[seat, played.states[seat]], played.messages[seat])
            if player is None or played.own_acts[seat]:
                count(done[seat, heard[seat]], played.acts[seat])
        earlier = played.players
        conventions = find_conventions(game, sent[:, None], done)
        yield Snapshot(spoken_by(sent), label_regions(conventions, links))


def count(habit: np.ndarray, choice: int) -> None:
    habit *= FADING
    habit[choice] += 1


def spoken_by(sent: np.ndarray) -> np.ndarray:
    messages = favourite(sent)
    separates = [NONE not in row and len(set(row)) == len(row) for row in messages.tolist()]
    return np.where(np.array(separates)[:, None], messages, NONE)
