"""The panel beside the track: what the coming events would do, and the buttons of the turn."""

from collections.abc import Sequence
from itertools import groupby

from pygame import Rect, Surface

from mesos.frontends.gui.board.geometry import split_top
from mesos.frontends.gui.board.paint.lettering import amounts, fits
from mesos.frontends.gui.kit import (
    Content,
    Hotspot,
    Icon,
    Kit,
    Part,
    Parts,
    Styled,
    Widget,
    line_up,
    on_lines,
    theme,
)
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Player, msg
from mesos.presentation.words.game.forecasts import forecast_text, when_text
from mesos.presentation.words.game.previews import plan_lines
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
        self._words = Hotspot(kit, lambda: None)
        self._inner = Rect()
        self._buttons: Sequence[Widget] = ()
        self.text: Content = ""
        self._style = kit.style()
        self._told: object = None

    @property
    def widgets(self) -> list[Widget]:
        return [self._words, *self._buttons]

    @property
    def fits(self) -> bool:
        return fits(self._kit, self.text, self._style, self._words.rect)

    def place(self, rect: Rect) -> None:
        self._inner, self._told = rect, None

    def update(self, scene: Scene, buttons: Sequence[Widget]) -> None:
        px, self._buttons = self._kit.px, buttons
        above, row = split_top(self._inner, self._inner.height - px(30), px(1))
        line_up(buttons, row, px(5), "right")
        rooms = (
            [above, self._inner.move_to(width=buttons[0].rect.left - self._inner.left - px(4))]
            if buttons
            else [self._inner]
        )
        if (scene, rooms) != self._told:
            self._told = scene, rooms
            self._write(scene, [room for room in rooms if room.width >= px(150)])

    def _write(self, scene: Scene, rooms: list[Rect]) -> None:
        """Sentences if they fit, and otherwise icons, with the sentences in a tooltip."""
        position, outlook = scene.position, scene.outlook().values()
        sentences: list[Content] = [forecast_text(position, each, scene.shown) for each in outlook]
        heading: Content = ""
        if scene.plan:
            _, heading, *details = plan_lines(scene.plan, with_forecasts=False)
            full = [(Styled(heading, weight="Bold"),), *details, *sentences]
            heading = (Styled(heading, weight="Bold"),) if position.phase != "place" else ""
            if position.phase == "place":
                heading, full = details[-1] if details else "", full[-len(sentences) - 1 :]
        elif sentences:
            owner = Player(position.nicknames[scene.shown], scene.shown)
            heading = (Styled(msg("Events ahead for {player}", player=owner), theme.DUST),)
            full = [heading, *sentences]
        else:
            full = [msg("No event is in sight.")] if position.turn is not None else []
        brief = _in_brief(scene)
        versions = [
            (on_lines(*full), (15, 14, 13)),
            (on_lines(heading, *brief), (15, 14, 13, 12)),
            (on_lines(*brief), (14, 13, 12, 11, 10, 9)),
        ]
        tries = [
            (text, self._kit.style(size), room)
            for text, sizes in versions
            for size in sizes
            for room in rooms
        ]
        self.text, self._style, self._words.rect = next(
            (each for each in tries if fits(self._kit, *each)), tries[-1]
        )
        self._words.tip = on_lines(*full)
        self._words.visible = self.text != self._words.tip

    def draw(self, surface: Surface) -> None:
        self._kit.text.draw_wrapped(surface, self.text, self._style, self._words.rect)
