"""The score sheet, and the graph of scores by round."""

from collections.abc import Sequence

from pygame import Rect, Surface

from mesos.frontends.gui.board.geometry import side_by_side, split_top, stacked
from mesos.frontends.gui.board.paint.lettering import largest_style
from mesos.frontends.gui.board.paint.table import draw_totem
from mesos.frontends.gui.kit import Kit, Styled
from mesos.frontends.gui.kit.theme import CHALK, OCHRE, TOTEM_COLOURS, faded
from mesos.presentation.chart import Chart, Series
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Player, msg
from mesos.rules.cards import ROUNDS


def draw_score_sheet(
    kit: Kit,
    surface: Surface,
    nicknames: Sequence[str],
    rows: Sequence[Sequence[Argument]],
    rect: Rect,
) -> None:
    """Each row has a label and a figure for each seat. The last has the totals."""
    shares = [max(1.6, len(nicknames) / 2)] + [1] * len(nicknames)
    head, body = split_top(rect, kit.px(58))
    for seat, cell in enumerate(side_by_side(head, shares, kit.px(4))[1:]):
        totem, name = split_top(cell, kit.px(26))
        draw_totem(kit, surface, seat, totem)
        style = largest_style(
            kit, nicknames[seat], name, (14, 12, 10, 8), TOTEM_COLOURS[seat], "Bold"
        )
        kit.text.draw_wrapped(surface, nicknames[seat], style, name, "centre")
    places = stacked(body, len(rows), 0, kit.px(40))
    size = min(16, places[0].height / kit.scale * 0.75)
    for index, ((label, *figures), row) in enumerate(zip(rows, places, strict=True)):
        total = index == len(rows) - 1
        style = kit.style(size * 1.2, OCHRE, "Black") if total else kit.style(size)
        if total or index % 2 == 0:
            kit.plate(surface, row, faded(OCHRE, 0.16) if total else faded(CHALK, 0.05), radius=5)
        first, *cells = side_by_side(row, shares, kit.px(4))
        kit.text.draw(surface, (Styled(label),), style, first.inflate(-kit.px(14), 0))
        for figure, cell in zip(figures, cells, strict=True):
            kit.text.draw(surface, (Styled(figure),), style, cell, "centre")


def scores_chart(nicknames: Sequence[str], rounds: Sequence[Sequence[int]]) -> Chart:
    """`rounds` has each seat's score after each finished round."""
    title, players = (
        msg("Score after each round"),
        [Player(name, seat) for seat, name in enumerate(nicknames)],
    )
    return Chart(
        title=title,
        kind="line",
        labels=("", *range(1, ROUNDS + 1)),
        series=tuple(
            Series(player, (0, *(scores[seat] for scores in rounds)), seat)
            for seat, player in enumerate(players)
        ),
        listing=Listing(title, tuple(players), [tuple(scores) for scores in rounds]),
    )
