"""A published claim beside our estimate of it, and the verdict that follows from the two."""

import math
from dataclasses import dataclass

from signaling_games.analysis.estimates import Estimate


@dataclass(frozen=True)
class Claim:
    """One row of a report's table of claims. Make it with `equals` or `between`."""

    statement: str
    published: str
    ours: Estimate
    test: str  # what the verdict asks, in words
    verdict: str

    @classmethod
    def equals(cls, statement: str, published: float, ours: Estimate, margin: float = 0) -> "Claim":
        """A published number. It "agrees" if our interval reaches it, or else it "differs".

        `margin` is the published number's own uncertainty, from its rounding or its sampling.
        """
        reached = ours.low - margin <= published <= ours.high + margin
        verdict = ("agrees" if reached else "differs") if ours.has_interval else "undecided"
        test = f"{published:g}" + (f" ± {margin:.2g}" if margin else "")
        return cls(statement, f"{published:g}", ours, f"reaches {test}", verdict)

    @classmethod
    def between(
        cls,
        statement: str,
        published: str,
        ours: Estimate,
        low: float = -math.inf,
        high: float = math.inf,
    ) -> "Claim":
        """A published range or direction. It "holds" if our whole interval is in the range,
        "fails" if none of it is, and is otherwise "undecided".
        """
        verdict = "undecided"
        if low <= ours.low and ours.high <= high:
            verdict = "holds"
        elif ours.high < low or ours.low > high:
            verdict = "fails"
        test = f"within {low:g} to {high:g}"
        if math.isinf(low) or math.isinf(high):
            test = f"at most {high:g}" if math.isinf(low) else f"at least {low:g}"
        return cls(statement, published, ours, test, verdict)

    def row(self) -> dict[str, object]:
        return {
            "claim": self.statement,
            "published": self.published,
            "ours": self.ours.value,
            "low": self.ours.low,
            "high": self.ours.high,
            "runs": self.ours.runs,
            "test of the interval": self.test,
            "verdict": self.verdict,
        }


def judged(*claims: Claim) -> str:
    """Yes if all of these hold and No if one fails, followed by their estimates."""
    verdicts = {claim.verdict for claim in claims}
    word = "Undecided" if "undecided" in verdicts else "Yes"
    word = "No" if verdicts & {"fails", "differs"} else word
    return " ".join([f"{word}.", *(f"{claim.statement}: {claim.ours}." for claim in claims)])
