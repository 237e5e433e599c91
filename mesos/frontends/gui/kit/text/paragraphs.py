"""Lines and paragraphs, with icons among the words. A plain string is never read as markup."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Literal

import pygame
from attrs import evolve
from pygame import Rect, Surface

from mesos.frontends.gui.kit.art.svg import Art, blank
from mesos.frontends.gui.kit.cache import SurfaceCache, cached
from mesos.frontends.gui.kit.text.content import Content, Icon, Line, Span, Style, worded
from mesos.frontends.gui.kit.text.fonts import Fonts, Run, is_mark
from mesos.frontends.gui.kit.theme import Colour, Size
from mesos.presentation.translator import Translator

Align = Literal["left", "centre", "right"]

# No line holds more characters per pixel of type size than this, so longer text need not be shaped.
_DENSEST = 8


def _joined(parts: list[Icon | Span]) -> Line:
    """Merge neighbouring words of one style, which must be shaped and ordered together."""
    line: list[Icon | Span] = []
    for part in parts:
        last = line[-1] if line else None
        if isinstance(part, Span) and isinstance(last, Span) and last.saying(part.text) == part:
            line[-1] = last.saying(last.text + part.text)
        else:
            line.append(part)
    return tuple(line)


def _icon_side(style: Style) -> int:
    return round(style.size * 1.08)


class Text:
    """Words messages in one language, and measures, wraps and draws them."""

    def __init__(self, art: Art, translator: Translator) -> None:
        self._art = art
        self.translator = translator
        self._worded = lru_cache(maxsize=4096)(partial(worded, translator))
        self._fonts = Fonts()
        self.cache = SurfaceCache(megabytes=48)
        self._part_width = lru_cache(maxsize=8192)(self._measure)
        self._broken = lru_cache(maxsize=2048)(self._break)
        self._wrapped = lru_cache(maxsize=2048)(self._wrap)

    def width(self, content: Content, style: Style) -> int:
        return self._line_width(self._worded(content, style.on_dark), style)

    def caret_offset(self, text: str, index: int, style: Style) -> int:
        """How far from the left of `text` the caret stands after `index` characters."""
        runs = self._fonts.runs(text, style.weight)
        before = self.width(text[:index], style)
        words = [run for run in runs if any(map(str.isalpha, run.text))]
        backward = words and all(run.right_to_left for run in words)
        return max(0, self.width(text, style) - before) if backward else before

    @cached
    def line(self, content: Content, style: Style, width: int | None = None) -> Surface:
        """One line, `style.line_height` tall, ending in an ellipsis if it is wider than `width`."""
        parts = self._worded(content, style.on_dark)
        return self._render(parts if width is None else self._elide(parts, style, width), style)

    @cached
    def shrunk(self, content: Content, style: Style, width: int, least: float = 2 / 3) -> Surface:
        """One line, in type made smaller (down to `least` of its size) until it fits `width`."""
        smallest = int(style.size * least)
        while style.size > smallest and self.width(content, style) > width:
            style = evolve(style, size=style.size - 1)
        return self.line(content, style, width)

    def wrap(self, content: Content, style: Style, width: int) -> tuple[Line, ...]:
        """Break at spaces and newlines, and inside any word that is wider than `width`."""
        return self._wrapped(content, style, width)

    def height(self, content: Content, style: Style, width: int) -> int:
        return len(self.wrap(content, style, width)) * style.line_height

    def fits(self, content: Content, style: Style, rect: Rect) -> bool:
        """Whether wrapped text does. Its newlines alone may show that it cannot."""
        breaks = content.count("\n") if isinstance(content, tuple) else 0
        if (1 + breaks) * style.line_height > rect.height:
            return False
        return self.height(content, style, rect.width) <= rect.height

    def extent(self, content: Content, style: Style, width: int) -> Size:
        """Of wrapped text: the width of its longest line, and its height."""
        lines = self.wrap(content, style, width)
        widest = max(self.width(line, style) for line in lines)
        return min(width, widest + 2), len(lines) * style.line_height

    def fitting(self, content: Content, style: Style, rect: Rect) -> Style:
        """The style, made as much smaller as wrapped text needs to fit, within a limit."""
        for share in (1, 0.92, 0.84, 0.76, 0.68):
            smaller = Style(max(3, round(style.size * share)), style.colour, style.weight)
            if self.fits(content, smaller, rect):
                break
        return smaller

    def draw(
        self, surface: Surface, content: Content, style: Style, rect: Rect, align: Align = "left"
    ) -> Rect:
        """Draw one line, centred in the height of `rect` and shrunk to fit. Return its place."""
        line = self.shrunk(content, style, rect.width)
        place = _aligned(line, rect, align)
        surface.blit(line, place)
        return place

    def draw_wrapped(
        self,
        surface: Surface,
        content: Content,
        style: Style,
        rect: Rect,
        align: Align = "left",
        *,
        top: bool = False,
    ) -> None:
        """Draw lines in the middle of `rect`, or from its `top`, in smaller type if need be."""
        style = self.fitting(content, style, rect)
        lines, pitch = list(self.wrap(content, style, rect.width)), style.line_height
        room = max(1, rect.height // pitch)
        if len(lines) > room:
            lines[room - 1 :] = [(*lines[room - 1], Span("…"))]
        y = rect.y if top else rect.centery - len(lines) * pitch // 2
        for number, line in enumerate(lines):
            image = self.line(line, style, rect.width)
            row = Rect(rect.x, y + number * pitch, rect.width, pitch)
            surface.blit(image, _aligned(image, row, align))

    def _line_width(self, parts: Iterable[Icon | Span], style: Style) -> int:
        return sum(self._part_width(part, style) for part in parts)

    def _measure(self, part: Icon | Span, style: Style) -> int:
        if isinstance(part, Icon):
            return _icon_side(style) + 2 * max(1, style.size // 14)
        runs = self._fonts.runs(part.text, part.weight or style.weight)
        return sum(self._run_width(run, style.size) for run in runs)

    def _run_width(self, run: Run, size: int) -> int:
        font, scale = self._fonts.font(run, size)
        return round(font.size(run.text)[0] * scale)

    def _render(self, parts: Line, style: Style) -> Surface:
        line = blank((self._line_width(parts, style), style.line_height))
        x = 0
        for part in parts:
            cell = Rect(x, 0, self._part_width(part, style), line.height)
            colour = part.colour or style.colour
            if isinstance(part, Icon):
                icon = self._art.icon(part.name, _icon_side(style), colour)
                line.blit(icon, icon.get_rect(center=cell.center))
            else:
                for run in self._fonts.runs(part.text, part.weight or style.weight):
                    x += self._render_run(line, x, run, style.size, colour)
            x = cell.right
        return line

    def _render_run(self, line: Surface, x: int, run: Run, size: int, colour: Colour) -> int:
        width = self._run_width(run, size)
        if width:
            font, scale = self._fonts.font(run, size)
            image = font.render(run.text, True, colour)
            if scale != 1:
                image = pygame.transform.smoothscale_by(image, scale)
            ink = image.get_bounding_rect()
            place = ink.move(x, round(size * 0.98 - font.get_ascent() * scale))
            # Some scripts reach above or below a Latin line: nudge or squeeze them into it.
            place.height = min(place.height, line.height)
            place.y = min(max(place.y, 0), line.height - place.height)
            line.blit(pygame.transform.smoothscale(image.subsurface(ink), place.size), place)
        return width

    def _characters_within(self, span: Span, style: Style, width: int) -> int:
        """How many characters fit, without parting a letter from its accents."""
        text = span.text[: max(0, width) * _DENSEST // max(1, style.size) + 1]
        count = bisect_right(
            range(1, len(text) + 1),
            width,
            key=lambda end: self._measure(span.saying(text[:end]), style),
        )
        while 0 < count < len(span.text) and is_mark(span.text[count]):
            count -= 1
        return count

    def _elide(self, parts: Line, style: Style, width: int) -> Line:
        if self.width(parts, style) <= width:
            return parts
        room = width - self.width("…", style)
        if room < 0:
            return ()
        kept: list[Icon | Span] = []
        for part in parts:
            if self._part_width(part, style) > room:
                if isinstance(part, Span):
                    kept.append(
                        part.saying(part.text[: self._characters_within(part, style, room)])
                    )
                break
            kept.append(part)
            room -= self._part_width(part, style)
        return (*kept, Span("…", kept[-1].colour if kept else None))

    def _wrap(self, content: Content, style: Style, width: int) -> tuple[Line, ...]:
        paragraphs: list[list[Icon | Span]] = [[]]
        for part in self._worded(content, style.on_dark):
            if isinstance(part, Span) and "\n" in part.text:
                first, *others = map(part.saying, part.text.split("\n"))
                paragraphs[-1].append(first)
                paragraphs += [[other] for other in others]
            else:
                paragraphs[-1].append(part)
        broken = (self._broken(_joined(paragraph), style, width) for paragraph in paragraphs)
        return tuple(chain.from_iterable(broken))

    def _break(self, paragraph: Line, style: Style, width: int) -> list[Line]:
        """The lines of text that has no newline."""
        if self._line_width(paragraph, style) <= width:
            return [paragraph]
        lines, words = [], list(self._words(paragraph, style, width))

        def line_of(count: int) -> Line:
            return _joined([part for gap, word in words[:count] for part in (gap, *word)][1:])

        while words:
            # Shaping is slow. So the words' own widths give a guess, which is then checked.
            count, used = 1, self._line_width(words[0][1], style)
            for gap, word in words[1:]:
                used += self._line_width((gap, *word), style)
                if used > width:
                    break
                count += 1
            while count > 1 and self._line_width(line_of(count), style) > width:
                count -= 1
            lines.append(line_of(count))
            del words[:count]
        return lines

    def _words(
        self, paragraph: Line, style: Style, width: int
    ) -> Iterator[tuple[Span, list[Icon | Span]]]:
        """Each word, with the space before it. An icon stays with what it touches."""
        gap = Span("")
        word: list[Icon | Span] = []
        for part in paragraph:
            if isinstance(part, Icon):
                word.append(part)
                continue
            for piece in map(part.saying, re.findall(" +|[^ ]+", part.text)):
                if piece.text[0] == " ":
                    yield gap, word
                    gap, word = piece, []
                    continue
                room = width - self._line_width(word, style)
                while self._part_width(piece, style) > room and (word or len(piece.text) > 1):
                    count = max(self._characters_within(piece, style, room), 0 if word else 1)
                    yield gap, [*word, piece.saying(piece.text[:count])]
                    gap, word, piece, room = Span(""), [], piece.saying(piece.text[count:]), width
                word.append(piece)
        yield gap, word


def _aligned(image: Surface, rect: Rect, align: Align) -> Rect:
    spare = rect.width - image.width
    x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
    return image.get_rect(x=x, centery=rect.centery)
