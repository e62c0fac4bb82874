"""Holme and Kim's scale-free network with triangles.

networkx has it too, and a seed gives the same graph in both. But to close one triangle it lists all
of a hub's neighbours, which for a million agents takes longer than the rest of a model.
"""

import random

import networkx as nx


def holme_kim(n_agents: int, n_links: int, triangle_prob: float, rng: random.Random) -> nx.Graph:
    """Agents arrive one by one. Each links to well-linked ones, and often to their neighbours."""
    neighbours: list[list[int]] = [[] for _ in range(n_agents)]
    urn = list(range(n_links))  # a ball for each founder, and one for each end of a link
    graph = nx.empty_graph(n_agents)
    for newcomer in range(n_links, n_agents):
        hosts: set[int] = set()
        while len(hosts) < n_links:
            hosts.add(rng.choice(urn))
        chosen = [host := hosts.pop()]
        while len(chosen) < n_links:
            friend = None
            if rng.random() < triangle_prob:
                taken = [other for other in chosen if graph.has_edge(host, other)]
                friend = any_but(taken, neighbours[host], rng)
            if friend is None:
                friend = host = hosts.pop()
            chosen.append(friend)
        for friend in dict.fromkeys(chosen):
            graph.add_edge(newcomer, friend)
            neighbours[friend].append(newcomer)
            neighbours[newcomer].append(friend)
        urn += chosen + [newcomer] * n_links
    return graph


def any_but(taken: list[int], agents: list[int], rng: random.Random) -> int | None:
    """One of the agents at random, other than those of them that are taken; or None."""
    skipped = sorted({agents.index(agent) for agent in taken})
    if len(skipped) == len(agents):
        return None
    place = rng.randrange(len(agents) - len(skipped))
    for each in skipped:
        place += place >= each
    return agents[place]
