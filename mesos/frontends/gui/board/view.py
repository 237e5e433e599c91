"""The board as both a match and a replay show it: pieces to point at, the log, and motion."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.board.layout import GROUPS, Layout, cards_of, side_by_side, split_top
from mesos.frontends.gui.board.paint.motion import Motion, caption
from mesos.frontends.gui.board.paint.rich_text import Parts, log_line, sentence
from mesos.frontends.gui.board.paint.static_layer import StaticLayer
from mesos.frontends.gui.board.paint.table import card_face
from mesos.frontends.gui.board.paint.tips import draw_tip, tip_words
from mesos.frontends.gui.board.panels.note import Note
from mesos.frontends.gui.board.sheets import TAB_KEYS, SheetsScreen, Tab
from mesos.frontends.gui.kit import Button, Content, Hotspot, TextPanel, Widget, blit_centred, theme
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screen import Screen
from mesos.presentation.board.beats import Beat, Snapshot
from mesos.presentation.board.playback import MAX_LAG, Playback
from mesos.presentation.board.scene import Scene
from mesos.presentation.words.cards import tribe_summary
from mesos.presentation.words.events import Entry, narrate
from mesos.presentation.words.scores import History
from mesos.presentation.words.tables import turn_text

if TYPE_CHECKING:
    from mesos.frontends.gui.app import App

_LOG_LINES = 120
_RISEN = 1.14
_TOOLS: dict[Tab, tuple[str, str]] = {
    "score": ("Score", "The score sheet, if it ended now (S)"),
    "ledger": ("Ledger", "Every change of food and prestige (L)"),
    "coming": ("To come", "The cards not drawn yet (N)"),
}


class _Piece(Hotspot):
    draws_own_focus = True


class BoardView(Screen):
    """A subclass says what is shown (`compose`, `history`), and adds its own controls."""

    def __init__(self, app: "App", snapshot: Snapshot, seat: int | None, last_tool: Button) -> None:
        super().__init__(app)
        kit = self.kit
        self.seat = seat
        self.playback = Playback(snapshot, self._sound)
        self.places = Layout(kit.window.size, len(snapshot.position.seats))
        self.scene = Scene(snapshot=snapshot, seat=seat, shown=seat or 0)
        self.entries: list[Entry] = []
        self.log = TextPanel(kit, size=13, follow=True)
        self.note = Note(kit)
        self.spots: dict[str, Hotspot] = {}
        """Of each tile and card on show."""
        self._pinned = seat
        self._placed: Scene | None = None
        self._static_layer: StaticLayer | None = None
        self._logged = (-1, 0)
        self._pointer_at_rest = False
        self._tip: tuple[object, Parts] = (None, ())
        self._seats = [Hotspot(kit, partial(self.pin, seat)) for seat in snapshot.position.seats]
        self._groups = {group: Hotspot(kit, lambda: None) for group in GROUPS[:-1]}
        self._event_panel = Hotspot(kit, self.playback.catch_up)
        self._tools = [
            Button(kit, label, partial(self.open_sheet, tab), tip=tip)
            for tab, (label, tip) in _TOOLS.items()
        ] + [last_tool]

    # For subclasses

    @property
    def history(self) -> History:
        raise NotImplementedError

    def compose(self, scene: Scene) -> Scene:
        """Add to a scene, and bring the subclass's controls into line with it."""
        return scene

    def controls(self) -> Sequence[Widget]:
        return ()

    def choose(self, move: str) -> None:
        """A tile or a card in a row was clicked."""

    def refusal(self, move: str) -> str | None:
        return None

    def status(self) -> Content:
        position, beat = self.scene.position, self.scene.beat
        if beat:
            return sentence(caption(beat), position.nicknames, beat.lead.seat)
        return sentence(turn_text(position, self.seat), position.nicknames, position.turn)

    def urgent(self) -> bool:
        return False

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

    def layout(self) -> None:
        self.places = places = Layout(self.kit.window.size, len(self._seats))
        self._placed = self._static_layer = None
        cells = side_by_side(places.tools, [1] * len(self._tools), self.kit.px(6))
        for widget, rect in zip([*self._tools, *self._seats], cells + places.seats, strict=True):
            widget.rect = rect
        for group, spot in self._groups.items():
            spot.rect = places.group_parts(group)[0]
        self._event_panel.rect = places.event_panel
        self.log.rect = places.inset(places.chat_panel, 8, 7)
        self.note.place(places.note)

    def handle(self, event: Event) -> bool:
        if event.type == pygame.MOUSEMOTION and self._pointer_at_rest:
            self._pointer_at_rest = False
            self.app.redraw()
        self.refresh()
        if self.group.handle(event):
            return True
        key = pressed_key(event)
        plain = not getattr(event, "mod", 0) & (
            pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI
        )
        return key is not None and plain and self.shortcut(key)

    def tick(self, now: float) -> bool:
        return self.playback.tick(now, self.app.settings.pace, self.max_lag())

    def draw(self, surface: Surface) -> None:
        self.refresh()
        kit, scene = self.kit, self.scene
        surface.blit(self.static_layer())
        self._draw_status(surface)
        self.draw_controls(surface)
        self._draw_pointed(surface)
        if scene.beat:
            Motion(kit, self.places, scene, surface).draw(scene.beat, self.playback.progress)
        self.note.draw(surface)
        self.group.draw(surface)
        self._draw_tip(surface)

    def static_layer(self) -> Surface:
        """The board without its controls or anything that moves."""
        self._static_layer = self._static_layer or StaticLayer(self.kit, self.places)
        return self._static_layer.showing(self.scene)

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
        self.group.widgets = [
            *self.spots.values(),
            *self._seats,
            *self._groups.values(),
            self._event_panel,
            *self.controls(),
            *self.note.widgets,
            self.log,
            *self._tools,
        ]

    def pin(self, seat: int) -> None:
        """Keep a tribe on show. A second time goes back to the viewer's own, or the mover's."""
        self._pinned = self.seat if seat == self._pinned else seat

    def unpin(self) -> None:
        self._pinned = self.seat

    def open_sheet(self, tab: Tab) -> None:
        self.playback.catch_up()
        self.refresh()
        self.app.push(SheetsScreen(self.app, self, tab))

    def _place_spots(self) -> None:
        scene, places = self.scene, self.places
        position, cards = scene.position, places.cards(scene.snapshot.rows)
        offered = {card: cards[card] for card in position.upper} | places.tiles
        offered |= {card: cards[card] for card in position.lower}
        held = {h.card: h.rect for h in places.held(scene.tribe) if h.card not in offered}
        self.spots = {
            move: self.spots.get(move) or _Piece(self.kit, partial(self._clicked, move))
            for move in offered | held
        }
        for move, rect in (offered | held).items():
            self.spots[move].rect = rect
        summary = tribe_summary(scene.tribe)
        for group, spot in self._groups.items():
            spot.visible = bool(cards_of(scene.tribe, group))
            spot.tip = f"{group.title()}s: {summary[group]}."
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
        nicknames = self.scene.position.nicknames
        untold = sum(len(narrate(beat.events, nicknames)) for beat in self.playback.waiting)
        if self._logged != (len(self.entries), untold):
            self._logged = (len(self.entries), untold)
            end = len(self.entries)
            while untold and end:
                end -= 1
                untold -= self.entries[end].kind != "notice"
            told = self.entries[max(0, end - _LOG_LINES) : end]
            self.log.paragraphs = [log_line(entry, nicknames) for entry in told]

    def _sound(self, beat: Beat) -> None:
        if beat.lead.kind == "take":
            self.kit.sounds.play("take")
        elif beat.for_everyone and not beat.earlier:
            self.kit.sounds.play("event")

    def _draw_status(self, surface: Surface) -> None:
        kit, rect = self.kit, self.places.status
        mine = bool(self.scene.legal or self.scene.plan or self.urgent())
        if mine:
            fill = theme.BAD if self.urgent() else theme.OCHRE
            kit.plate(surface, rect, fill, theme.HIDE, radius=18, grained=True)
        else:
            kit.plate(surface, rect, theme.faded(theme.SLAB, 0.8), theme.EDGE, radius=18)
        style = kit.style(19, theme.INK, "Black") if mine else kit.style(18, weight="Semibold")
        blit_centred(surface, kit.text.shrunk(self.status(), style, rect.width - kit.px(24)), rect)

    def _attended(self) -> tuple[str, Rect] | None:
        attended = self.group.attended
        return next(((m, spot.rect) for m, spot in self.spots.items() if spot is attended), None)

    def _draw_pointed(self, surface: Surface) -> None:
        """A card that can be taken rises, and stands out from the others that glow."""
        kit, scene, pointed = self.kit, self.scene, self._attended()
        if pointed is None or self._event_panel.visible:
            return
        move, rect = pointed
        if move in scene.legal and move != scene.advised:
            rect = rect.scale_by(_RISEN)
            kit.glow(surface, rect.inflate(kit.px(8), kit.px(8)), "#000000", 8)
            tile = move in self.places.tiles
            face = (
                kit.pieces.tile(move, rect.size) if tile else card_face(kit, scene, move, rect.size)
            )
            surface.blit(face, rect)
        if move in scene.legal or self.group.by_keyboard:
            kit.ring(surface, rect)

    def _draw_tip(self, surface: Surface) -> None:
        pointed = self._attended()
        if pointed is None or self.app.dialog or self._event_panel.visible:
            return
        move, rect = pointed
        # A pointer left lying where it clicked must not hide what happens next.
        if (self._pointer_at_rest and not self.group.by_keyboard) or move in self.scene.staged:
            return
        if self._tip[0] != (move, self.scene):
            refusal = self.refusal(move) if self._on_offer(move) else None
            self._tip = ((move, self.scene), tip_words(self.scene, move, refusal))
        # The focus always rests on something, so its tip keeps out of the way of the rows.
        anchor = None if self.group.by_keyboard and self._on_offer(move) else rect.scale_by(_RISEN)
        room = self.kit.window
        if self.note.text:
            room = split_top(room, self.places.note.top)[0]
        draw_tip(self.kit, surface.subsurface(room), self.scene, move, self._tip[1], anchor)
