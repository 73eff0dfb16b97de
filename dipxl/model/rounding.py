"""Figures as they are shown. A half goes up, and a change is the difference between the two figures that are shown."""

from math import floor

#: A figure that is this near to a half, in units of its last place, is that half. Sums of fractions are seldom nearer.
_NOISE = 1e-7
_HALF = 0.5 + _NOISE
#: No rating depends on so little, but it is within the fifteen digits that a spreadsheet keeps.
_HAIR = 1e-10


def rounded(figure: float, decimals: int) -> float:
    """Returns a figure to so many places."""
    scale: int = 10**decimals
    return floor(figure * scale + _HALF) / scale


def shown_change(before: float, after: float, decimals: int) -> float:
    """Returns the difference between two ratings as they are shown, so that the three figures add up."""
    scale: int = 10**decimals
    return (floor(after * scale + _HALF) - floor(before * scale + _HALF)) / scale


def off_the_half(figure: float, decimals: int) -> float:
    """Returns a figure that every program shows as `rounded` does. They differ over 612.345, so it gains a hair."""
    scale: int = 10**decimals
    return round(figure, decimals + 1) + _HAIR if abs(figure * scale % 1 - 0.5) < _NOISE else figure
