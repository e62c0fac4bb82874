"""Each seat's convention after each round, read from what was done there, and from no urn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from signaling_games.classroom.record import Record
from signaling_games.classroom.seating import graph_of
from signaling_games.model.regions import NONE, favourite, label_regions

FADING = 0.7  # of a choice's weight, at each later choice on that cue: one slip outweighs no habit


class Snapshot(NamedTuple):
    """The class after one round."""

    spoken: np.ndarray  # [seat, state]: its message for each state, or NONE if it has no lexicon
    regions: np.ndarray  # [seat]: its region if it also reads those messages so, and else NONE


def snapshots(record: Record) -> Iterator[Snapshot]:
    """A person's habits leave out what an agent chose before their arrival or in their absence."""
    plan, n_seats = record.plan, len(record.seats)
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
        spoken = spoken_by(sent)
        conventions = np.where(reads_as_spoken(spoken, done)[:, None], spoken, NONE)
        yield Snapshot(spoken, label_regions(conventions, links))


def count(habit: np.ndarray, choice: int) -> None:
    habit *= FADING
    habit[choice] += 1


def spoken_by(sent: np.ndarray) -> np.ndarray:
    """A lexicon has a message for each state. All differ, or else it uses all that there are."""
    messages, most = favourite(sent), min(sent.shape[1:])
    separates = [NONE not in row and len(set(row)) == most for row in messages.tolist()]
    return np.where(np.array(separates)[:, None], messages, NONE)


def reads_as_spoken(spoken: np.ndarray, done: np.ndarray) -> np.ndarray:
    """[seat]: whether it takes each message of its lexicon for a state that it sends it in."""
    guesses = np.take_along_axis(favourite(done), spoken, axis=1)
    is_same = np.take_along_axis(spoken, guesses, axis=1) == spoken
    return (is_same & (spoken != NONE) & (guesses != NONE)).all(axis=1)
