"""The real window, polled from the reactor. It draws only when something has changed."""

from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import Event, Rect
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mesos.desktop.desktop import Desktop
from mesos.frontends.gui.app import App
from mesos.frontends.gui.keys import FUNCTION_KEYS, shortcut_key
from mesos.frontends.gui.kit.theme import DESIGN_SIZE, Size
from mesos.frontends.gui.kit.widgets.widget import ACTIVATE_KEYS

FRAME = 1 / 60
IDLE_POLL = 1 / 30
STAY_QUICK = 1.0
"""For this long after drawing, input is polled at the frame rate."""
RESIZE_PAUSE = 0.15
"""All art is drawn afresh for a new size, so while the size keeps changing it is stretched."""
FAULT_PAUSE = 0.25
SMALLEST = (960, 540)

# Held a moment too long, these would act again on whatever comes next.
_NO_REPEAT = (*ACTIVATE_KEYS, pygame.K_ESCAPE, *FUNCTION_KEYS)


class Window:
    def __init__(self, clock: IReactorTime, desktop: Desktop, size: Size | None = None) -> None:
        pygame.display.init()
        pygame.key.set_repeat(350, 35)
        self.native = pygame.Window(
            "Mesos", size or _opening_size(), resizable=True, allow_high_dpi=True
        )
        self.native.minimum_size = SMALLEST
        self.app = App(desktop, self.native.get_surface().size)
        self.app.resize(self.native.get_surface().size, self._density)
        self.app.on_attention = self._flash
        self.native.set_icon(self.app.kit.art.image("window-icon", (64, 64)))
        self._clock = clock
        self._fullscreen = False
        self._held: set[int] = set()
        self._size = self.app.kit.window.size
        self._stretched: pygame.Surface | None = None
        self._resized_at = self._drawn_at = 0.0
        self._typing_at: Rect | None = None
        self._closed = False
        pygame.key.stop_text_input()
        self._next: IDelayedCall = clock.callLater(0, self._poll)

    async def run(self, begin: Callable[[App], object]) -> None:
        """Show the window until the player quits, and then close it."""
        try:
            self.step()
            begin(self.app)
            await self.app.finished
        finally:
            self.close()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._next.cancel()
        self.app.close()
        self.native.destroy()

    def step(self) -> None:
        """Take the input that waits, and draw if anything changed."""
        for event in pygame.event.get():
            self._take(event)
            if self._closed:
                return
        self._fit_screen()
        if not self._resizing() and self.app.tick():
            self.app.draw(self.native.get_surface())
            self.native.flip()
            if self.native.title != (caption := self.app.caption):
                self.native.title = caption
            self._drawn_at = self._clock.seconds()
        self._follow_typing()

    def _poll(self) -> None:
        began = self._clock.seconds()
        # Booked first, so that nothing which goes wrong below can stop the window.
        self._next = self._clock.callLater(FAULT_PAUSE, self._poll)
        try:
            self.step()
        except Exception:
            self.app.report_fault()
            return
        if self._next.active():
            now = self._clock.seconds()
            period = FRAME if now - self._drawn_at < STAY_QUICK else IDLE_POLL
            self._next.reset(max(0.001, began + period - now))

    @property
    def _density(self) -> float:
        """Pixels to a point. The system gives and takes positions in points."""
        return self.native.get_surface().width / self.native.size[0]

    def _take(self, event: Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            event.key = shortcut_key(event.key, getattr(event, "scancode", 0))
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN and event.key in _NO_REPEAT:
            if event.key in self._held:
                return
            self._held.add(event.key)
        elif event.type == pygame.WINDOWEXPOSED:
            self.app.shell.redraw()
        elif hasattr(event, "pos"):
            density = self._density
            event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
        self.app.handle(event)

    def _follow_typing(self) -> None:
        """Let an input method work only in a text field. Elsewhere it would take the shortcuts."""
        field = self.app.typing_in
        place = Rect([round(edge / self._density) for edge in field.rect]) if field else None
        if place == self._typing_at:
            return
        if place is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect(place)
            if self._typing_at is None:
                pygame.key.start_text_input()
        self._typing_at = place

    def _resizing(self) -> bool:
        surface, now = self.native.get_surface(), self._clock.seconds()
        if surface.size != self._size:
            if self._stretched is None:
                self._stretched = pygame.Surface(self._size, depth=32)
                self.app.draw(self._stretched)
            self._size, self._resized_at = surface.size, now
            surface.blit(pygame.transform.scale(self._stretched, surface.size))
            self.native.flip()
        elif self._stretched and now - self._resized_at >= RESIZE_PAUSE:
            self._stretched = None
            self.app.resize(self._size, self._density)
        return self._stretched is not None

    def _fit_screen(self) -> None:
        wanted = self.app.presenter.preferences.current.display.fullscreen
        if self._fullscreen != wanted:
            self._fullscreen = wanted
            if self._fullscreen:
                self.native.set_fullscreen(desktop=True)
            else:
                self.native.set_windowed()

    def _flash(self) -> None:
        if not self.native.focused:
            with suppress(pygame.error):
                self.native.flash(pygame.FLASH_UNTIL_FOCUSED)


def _opening_size() -> Size:
    """Most of the desktop, in the shape that the screens are designed for."""
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = max(1, 0.85 * min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1]))
    return min(width, round(DESIGN_SIZE[0] * scale)), min(height, round(DESIGN_SIZE[1] * scale))
