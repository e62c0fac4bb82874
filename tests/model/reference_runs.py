"""The runs whose urns are stored in reference_urns.npz, as release 0.1.0 played them.

Never record them again: a difference means that a seed no longer gives the run that it gave.
"""

from signaling_games import RULES, GrammarModel, LewisModel, NetworkModel

SOCIETY = {"n_agents": 8, "n_states": 3, "n_messages": 4}
SLOTS = {"n_states": 4, "n_messages": 3, "n_slots": 2}
RING = {"network": "ring", "n_agents": 4, "n_nouns": 3, "n_verbs": 2}
GRADED = {"payoff": "2 0.5 0.5; 0.5 1 0.75; 0.5 0.5 3", "cost": "0, 0.1, 0.4"}

# name: (model, keywords, rounds)
RUNS = {}
for rule in RULES:
    RUNS[f"pair-{rule}"] = LewisModel, {"rule": rule, "n_states": 3, "n_senders": 2}, 150
    RUNS[f"society-{rule}"] = NetworkModel, SOCIETY | {"rule": rule, "turnover": 0.02}, 40
    RUNS[f"mirror-{rule}"] = NetworkModel, SOCIETY | {"rule": rule, "mirror": True}, 25
    RUNS[f"grammar-{rule}"] = GrammarModel, RING | {"rule": rule, "turnover": 0.02}, 20
RUNS |= {
    "pair-graded": (LewisModel, GRADED | {"state_probs": "zipf", "n_receivers": 2}, 150),
    "pair-noise": (LewisModel, {"n_states": 3, "noise": 0.2, "random_weights": True}, 150),
    "pair-team": (LewisModel, SLOTS | {"team": True, "views": "parts", "n_senders": 2}, 150),
    "pair-unordered": (LewisModel, SLOTS | {"ordered": False, "contexts": 2}, 150),
    "pair-two-rules": (LewisModel, {"receiver_rule": "thompson", "learning_rate": 2}, 150),
    "paper-small": (NetworkModel, {"n_agents": 20}, 400),
    "paper-no-extinction": (NetworkModel, {"n_agents": 10, "extinction": False}, 60),
    "paper-karate": (NetworkModel, {"network": "karate_club", "urn_size": 3}, 60),
    "paper-team": (NetworkModel, SLOTS | {"n_agents": 8, "team": True, "views": "parts"}, 60),
    "paper-mirror": (NetworkModel, SLOTS | {"n_agents": 8, "mirror": True, "noise": 0.1}, 60),
    "paper-contexts": (NetworkModel, SLOTS | {"n_agents": 8, "contexts": 2, "urn_size": 3}, 60),
    "paper-two-rules": (NetworkModel, SOCIETY | {"receiver_rule": "arp", "urn_size": 3}, 60),
    "sentences-pair": (GrammarModel, {}, 150),
    "sentences-unmirrored": (GrammarModel, RING | {"mirror": False, "feedback": "clause"}, 40),
    "sentences-holistic": (GrammarModel, RING | {"holistic": True, "turnover": 0.05}, 40),
    "sentences-deep": (GrammarModel, RING | {"depth": 3, "order_urns": 2, "turnover": 0.05}, 20),
}


def played(name, engine):
    """The model at the end of a run. A society is rewired and loses an agent on the way."""
    kind, keywords, rounds = RUNS[name]
    model = kind(**keywords, seed=7, engine=engine)
    model.play(rounds)
    if kind is not LewisModel and len(model.nodes) > 2:
        model.rewire(0.25)
        model.replace(model.nodes[1])
    model.play(rounds)
    return model
