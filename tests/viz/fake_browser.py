"""Drives a `Tab` by the messages that a browser would send, on a clock of the test's own."""

import json
import time

import pytest

from signaling_games.viz.page.tab import Tab

SMALL = "?seed=1&n_agents=40"
FRIENDS = "source,target\n" + "".join(
    f"n'{i},n'{(i + step) % 20}\n" for i in range(20) for step in (1, 3)
)
IN_CP1251 = "\n".join(["source,target", "Иван,Юлия", "Юлия,Пётр"]).encode("cp1251")


class Browser:
    """Keeps what the page's script keeps: the latest of each part, and the rows."""

    def __init__(self, query=SMALL, run=None, kept=b"", **server):
        self.time, self.shown, self.rows, self.server = 0.0, {}, [], server
        self.tab = Tab(clock=lambda: self.time, **server)
        self.send("open", kept, query=query, run=run)

    def __getitem__(self, part):
        return self.shown[part]

    def send(self, do=None, upload=b"", **values):
        request = {"ticket": 1, "commands": [{"do": do, **values}] if do else []}
        text, self.file = self.tab.exchange(json.dumps(request), upload)
        frame = json.loads(text, parse_constant=pytest.fail)  # a browser can't read NaN
        if "new_rows" in frame:
            self.rows[frame["new_rows"]["start"] :] = frame["new_rows"]["rows"]
        self.shown |= frame
        assert "server's log" not in str(self["error"])
        return frame

    def ready(self):
        """Wait for the compiler, and for the end of a replay."""
        while self["busy"] or self["restoring"] is not None:
            time.sleep(0.05 if "Compiling" in str(self["busy"]) else 0)
            self.send()
        return self

    def play_to(self, round):
        self.ready().send("play")
        while self["round"] < round:
            assert self["playing"], self["error"]
            self.time += 0.1
            self.send()
        self.send("pause")
        return self

    def step(self, times=1):
        for _ in range(times):
            self.ready().send("step")
        return self.ready()

    def change(self, **changes):
        for name, value in changes.items():
            self.send("change", name=name, value=value)
            assert self["error"] is None
        return self

    def upload(self, text=FRIENDS, name="it's.csv"):
        self.send("upload", text.encode(), name=name)
        self.send("accept")
        assert (self["error"], self["preview"]) == (None, None)
        return self

    def download(self, kind):
        self.send("download", kind=kind)
        return self.file

    def after_a_restart(self):
        """This tab reloaded, from a server that remembers nothing."""
        kept = self.shown.get("upload", {"text": ""})["text"].encode()
        catalogue = self.server.get("catalogue")
        return Browser(self["address"], self["run"], kept, catalogue=catalogue).ready()

    def rerun(self):
        """The names that the Python lines on screen define."""
        names = {}
        exec(self["script"], names)
        return names

    @property
    def model(self):
        return self.tab.run.model

    @property
    def controls(self):
        return {c["name"]: c for group in self["controls"] for c in group["controls"]}

    @property
    def values(self):
        return {name: control["value"] for name, control in self.controls.items()}


def state_of(model):
    """All that decides how a model goes on."""
    return {
        "round": model.round,
        "urns": [side.memory.tolist() for side in model.sides().values()],
        "rules": (model.rule, model.receiver_rule),
        "live": {n: getattr(model, n) for n, s in model.Settings.declared().items() if s.live},
        "links": getattr(model, "links", model.score[:0]).tolist(),
        "nodes": list(getattr(model, "nodes", ())),
        "rng": model.rng.bit_generator.state["state"]["state"].tolist(),
    }
