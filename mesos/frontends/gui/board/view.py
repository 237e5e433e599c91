"""The board as both a match and a replay show it: pieces to point at, the log, and motion."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

import pygame
from attrs import evolve
from pygame import Event, Rect, Surface

from mesos.frontends.gui.board.explanations import Explained, explanations, seat_explanation
from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.lettering import log_line
from mesos.frontends.gui.board.paint.motion import Motion
from mesos.frontends.gui.board.paint.static_layer import StaticLayer
from mesos.frontends.gui.board.paint.table import piece_face
from mesos.frontends.gui.board.paint.tips import draw_tip, tip_words
from mesos.frontends.gui.board.panels.note import Note
from mesos.frontends.gui.board.sheets import TAB_KEYS, Sheets, Tab
from mesos.frontends.gui.keys import with_key
from mesos.frontends.gui.kit import (
    Button,
    Content,
    Hotspot,
    Parts,
    TextPanel,
    Widget,
    draw_tooltip,
    line_up,
    theme,
)
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.beats import Beat, Snapshot, caption
from mesos.presentation.board.log import BoardLog
from mesos.presentation.board.playback import MAX_LAG, Playback
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Message, msg
from mesos.presentation.views.match import MatchView
from mesos.presentation.views.pages import ReplayView
from mesos.presentation.views.screen import Tone

_RISEN = 1.14
_TOOLS: dict[Tab, tuple[Message, Message]] = {
    "score": (msg("Score", context="sheet"), msg("The score sheet, if it ended now")),
    "ledger": (msg("Ledger"), msg("Every change of food and prestige")),
    "coming": (msg("To come"), msg("The cards not drawn yet, and what their events would do")),
}

V = TypeVar("V", bound=MatchView | ReplayView)


class _Piece(Hotspot):
    draws_own_focus = True


class BoardView(Screen, Generic[V]):
    """A subclass says what is shown (`compose`, `status`), and adds its own controls."""

    def __init__(self, shell: Shell, view: V) -> None:
        super().__init__(shell)
        self._view, kit, board = view, self.kit, view.board
        snapshot, seats = Snapshot(board.position, board.rows), board.position.seats
        self.seat = self._pinned = board.seat
        self.playback = Playback(snapshot, self._sound)
        self.places = self.make_layout()
        self.scene = Scene(snapshot=snapshot, seat=self.seat, shown=self.seat or 0)
        self.log = TextPanel(kit, 13)
        self.board_log = BoardLog(self.playback)
        self.note = Note(kit)
        self.spots: dict[str, Hotspot] = {}
        """Of each tile and card on show."""
        self._placed: Scene | None = None
        self._static_layer: StaticLayer | None = None
        self._rehearsed: Beat | None = None
        self._rehearsal: Iterator[None] = iter(())
        self._logged: object = None
        self._tip: tuple[object, Parts] = (None, ())
        self._seats = [Hotspot(kit, partial(self.pin, seat)) for seat in seats]
        self._explained: list[Widget] = []
        self._event_panel = Hotspot(kit, self.playback.catch_up)
        self._tools = [
            Button(
                kit,
                _TOOLS[tab][0],
                partial(self.open_sheet, tab),
                tip=with_key(_TOOLS[tab][1], key),
            )
            for key, tab in TAB_KEYS.items()
        ]

    @property
    def view(self) -> V:
        """It keeps its last one, once the presenter has gone on to something else."""
        self._view = self.fresh_view() or self._view
        return self._view

    # For subclasses

    def fresh_view(self) -> V | None:
        raise NotImplementedError

    def compose(self, scene: Scene) -> Scene:
        """Add to a scene, and bring the subclass's controls into line with it."""
        raise NotImplementedError

    def controls(self) -> Sequence[Widget]:
        raise NotImplementedError

    def corner(self) -> Sequence[Widget]:
        """The last buttons of the top bar."""
        raise NotImplementedError

    def choose(self, move: str) -> None:
        """A tile or a card in a row was clicked."""

    def refusal(self, move: str) -> Message | None:
        return None

    def described(self) -> str | None:
        """The tile or card whose description is due."""
        attended = self.group.attended
        return next((move for move, spot in self.spots.items() if spot is attended), None)

    def status(self) -> tuple[Content, Tone]:
        """For the top bar, while nothing moves."""
        return self.view.prompt, "calm"

    def clock(self) -> Parts:
        return ()

    def make_layout(self) -> Layout:
        return Layout(self.kit.window.size, self.kit.scale, len(self.view.board.position.seats))

    def max_lag(self) -> float:
        return MAX_LAG

    def shortcut(self, key: int) -> bool:
        if key in TAB_KEYS:
            self.open_sheet(TAB_KEYS[key])
        elif key - pygame.K_1 in self.scene.position.seats:
            self.pin(key - pygame.K_1)
        else:
            return super().shortcut(key)
        return True

    def draw_under_widgets(self, surface: Surface) -> None:
        pass

    # As a screen

    @property
    def banner_place(self) -> Rect:
        places = self.places
        return places.status.union(places.calendar).inflate(0, self.kit.px(8))

    @property
    def toast_room(self) -> Rect:
        panel = self.places.chat_panel
        return panel.move(0, -self.kit.px(44))

    def layout(self) -> None:
        self.places = places = self.make_layout()
        self._placed = self._static_layer = None
        for widget, rect in zip(self._seats, places.seats, strict=True):
            widget.rect = rect
        self._event_panel.rect = places.event_panel
        self.log.size, self.note.words.size = places.log_size, max(15, places.log_size)

    def handle(self, event: Event) -> bool:
        self.refresh()
        if event.type == pygame.MOUSEMOTION:
            self._pointer_moved(event.pos)
        return super().handle(event)

    def tick(self, now: float) -> bool:
        return self.playback.tick(now, self.pace, self.max_lag())

    @property
    def pace(self) -> float:
        return self.presenter.preferences.current.display.pace

    def draw(self, surface: Surface) -> None:
        self.refresh()
        kit, scene = self.kit, self.scene
        self._static_layer = self._static_layer or StaticLayer(kit, self.places)
        surface.blit(self._static_layer.showing(scene))
        self._rehearse(self._static_layer)
        self.draw_status(surface)
        self.draw_under_widgets(surface)
        self._draw_pointed(surface)
        if scene.beat:
            Motion(kit, self.places, scene, surface).draw(scene.beat, self.playback.progress)
        self.group.draw(surface, tooltip=False)
        self._draw_tip(surface)

    def draw_status(self, surface: Surface) -> None:
        kit, rect = self.kit, self.places.status
        words, tone = (caption(self.scene.beat), "calm") if self.scene.beat else self.status()
        if tone in ("turn", "urgent"):
            fill = theme.BAD if tone == "urgent" else theme.OCHRE
            kit.plate(surface, rect, fill, theme.HIDE, radius=18, grained=True)
            style = kit.style(19, theme.INK, "Black")
        else:
            edge = theme.BAD if tone == "trouble" else theme.EDGE
            kit.plate(surface, rect, theme.faded(theme.SLAB, 0.9), edge, radius=18)
            style = kit.style(18, weight="Semibold")
        room = rect.inflate(-kit.px(24), 0)
        if clock := self.clock():
            room.width -= kit.text.draw(surface, clock, style, room, "right").width + kit.px(8)
        kit.text.draw(surface, words, style, room, "centre")

    def draw_over_dialog(self, surface: Surface) -> None:
        self.draw_status(surface)

    def refresh(self) -> None:
        """Work out the scene, and put a hotspot on each thing in it."""
        snapshot, beat, attended = self.playback.shown, self.playback.beat, self.group.attended
        shown = self._pinned
        if isinstance(attended, Hotspot) and attended in self._seats:
            shown = self._seats.index(attended)
        elif shown is None:
            shown = beat.lead.seat if beat else snapshot.position.turn
        shown = self.scene.shown if shown is None else shown
        self.scene = self.compose(Scene(snapshot=snapshot, seat=self.seat, shown=shown, beat=beat))
        if self.scene != self._placed:
            self._placed = self.scene
            self._place_spots()
        if (entries := self.board_log.entries(self.view.board)) is not self._logged:
            self._logged, self.log.paragraphs = entries, [log_line(entry) for entry in entries]
        tools = [*self._tools, *self.corner()]
        line_up(tools, self.places.tools, self.kit.px(6), "right")
        self.group.widgets = [
            *self._explained,
            *self.spots.values(),
            *self._seats,
            self._event_panel,
            *self.controls(),
            self.log,
            *self.note.widgets,
            *tools,
        ]

    def pin(self, seat: int) -> None:
        """Keep a tribe on show. A second time goes back to the viewer's own, or the mover's."""
        self._pinned = self.seat if seat == self._pinned else seat

    def unpin(self) -> None:
        self._pinned = self.seat

    def open_sheet(self, tab: Tab) -> None:
        self.playback.catch_up()
        self.shell.dialog = Sheets(self.shell, lambda: self.view.board, tab, self.scene.shown)

    def _pointer_moved(self, point: tuple[int, int]) -> None:
        for seat, row in enumerate(self._seats):
            over = row.rect.collidepoint(point)
            row.tip = seat_explanation(self.places, self.scene, seat, point) if over else ""

    def _place_spots(self) -> None:
        scene, places = self.scene, self.places
        position, cards = scene.position, places.cards(scene.snapshot.rows)
        offered = {card: cards[card] for card in position.upper} | places.tiles
        offered |= {card: cards[card] for card in position.lower}
        held = {
            each.card: each.rect
            for seat, place in places.tribes(scene).items()
            for each in place.held(scene.tribe(seat))
            if each.card not in offered
        }
        self.spots = {
            move: self.spots.get(move) or _Piece(self.kit, partial(self._clicked, move))
            for move in offered | held
        }
        for move, rect in (offered | held).items():
            self.spots[move].rect = rect
        if not scene.beat:
            self._explained = [Explained(self.kit, *each) for each in explanations(places, scene)]
        self._event_panel.visible = bool(scene.beat and scene.beat.announced)

    def _on_offer(self, move: str) -> bool:
        position = self.scene.position
        return move in (*self.places.tiles, *position.upper, *position.lower)

    def _clicked(self, move: str) -> None:
        if self._on_offer(move):
            self.choose(move)

    def _rehearse(self, layer: StaticLayer) -> None:
        """After a beat's first frame, each of its others prepares a little of the next beat."""
        coming = next(iter(self.playback.waiting), None)
        if coming is self._rehearsed:
            next(self._rehearsal, None)
        elif coming:
            scene = evolve(self.scene, snapshot=coming.after, beat=coming)
            self._rehearsed, self._rehearsal = coming, layer.rehearsal(scene)

    def _sound(self, beat: Beat) -> None:
        if beat.lead.kind == "take":
            self.kit.sounds.play("take")
        elif beat.for_everyone and not beat.earlier:
            self.kit.sounds.play("event")

    def _draw_pointed(self, surface: Surface) -> None:
        """A card that can be taken rises, and stands out from the others that glow."""
        kit, scene, move = self.kit, self.scene, self.described()
        if move is None or self.spots[move] is not self.group.attended or self._event_panel.visible:
            return
        rect = self.spots[move].rect
        if move in scene.choosable and move not in (scene.advised, *scene.staged):
            rect = rect.scale_by(_RISEN)
            kit.glow(surface, rect.inflate(kit.px(8), kit.px(8)), "#000000", 8)
            surface.blit(piece_face(kit, scene, move, rect.size), rect)
        if move in scene.choosable or self.group.by_keyboard:
            kit.ring(surface, rect)

    def _tooltip_place(self, widget: Widget) -> tuple[Rect, Rect]:
        """What to put a tooltip beside, and the room that it must keep to."""
        places, rect = self.places, widget.tip_anchor
        if rect.top < places.stage.top:
            return rect, self.kit.window
        if isinstance(widget, Button) and places.action_panel.contains(rect):
            return rect, places.action_panel.inflate(self.kit.px(8), self.kit.px(8))
        if rect.top > places.players.bottom:
            return rect, places.foot_room(rect, self.note.rect)
        return rect, places.tip_room(self.note.rect)

    def _draw_tip(self, surface: Surface) -> None:
        """Under the rows, since their cards are what the player is comparing."""
        move, widget = self.described(), self.group.explained
        if self.shell.dialog:
            return
        if move is None:
            if widget and widget.tip and widget not in self.note.widgets:
                draw_tooltip(self.kit, surface, widget.tip, *self._tooltip_place(widget))
            return
        if self._event_panel.visible:
            return
        if self._tip[0] != (move, self.scene):
            preview = self.view.board.preview(move)
            if self.scene.beat:
                preview = evolve(preview, lines=[])
            refusal = self.refusal(move) if self._on_offer(move) else None
            self._tip = (move, self.scene), tip_words(move, preview, refusal)
        room = self.places.tip_room(self.note.rect)
        draw_tip(self.kit, surface, self.scene, move, self._tip[1], room, self.spots[move].rect)
