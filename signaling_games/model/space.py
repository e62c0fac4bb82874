"""A society's network as a Mesa space."""

from typing import Any, NoReturn

from mesa.discrete_space import Cell, Network


def refuse(*arguments: Any, **keywords: Any) -> NoReturn:
    raise ValueError("the grid only shows the network; change it with the model's cut and link")


class Seat(Cell):
    """A cell that keeps the one agent of its node."""

    add_agent = remove_agent = refuse


class SocietySpace(Network):
    """A Mesa network that can't be changed, since the plays would not follow it."""

    add_cell = remove_cell = add_connection = remove_connection = refuse


def make_space(society: Any) -> SocietySpace:
    space = SocietySpace(
        society.graph.to_undirected(as_view=True), random=society.random, cell_klass=Seat
    )
    for agent in society.players:
        Cell.add_agent(space[agent.node], agent)
    return space
