"""How large a model may be."""

MAX_STATES = 1_000
MAX_CELLS = 100_000_000  # numbers in a model's tables
MAX_PLAYS = 10_000_000  # in one round


def refuse_oversize(cells: float, advice: str, plays: float = 0) -> None:
    """Refuse a model past the limits, before its tables are allocated."""
    if cells > MAX_CELLS:
        raise ValueError(
            f"the tables would hold {cells:.3g} numbers and the limit is {MAX_CELLS:,};"
            f" lower {advice}"
        )
    if plays > MAX_PLAYS:
        raise ValueError(
            f"a round would have {plays:.3g} plays and the limit is {MAX_PLAYS:,}; lower {advice}"
        )
