"""Turn a model's own probability into the chance that it is right."""

import math
from collections.abc import Sequence

Calibration = tuple[float, float]
"""A slope and a shift for the log-odds."""

UNCHANGED: Calibration = (1.0, 0.0)

_ROUNDS = 200
_SUREST = 1e-5


def log_odds(probability: float) -> float:
    """Return the log-odds, kept finite."""
    probability = min(max(probability, _SUREST), 1 - _SUREST)
    return math.log(probability / (1 - probability))


def calibrated(probability: float, calibration: Calibration) -> float:
    """Apply a calibration."""
    return _logistic(calibration[0] * log_odds(probability) + calibration[1])


def fit_calibration(guesses: Sequence[tuple[float, bool]]) -> Calibration:
    """Fit to pairs of a probability and whether it was right, drawn a little towards no change."""
    points = [(log_odds(probability), right) for probability, right in guesses]
    # A quarter of this bounds the loss's curvature, so no step overshoots.
    xx, x1, ones = sum(x * x for x, _ in points) + 4, sum(x for x, _ in points), len(points) + 4
    slope, shift = UNCHANGED
    for _ in range(_ROUNDS):
        errors = [(x, _logistic(slope * x + shift) - right) for x, right in points]
        by_slope = sum(x * error for x, error in errors) + slope - 1
        by_shift = sum(error for _, error in errors) + shift
        slope -= 4 * (ones * by_slope - x1 * by_shift) / (xx * ones - x1 * x1)
        shift -= 4 * (xx * by_shift - x1 * by_slope) / (xx * ones - x1 * x1)
    return round(slope, 3), round(shift, 3)


def _logistic(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2
