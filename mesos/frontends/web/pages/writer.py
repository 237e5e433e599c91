"""Turning messages into HTML. Every piece of text is escaped here or by a template."""

from functools import lru_cache
from typing import Literal

from markupsafe import Markup, escape

from mesos.presentation.message import Amount, Argument, Countdown, Icon, Player, Signed
from mesos.presentation.translator import Part, Translator
from mesos.protocol.text import BOT_SUFFIX

_REMEMBERED = 1024


class Writer:
    """Writes in one language, for pages whose files are under the address `static`.

    It remembers what it has written, since most of a page is what the last one said too.
    """

    def __init__(self, language: str, static: str) -> None:
        self.language = language
        self.static = static
        self._translator = Translator(language)
        self.text = lru_cache(_REMEMBERED)(self._translator.text)
        self.html = lru_cache(_REMEMBERED)(self._html)
        self.icon = lru_cache(_REMEMBERED)(self._icon)

    def totem(self, seat: int) -> Markup:
        return self.icon(f"totem-{seat}", f"totem seat-{seat}")

    def nickname(self, nickname: str) -> Markup:
        """With a bot's suffix set apart, so that a narrow place can leave it out."""
        name = nickname.removesuffix(BOT_SUFFIX)
        return Markup('<bdi>{}<span class="suffix">{}</span></bdi>').format(
            name, nickname[len(name) :]
        )

    def amount(self, value: int, kind: Literal["food", "prestige"]) -> Markup:
        return self.html(Amount(value, kind))

    def _icon(self, name: str, classes: str = "") -> Markup:
        icon = Markup('<svg class="icon {}" aria-hidden="true"><use href="#i-{}"/></svg>')
        return icon.format(classes, name)

    def _html(self, value: Argument) -> Markup:
        return Markup().join(map(self._part, self._translator.parts(value)))

    def _part(self, part: Part) -> Markup:
        match part.source:
            case Player(seat=None):
                return Markup('<bdi class="who">{}</bdi>').format(part.text)
            case Player(seat=seat):
                return Markup('<bdi class="who seat-{}">{}</bdi>').format(seat, part.text)
            case Amount(value, kind, signed):
                tone = "" if not (signed and value) else "gain" if value > 0 else "loss"
                figure = self.text(Signed(value) if signed else value)
                amount = Markup('<span class="amount {}" role="img" aria-label="{}">{}{}</span>')
                return amount.format(tone, part.text, figure, self.icon(kind))
            case Countdown(seconds):
                return Markup('<span data-seconds="{:.1f}">{}</span>').format(seconds, part.text)
            case Icon(name):
                icon = self.icon(name, "upper" if name == "upper" else "")
                return Markup('<span class="in-text">{}</span>').format(icon)
        return escape(part.text)
