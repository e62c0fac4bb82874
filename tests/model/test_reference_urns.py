"""A seed gives the urns that it gave in release 0.1.0, to the bit."""

from pathlib import Path

import numpy as np
import pytest

from tests.model.reference_runs import RUNS, played

REFERENCE = np.load(Path(__file__).with_name("reference_urns.npz"))
# Each further society or grammar would compile for 10 to 20 seconds more.
COMPILED = [name for name in RUNS if name.startswith(("pair-", "paper-", "sentences-"))]
COMPILED += ["society-innovative", "mirror-innovative", "society-thompson", "mirror-thompson"]


@pytest.mark.parametrize(
    ("name", "engine"),
    [(name, "agents") for name in RUNS]
    + [pytest.param(name, "fast", marks=pytest.mark.slow) for name in COMPILED],
)
def test_a_seed_gives_the_recorded_urns(name, engine):
    model = played(name, engine)
    found = model.arrays() | {"next_random": np.array(model.rng.random())}
    recorded = [key for key in REFERENCE if key.startswith(f"{name}/")]
    assert len(recorded) >= 4
    for key in recorded:
        assert found[key.partition("/")[2]].tobytes() == REFERENCE[key].tobytes(), key
