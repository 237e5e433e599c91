"""The coordinates of the two drawings that pages make for themselves."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from attrs import frozen

from mesos.presentation.invitation import qr_code

QR_MARGIN = 3
_LEFT, _TOP, _RIGHT, _BOTTOM = 32, 8, 332, 148


@lru_cache(256)
def qr_path(text: str) -> tuple[int, str]:
    """The side of a QR code with its margin, and an SVG path of its dark modules."""
    rows, strokes = qr_code(text), []
    for y, row in enumerate(rows, QR_MARGIN):
        x = QR_MARGIN
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}.5h{length}")
            x += length
    return len(rows) + 2 * QR_MARGIN, "".join(strokes)


@frozen
class Chart:
    lines: list[str]
    """The points of each seat's line."""
    rounds: list[tuple[int, int]]
    """Each round's number and x."""
    levels: list[tuple[int, int]]
    """Some scores, each with its y."""


def chart(rounds: Sequence[Sequence[int]]) -> Chart:
    """Of each seat's score after each round."""
    low, high = min(0, *map(min, rounds)), max(1, *map(max, rounds))
    step = next((size for size in (10, 25, 50) if (high - low) / size <= 5), 100)

    def x(number: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * number / len(rounds))

    def y(score: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (score - low) / (high - low))

    return Chart(
        [
            " ".join(f"{x(number)},{y(score)}" for number, score in enumerate([0, *scores]))
            for scores in zip(*rounds, strict=True)
        ],
        [(number, x(number)) for number in range(1, len(rounds) + 1)],
        [(score, y(score)) for score in range(low, high + 1) if score % step == 0],
    )
