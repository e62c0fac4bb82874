"""Tables of plays for the tests of fitting."""

import pandas as pd

from signaling_games import NetworkModel, fit_rules

COLUMNS = ["round", "sender", "receiver", "state", "message", "act"]


def table(*rows):
    return pd.DataFrame(rows, columns=COLUMNS)


def society(rule, n_agents=12, **keywords):
    usual = {"n_states": 3, "n_messages": 3, "partners": "random", "seed": 1, "extinction": False}
    return NetworkModel(
        network="complete", n_agents=n_agents, rule=rule, engine="agents", **usual | keywords
    )


def played(model, rounds):
    rows = []
    for _ in range(rounds):
        model.play(1)
        rows += [
            (model.round, *p["senders"], p["receiver"], p["state"], *p["sent"], p["act"])
            for p in model.last_plays()
        ]
    return table(*rows)


def log_likelihood(plays, rule="herrnstein", lapse=0, **keywords):
    return fit_rules(plays, rule, lapse=lapse, intervals=False, **keywords)["log_likelihood"][0]
