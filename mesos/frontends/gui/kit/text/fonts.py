"""Split text into runs that one font can shape, falling back on the system's fonts."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Literal

import pygame
import pygame.freetype
from attrs import evolve, frozen
from fontTools import unicodedata as scripts
from pygame.font import Font

Weight = Literal["Regular", "Semibold", "Bold", "Black"]

# Tried after the script's own Noto font. pygame knows a font by its family on Linux, by its name
# in the registry on Windows, and by its file's name on macOS.
_LINUX = (
    *("notosans", "notosanscjksc", "notosanscjkjp", "notocoloremoji", "dejavusans"),
    *("notosanssymbols", "notosanssymbols2", "notosansmath", "droidsansfallback"),
)
_WINDOWS = (
    *("segoeui", "nirmalaui", "microsoftyahei", "yugothicregular", "msgothic", "malgungothic"),
    *("leelawadeeui", "segoeuiemoji", "segoeuisymbol", "ebrima"),
)
_MACOS = (
    *("pingfang", "hiraginosansgb", "stheitimedium", "applesdgothicneo", "geezapro"),
    *("kohinoor", "thonburi", "applecoloremoji", "arialunicode"),
)
_FAMILIES = (*_LINUX, *_WINDOWS, *_MACOS, "arial")
_LATIN = re.compile("[ -~À-ÿ]+")
"""Text that our own font has in full, and that needs no splitting."""
_JOINERS = "\u200c\u200d"
_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")
# Our own font draws this as a crossed box.
_MISSING = "\ufffd"
_MOST_MARKS = 4
_PROBE_SIZE = 12


@frozen
class Run:
    text: str
    path: str
    script: str
    right_to_left: bool


def is_mark(character: str) -> bool:
    """Whether it only changes the character before it."""
    return unicodedata.category(character).startswith("M") or character in _JOINERS


def printable(text: str) -> str:
    """Turn white space into spaces; drop controls, direction overrides and heaps of accents."""
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", text):
        marks = marks + 1 if is_mark(character) else 0
        if character.isspace():
            kept.append(" ")
        elif marks <= _MOST_MARKS and (
            marks or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
        ):
            kept.append(character)
    return "".join(kept)


def _open(path: str) -> pygame.freetype.Font | None:
    """Only this kind of font tells which glyphs it lacks; only the other can shape text."""
    try:
        font = pygame.freetype.Font(path)
    except (pygame.error, OSError):
        return None
    if font.scalable:
        font.size = _PROBE_SIZE
    return font


def _has(font: pygame.freetype.Font | None, character: str) -> bool:
    return font is not None and font.get_metrics(character)[0] is not None


class Fonts:
    def __init__(self) -> None:
        pygame.font.init()
        pygame.freetype.init()
        self._sized = lru_cache(maxsize=48)(self._load)
        self._match = cache(pygame.font.match_font)
        self._probe = lru_cache(maxsize=32)(_open)
        self._path_for = lru_cache(maxsize=8192)(self._find)
        self.runs = lru_cache(maxsize=4096)(self._runs)

    def font(self, run: Run, size: int) -> tuple[Font, float]:
        """The font, ready to shape the run, and the factor by which to scale what it draws."""
        font, scale = self._sized(run.path, size)
        font.set_script(run.script)
        font.set_direction(pygame.DIRECTION_RTL if run.right_to_left else pygame.DIRECTION_LTR)
        return font, scale

    def _load(self, path: str, size: int) -> tuple[Font, float]:
        font, probe = Font(path, size), self._probe(path)
        # Colour emoji are bitmaps of one large size, whatever was asked for.
        return font, 1 if probe and probe.scalable else size * 1.2 / font.get_height()

    def _runs(self, text: str, weight: Weight) -> tuple[Run, ...]:
        """The runs of a line, from left to right. The line itself always starts at the left."""
        if _LATIN.fullmatch(text):
            return (Run(text, _own_font(weight), "Latn", False),)
        letters = list(self._letters(printable(text), weight))
        runs = [
            Run("".join(letter.text for letter in alike), *style)
            for style, alike in groupby(letters, lambda r: (r.path, r.script, r.right_to_left))
        ]
        ordered: list[Run] = []
        backward: list[Run] = []
        neutral: list[Run] = []
        for run in runs:
            if run.right_to_left:
                backward += [*map(_between_backward_runs, neutral), run]
                neutral = []
            elif backward and not any(character.isalpha() for character in run.text):
                neutral.append(run)
            else:
                ordered += [*reversed(backward), *neutral, run]
                backward, neutral = [], []
        return (*ordered, *reversed(backward), *neutral)

    def _letters(self, text: str, weight: Weight) -> Iterator[Run]:
        last = None
        for character in text:
            if last and is_mark(character):
                if character in _JOINERS or _has(self._probe(last.path), character):
                    yield evolve(last, text=character)
                continue
            path = self._path_for(character, weight)
            if path is None:
                character, path = _MISSING, _own_font(weight)
            script = scripts.script(character)
            backward = unicodedata.bidirectional(character) in ("R", "AL")
            if script in _SHARED_SCRIPTS:
                script = last.script if last and backward else "Latn"
            last = Run(character, path, script, backward)
            yield last

    def _find(self, character: str, weight: Weight) -> str | None:
        candidates = self._candidates(scripts.script(character), weight)
        return next((path for path in candidates if _has(self._probe(path), character)), None)

    def _candidates(self, script: str, weight: Weight) -> Iterator[str]:
        yield _own_font(weight)
        noto = "notosans" + scripts.script_name(script).replace(" ", "").lower()
        for family in (noto, *_FAMILIES):
            if path := self._match(family, bold=weight != "Regular"):
                yield path
        if script not in _SHARED_SCRIPTS:
            yield from self._installed.get(script, ())

    @cached_property
    def _installed(self) -> dict[str, list[str]]:
        """Some fonts for each script. Opens every font, so it is done once, as a last resort."""
        samples: dict[str, str] = {}
        for start in scripts.Scripts.RANGES:
            if unicodedata.category(chr(start)) in ("Lo", "Lu", "Ll"):
                samples.setdefault(scripts.script(chr(start)), chr(start))
        found: dict[str, list[str]] = {}
        for family in pygame.font.get_fonts():
            if (path := pygame.font.match_font(family)) and (font := _open(path)):
                for script, sample in samples.items():
                    if _has(font, sample):
                        found.setdefault(script, []).append(path)
        return {script: paths[:3] for script, paths in found.items()}


@cache
def _own_font(weight: Weight) -> str:
    return str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")


def _between_backward_runs(run: Run) -> Run:
    """Punctuation follows the words around it, but numbers still read from the left."""
    if not any(character.isdigit() for character in run.text):
        return evolve(run, right_to_left=True)
    number = run.text.strip()
    before, _, after = run.text.partition(number)
    return evolve(run, text=after + number + before)
