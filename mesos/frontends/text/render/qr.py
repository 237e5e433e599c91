"""A QR code in block characters."""

from collections.abc import Sequence
from itertools import zip_longest

BLOCKS = "█▀▄ "
"""Two modules, one above the other: both light, the upper, the lower, and neither."""
MARGIN = 2


def qr_rows(modules: Sequence[Sequence[bool]]) -> list[str]:
    """The light modules are drawn, so that it also scans on a dark terminal with no colours."""
    blank = [False] * (len(modules[0]) + 2 * MARGIN)
    edge = [False] * MARGIN
    rows = [*[blank] * MARGIN, *([*edge, *row, *edge] for row in modules), *[blank] * MARGIN]
    return [
        "".join(BLOCKS[2 * up + down] for up, down in zip(upper, lower, strict=True))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=blank)
    ]
