"""The panel beside the track: what the coming events would do, and the buttons of the turn."""

from collections.abc import Sequence
from itertools import groupby, product

from pygame import Rect

from mesos.frontends.gui.board.paint.lettering import amounts
from mesos.frontends.gui.kit import (
    Icon,
    Kit,
    Label,
    Part,
    Parts,
    Styled,
    Widget,
    line_up,
    on_lines,
    theme,
)
from mesos.frontends.gui.kit.geometry import split_top
from mesos.presentation.board.scene import Scene
from mesos.presentation.words.game.forecasts import forecast_text, when_text
from mesos.rules import EVENTS

_NO_BREAK = "\N{NO-BREAK SPACE}"


def _in_brief(scene: Scene) -> list[Parts]:
    """The forecasts as icons, on one line for each round."""
    lines = []
    for _, alike in groupby(scene.outlook().values(), key=lambda forecast: forecast.round):
        forecasts = list(alike)
        line: list[Part] = [Styled(when_text(scene.position, forecasts[0]), theme.DUST)]
        for forecast in forecasts:
            outcome = amounts(forecast.outcomes[scene.shown]) or ("0",)
            line += [
                "  ",
                Icon(EVENTS[forecast.card].type),
                *(_NO_BREAK if part == " " else part for part in outcome),
            ]
        lines.append(tuple(line))
    return lines


class ActionPanel:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self.words = Label(kit, top=True)
        self.widgets: list[Widget] = []
        self._told: object = None

    def update(self, rect: Rect, scene: Scene, buttons: Sequence[Widget]) -> None:
        """The words go above the buttons or beside them, wherever they fit better."""
        px, self.widgets, rooms = self._kit.px, [self.words, *buttons], [rect]
        if buttons:
            above, row = split_top(rect, rect.height - px(30), px(1))
            line_up(buttons, row, px(5), "right")
            rooms = [above, rect.move_to(width=buttons[0].rect.left - rect.left - px(4))]
        if (scene, rooms) != self._told:
            self._told = scene, rooms
            self._write(scene, [room for room in rooms if room.width >= px(150)])

    def _write(self, scene: Scene, rooms: list[Rect]) -> None:
        """Sentences if they fit, and otherwise icons, with the sentences in a tooltip.

        A plan's breakdown is kept before the forecasts, since the events' tags repeat those.
        """
        kit, words, forecasts = self._kit, self.words, scene.outlook().values()
        summary = scene.summary()
        first, details = summary[0] if summary else "", summary[1:]
        heading = Styled(first, weight="Bold") if scene.plan else Styled(first, theme.DUST)
        sentences = [forecast_text(scene.position, each, scene.shown) for each in forecasts]
        full, brief = on_lines(heading, *details, *sentences), _in_brief(scene)
        for text, sizes in (
            (full, (15, 14, 13)),
            (on_lines(heading, *details, *brief), (14, 13, 12)),
            (on_lines(heading, *details, on_lines(*brief, between="    ")), (14, 13, 12)),
            (on_lines(heading, *details), (15, 14, 13, 12) if details else ()),
            (on_lines(heading, *brief), (15, 14, 13, 12)),
            (on_lines(*brief), (14, 13, 12, 11, 10, 9)),
        ):
            words.content, words.tip = text, None if text is full else full
            for size, room in product(sizes, rooms):
                words.size, words.rect = size, room
                if kit.text.fits(text, kit.style(size), room):
                    return
