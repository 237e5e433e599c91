"""The board as both a match and a replay show it: pieces to point at, the log, and motion."""

from collections.abc import Sequence
from functools import partial

import pygame
from attrs import evolve
from pygame import Event, Rect, Surface

from mesos.frontends.gui.board.explanations import explanations, seat_explanation
from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.lettering import log_line
from mesos.frontends.gui.board.paint.motion import Motion
from mesos.frontends.gui.board.paint.static_layer import StaticLayer
from mesos.frontends.gui.board.paint.table import card_face
from mesos.frontends.gui.board.paint.tips import draw_tip, tip_words
from mesos.frontends.gui.board.panels.note import Note
from mesos.frontends.gui.board.sheets import TAB_KEYS, SheetsScreen, Tab
from mesos.frontends.gui.kit import (
    Button,
    Content,
    Hotspot,
    Icon,
    Parts,
    TextPanel,
    Widget,
    draw_tooltip,
    line_up,
    theme,
)
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.shell.action_widgets import with_key
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.beats import Beat, Snapshot, caption
from mesos.presentation.board.playback import MAX_LAG, Playback
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Message, msg
from mesos.presentation.views.board import Board
from mesos.presentation.views.screen import Tone
from mesos.presentation.words.game.log import narrate

_LOG_MOVES = 80
_RISEN = 1.14
_TOOLS: dict[Tab, tuple[Message, Message]] = {
    "score": (
        msg("Score", context="sheet"),
        with_key(msg("The score sheet, if it ended now"), "S"),
    ),
    "ledger": (msg("Ledger"), with_key(msg("Every change of food and prestige"), "L")),
    "coming": (
        msg("To come"),
        with_key(msg("The cards not drawn yet, and what their events would do"), "N"),
    ),
}
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


class _Piece(Hotspot):
    draws_own_focus = True


class _Explained(Widget):
    """A place that only has a tooltip."""

    def __init__(self, screen: Screen, rect: Rect, tip: Content) -> None:
        super().__init__(screen.kit, tip=tip)
        self.rect, self.enabled = rect, False


class BoardView(Screen):
    """A subclass says what is shown (`board`, `compose`, `status`), and adds its own controls."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        kit, board = self.kit, self.board
        snapshot, seats = Snapshot(board.position, board.rows), board.position.seats
        self.seat = self._pinned = board.seat
        self.playback = Playback(snapshot, self._sound)
        self.places = Layout(kit.window.size, kit.scale, len(seats))
        self.scene = Scene(snapshot=snapshot, seat=self.seat, shown=self.seat or 0)
        self.log = TextPanel(kit, size=13, follow=True)
        self.note = Note(kit)
        self.spots: dict[str, Hotspot] = {}
        """Of each tile and card on show."""
        self._placed: Scene | None = None
        self._static_layer: StaticLayer | None = None
        self._logged: object = None
        self._notices: list[tuple[int, Message]] = []
        """For the log, each with the version that it follows."""
        self._pointer_at_rest = False
        self._tip: tuple[object, Parts] = (None, ())
        self._seats = [Hotspot(kit, partial(self.pin, seat)) for seat in seats]
        self._explained: list[Widget] = []
        self._event_panel = Hotspot(kit, self.playback.catch_up)
        self._tools = [
            Button(kit, label, partial(self.open_sheet, tab), tip=tip)
            for tab, (label, tip) in _TOOLS.items()
        ]

    # For subclasses

    @property
    def board(self) -> Board:
        raise NotImplementedError

    def compose(self, scene: Scene) -> Scene:
        """Add to a scene, and bring the subclass's controls into line with it."""
        return scene

    def controls(self) -> Sequence[Widget]:
        return ()

    def corner(self) -> Widget:
        """The last button of the top bar."""
        raise NotImplementedError

    def choose(self, move: str) -> None:
        """A tile or a card in a row was clicked."""

    def refusal(self, move: str) -> Message | None:
        return None

    def status(self) -> tuple[Content, Tone]:
        """For the top bar, while nothing moves."""
        raise NotImplementedError

    def clock(self) -> Parts:
        return ()

    def max_lag(self) -> float:
        return MAX_LAG

    def shortcut(self, key: int) -> bool:
        if key in TAB_KEYS:
            self.open_sheet(TAB_KEYS[key])
        elif key - pygame.K_1 in self.scene.position.seats:
            self.pin(key - pygame.K_1)
        else:
            return False
        return True

    def draw_controls(self, surface: Surface) -> None:
        """Whatever goes under the widgets."""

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
        kit = self.kit
        self.places = places = Layout(kit.window.size, kit.scale, len(self._seats))
        self._placed = self._static_layer = None
        for widget, rect in zip(self._seats, places.seats, strict=True):
            widget.rect = rect
        self._event_panel.rect = places.event_panel
        self.log.rect = places.inset(places.chat_panel, 8, 7)
        self.note.place(places.note)

    def handle(self, event: Event) -> bool:
        self.refresh()
        if event.type == pygame.MOUSEMOTION:
            self._pointer_moved(event.pos)
        if self.group.handle(event):
            return True
        key = pressed_key(event)
        return key is not None and not getattr(event, "mod", 0) & _COMMAND and self.shortcut(key)

    def tick(self, now: float) -> bool:
        return self.playback.tick(now, self.pace, self.max_lag())

    @property
    def pace(self) -> float:
        return self.presenter.preferences.current.display.pace

    def draw(self, surface: Surface) -> None:
        self.draw_behind(surface)
        kit, scene = self.kit, self.scene
        self.draw_status(surface)
        self.draw_controls(surface)
        self._draw_pointed(surface)
        if scene.beat:
            Motion(kit, self.places, scene, surface).draw(scene.beat, self.playback.progress)
        self.note.draw(surface)
        self.group.draw(surface, tooltip=False)
        self._draw_tip(surface)

    def draw_behind(self, surface: Surface) -> None:
        """The board without its controls or anything that moves."""
        self.refresh()
        self._static_layer = self._static_layer or StaticLayer(self.kit, self.places)
        surface.blit(self._static_layer.showing(self.scene))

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
        self._tell_log()
        tools = [*self._tools, self.corner()]
        line_up(tools, self.places.tools, self.kit.px(6), "right")
        self.group.widgets = [
            *self._explained,
            *self.spots.values(),
            *self._seats,
            self._event_panel,
            *self.controls(),
            *self.note.widgets,
            self.log,
            *tools,
        ]

    def pin(self, seat: int) -> None:
        """Keep a tribe on show. A second time goes back to the viewer's own, or the mover's."""
        self._pinned = self.seat if seat == self._pinned else seat

    def unpin(self) -> None:
        self._pinned = self.seat

    def open_sheet(self, tab: Tab) -> None:
        self.playback.catch_up()
        self.refresh()
        self.cover = SheetsScreen(self.shell, self, tab)

    def _pointer_moved(self, point: tuple[int, int]) -> None:
        if self._pointer_at_rest:
            self._pointer_at_rest = False
            self.shell.redraw()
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
            self._explained = [_Explained(self, *each) for each in explanations(places, scene)]
        self._event_panel.visible = bool(scene.beat and scene.beat.announced)

    def _on_offer(self, move: str) -> bool:
        position = self.scene.position
        return move in (*self.places.tiles, *position.upper, *position.lower)

    def _clicked(self, move: str) -> None:
        if self._on_offer(move):
            self._pointer_at_rest = True
            self.choose(move)

    def _tell_log(self) -> None:
        """Lines of the game wait for the beats that they tell of."""
        board = self.board
        moment = board.version, len(self.playback.waiting), len(self._notices)
        if moment == self._logged:
            return
        self._logged, told, lines = moment, self.playback.told(board.history), []
        for version in range(max(0, len(told) - _LOG_MOVES), len(told)):
            whole = len(told[version]) == len(board.history[version])
            entries = (
                board.narration.entries(version, version + 1)
                if whole
                else narrate(told[version], board.position.nicknames)
            )
            lines += [log_line(entry) for entry in entries]
            lines += [
                (Icon("hint", theme.OCHRE), " ", text)
                for after, text in self._notices
                if whole and after == version
            ]
        self.log.paragraphs = lines

    def _sound(self, beat: Beat) -> None:
        if beat.lead.kind == "take":
            self.kit.sounds.play("take")
        elif beat.for_everyone and not beat.earlier:
            self.kit.sounds.play("event")

    def _attended(self) -> tuple[str, Rect] | None:
        attended = self.group.attended
        return next(((m, spot.rect) for m, spot in self.spots.items() if spot is attended), None)

    def _draw_pointed(self, surface: Surface) -> None:
        """A card that can be taken rises, and stands out from the others that glow."""
        kit, scene, pointed = self.kit, self.scene, self._attended()
        if pointed is None or self._event_panel.visible:
            return
        move, rect = pointed
        if move in scene.choosable and move not in (scene.advised, *scene.staged):
            rect = rect.scale_by(_RISEN)
            kit.glow(surface, rect.inflate(kit.px(8), kit.px(8)), "#000000", 8)
            tile = move in self.places.tiles
            face = (
                kit.pieces.tile(move, rect.size) if tile else card_face(kit, scene, move, rect.size)
            )
            surface.blit(face, rect)
        if move in scene.choosable or self.group.by_keyboard:
            kit.ring(surface, rect)

    def _tooltip_place(self, widget: Widget) -> tuple[Rect, Rect]:
        """What to put a tooltip beside, and the room that it must keep to."""
        places, rect = self.places, widget.rect
        if rect.top < places.stage.top:
            return rect, self.kit.window
        if isinstance(widget, Button) and places.action_panel.contains(rect):
            return rect, places.action_panel.inflate(self.kit.px(8), self.kit.px(8))
        if rect.colliderect(places.stage):
            rect = rect.move_to(bottom=places.under_rows.top - self.kit.px(8))
        return rect, places.under_rows

    def _draw_tip(self, surface: Surface) -> None:
        """Under the rows, since their cards are what the player is comparing."""
        pointed, widget, places = self._attended(), self.group.attended, self.places
        if self.shell.dialog or widget is None or widget.pressed:
            return
        if pointed is None:
            if widget.tip and widget not in self.note.widgets:
                draw_tooltip(self.kit, surface, widget.tip, *self._tooltip_place(widget))
            return
        move, rect = pointed
        # A pointer left lying where it clicked must not hide what happens next.
        resting = self._pointer_at_rest and not self.group.by_keyboard
        if resting or self._event_panel.visible or move in self.scene.staged:
            return
        if self._tip[0] != (move, self.scene):
            preview = self.board.preview(move)
            if self.scene.beat:
                preview = evolve(preview, lines=[])
            refusal = self.refusal(move) if self._on_offer(move) else None
            self._tip = (move, self.scene), tip_words(move, preview, refusal)
        rooms = [places.under_rows]
        if self.note.text:
            height = places.under_rows.height
            rooms = [panel.move_to(height=height) for panel in (places.chat_panel, places.players)]
        draw_tip(self.kit, surface, self.scene, move, self._tip[1], rooms, rect)
