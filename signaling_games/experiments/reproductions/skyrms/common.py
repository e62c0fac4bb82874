"""What the figures share: the length of a run, and the two kinds of claim that check them."""

from dataclasses import replace

from signaling_games.analysis.estimates import Estimate
from signaling_games.experiments.claims import Claim
from signaling_games.experiments.reproductions.lab import Lab
from signaling_games.experiments.reproductions.skyrms.evoke_output import EVOKE


def long_run(lab: Lab) -> int:
    """The plays after which we ask where learning has ended."""
    return 10**6 if lab.size == "long" else 10**5


def derived(statement: str, ours: float, value: float, cases: int, tolerance: float = 0) -> Claim:
    """A number without sampling error, found in some `cases`, beside what the equations give."""
    exact = Estimate(float(ours), float(ours), float(ours), cases)
    claim = Claim.equals(statement, value, exact, tolerance)
    return replace(claim, published=f"derived: {value:.3g}")


def as_in_evoke(statement: str, ours: Estimate, name: str) -> Claim:
    """Our estimate beside one of `EVOKE`. They agree if their intervals meet."""
    theirs = EVOKE[name]
    margin = theirs.high - theirs.value if ours.value > theirs.value else theirs.value - theirs.low
    claim = Claim.equals(statement, theirs.value, ours, margin)
    return replace(claim, published=f"Evoke: {theirs.value:.3g}")
