"""What can be said of one link between two expressions."""

from enum import StrEnum

CARRIED = "This follows from the earlier mistake."


class Status(StrEnum):
    """From the best to the worst."""

    EXACT = "exact"
    ROUNDED = "rounded"
    TRUNCATED = "truncated"
    HIDDEN_DIGITS = "hidden_digits"
    ROUNDED_EARLY = "rounded_early"
    NOTATION = "notation"
    CARRIED_FORWARD = "carried_forward"
    UNDECIDED = "undecided"
    UNREADABLE = "unreadable"
    WRONG = "wrong"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def follows(self) -> bool:
        return self.rank < _RANKS[Status.UNDECIDED]


_RANKS = {status: rank for rank, status in enumerate(Status)}
