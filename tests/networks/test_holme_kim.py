import random

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from signaling_games.networks.holme_kim import holme_kim


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(13, 150), st.integers(1, 6), st.sampled_from([0, 0.5, 0.8, 1]), st.integers(0))
def test_a_seed_gives_networkxs_graph(n_agents, n_links, triangle_prob, seed):
    ours = holme_kim(n_agents, n_links, triangle_prob, random.Random(seed))
    theirs = nx.powerlaw_cluster_graph(n_agents, n_links, triangle_prob, seed)
    assert nx.to_dict_of_lists(ours) == nx.to_dict_of_lists(theirs)
    assert list(ours) == list(theirs)
