"""A QR code in block characters."""

from collections.abc import Sequence
from itertools import zip_longest

from mesos.frontends.text.render.lines import Line, styled

BLOCKS = "█▀▄ "
"""Two modules, one above the other: both light, the upper, the lower, and neither."""
MARGIN = 2


def qr_lines(modules: Sequence[Sequence[bool]]) -> list[Line]:
    """The light modules are drawn, so that it also scans on a dark terminal with no colours."""
    blank = [False] * (len(modules[0]) + 2 * MARGIN)
    edge = [False] * MARGIN
    rows = [*[blank] * MARGIN, *([*edge, *row, *edge] for row in modules), *[blank] * MARGIN]
    return [
        styled("".join(BLOCKS[2 * up + down] for up, down in zip(upper, lower, strict=True)), "qr")
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=blank)
    ]
