"""What all the agents share: taking turns by a rule."""

import itertools
from typing import TYPE_CHECKING, Any, ClassVar

import mesa
import numpy as np

from signaling_games.agents.side import Side
from signaling_games.learning_rules import Rule

BAD_CHOICE = "a choice must be one of the options: a whole number from 0 to their number - 1"
WHOLE = (int, np.integer)


class _IdsInModel:
    """Mesa 3.3 keeps a counter for every model in `Agent._ids`, which keeps them all alive."""

    def __getitem__(self, model: mesa.Model) -> Any:
        return vars(model).setdefault("_agent_ids", itertools.count(1))


class Player(mesa.Agent):
    """An agent whose urns live in its model's arrays."""

    # The methods that the fast path stands in for. Overriding one selects the agents engine.
    stages: ClassVar[tuple[str, ...]] = ()

    if TYPE_CHECKING:
        model: Any
    else:
        _ids = _IdsInModel()


def record_choice(rule: Rule, side: Side, turn: int, choice: int) -> None:
    """Note what was chosen in a turn."""
    n_options = side.memory.shape[3] - rule.black_balls
    if not (isinstance(choice, WHOLE) and 0 <= choice < n_options):
        raise ValueError(f"{BAD_CHOICE}, not {choice!r}")
    side.choice[turn] = choice


def learn_from_turns(rule: Rule, side: Side, table: int) -> None:
    """Apply the outcomes of one table's turns in this round, one by one."""
    memory = side.memory[table]
    for turn in side.turns(table):
        rule.learn(memory, side.cue.item(turn), side.choice.item(turn), side.reward.item(turn))
