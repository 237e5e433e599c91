"""Turning messages into one language's text."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import cache, lru_cache
from math import ceil
from string import Formatter

from attrs import frozen
from babel import Locale
from babel.dates import format_date, format_timedelta
from babel.lists import format_list
from babel.numbers import format_decimal

from mesos.presentation.catalogues import ENGLISH, PSEUDO, best_language, catalogue
from mesos.presentation.message import (
    Ago,
    Amount,
    Argument,
    Card,
    Countdown,
    Date,
    Duration,
    Icon,
    Listed,
    Marked,
    Message,
    Ordinal,
    Player,
    Signed,
    msg,
    plural,
)
from mesos.rules.names import card_name

CARD_CONTEXT = "card"
"""The context of the cards' names in the catalogues."""

_MINUTE = 60


@frozen
class Part:
    """A run of text, and what it names if a front end may want to style it."""

    text: str
    source: Player | Card | Amount | Icon | Countdown | None = None
    role: str = ""
    """That of the innermost `Marked` around it."""


class Translator:
    """Words messages in one language. Each client has its own, as a process may serve several."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = language
        self._catalogue = catalogue(language)
        self._locale = _locale(ENGLISH if language == PSEUDO else language)

    def text(self, value: Argument) -> str:
        return "".join([part.text for part in self._word(value)])

    def parts(self, value: Argument) -> list[Part]:
        """The text in runs: one for each player, card, amount and icon, and plain ones between."""
        parts: list[Part] = []
        for part in self._word(value):
            last = parts[-1] if parts else None
            if last and part.source is None and last.source is None and part.role == last.role:
                parts[-1] = Part(last.text + part.text, None, part.role)
            elif part.text or part.source:
                parts.append(part)
        return parts

    def _word(self, value: Argument, form: str = "") -> Iterator[Part]:
        match value:
            case Message():
                arguments = dict(value.arguments)
                yield from self._fill(self._template(value, arguments), arguments)
            case Player():
                yield Part(value.nickname, value)
            case Card():
                yield Part(self._card_name(value, form), value)
                if value.detail:
                    yield from self._fill(" ({detail})", {"detail": value.detail})
            case Amount():
                yield Part(self.text(_amount(value)), value)
            case Countdown(seconds):
                minutes, rest = divmod(max(0, ceil(seconds)), _MINUTE)
                yield Part(f"{minutes}:{rest:02}", value)
            case Icon():
                yield Part("", value)
            case Listed():
                items = {str(index): item for index, item in enumerate(value.items)}
                template = _list_template(self._locale, len(items), value.joined_by)
                yield from self._fill(template, items)
            case Marked(words, role):
                for part in self._word(words, form):
                    yield Part(part.text, part.source, part.role or role)
            case _:
                yield Part(self._plain(value))

    def _template(self, message: Message, arguments: Mapping[str, Argument]) -> str:
        if not message.id:
            return ""  # To gettext, the empty id is the catalogue's header.
        if not message.plural_id:
            if message.context:
                return self._catalogue.pgettext(message.context, message.id)
            return self._catalogue.gettext(message.id)
        count = arguments["count"]
        assert isinstance(count, int)
        forms = message.id, message.plural_id, abs(count)
        if message.context:
            return self._catalogue.npgettext(message.context, *forms)
        return self._catalogue.ngettext(*forms)

    def _fill(self, template: str, arguments: Mapping[str, Argument]) -> Iterator[Part]:
        for literal, name, form, conversion in _parse(template):
            if literal:
                yield Part(literal)
            if name is None:
                continue
            if conversion:
                yield Part(repr(self.text(arguments[name])))
            else:
                yield from self._word(arguments[name], form or "")

    def _card_name(self, card: Card, form: str) -> str:
        english = f"the {card_name(card.id)}" if form else card_name(card.id)
        name = self._catalogue.pgettext(CARD_CONTEXT, english)
        return name[0].upper() + name[1:] if form == "The" else name

    def _plain(self, value: Signed | Ordinal | Duration | Ago | Date | str | int) -> str:
        match value:
            case str():
                return value
            case int():
                # Babel is slow, and no language groups the digits of a small number.
                digits = (
                    str(value) if abs(value) < 1000 else format_decimal(value, locale=self._locale)
                )
                return digits.replace("-", "−")
            case Signed(number):
                return f"+{self._plain(number)}" if number > 0 else self._plain(number)
            case Ordinal(number):
                return self.text(_ordinal(number, self._locale.ordinal_form(number)))
            case Duration(seconds):
                return format_timedelta(
                    timedelta(seconds=seconds), threshold=1, locale=self._locale
                )
            case Ago(seconds) if seconds < _MINUTE:
                return self.text(msg("just now"))
            case Ago(seconds):
                past = timedelta(seconds=-seconds)
                return format_timedelta(past, threshold=1, add_direction=True, locale=self._locale)
            case Date(timestamp):
                return format_date(date.fromtimestamp(timestamp), locale=self._locale)
        raise TypeError(f"{value!r} cannot be worded.")


def translator_for(*wanted: str) -> Translator:
    """For the first of some languages that we have. An empty one is passed over."""
    first = next(filter(None, wanted), "")
    return _shared(PSEUDO if first == PSEUDO else _best_language(wanted))


_shared = cache(Translator)


@lru_cache(maxsize=256)
def _best_language(wanted: tuple[str, ...]) -> str:
    return best_language(filter(None, wanted))


def _amount(amount: Amount) -> Message:
    number = Signed(amount.value) if amount.signed else amount.value
    if amount.kind == "food":
        return plural("{number} food", "{number} food", amount.value, number=number)
    return plural("{number} prestige", "{number} prestige", amount.value, number=number)


def _ordinal(number: int, category: str) -> Message:
    """The category is the one that Unicode's CLDR gives this number in the reader's language."""
    match category:
        case "one":
            return msg("{number}st", context="ordinal: one", number=number)
        case "two":
            return msg("{number}nd", context="ordinal: two", number=number)
        case "few":
            return msg("{number}rd", context="ordinal: few", number=number)
        case _:
            return msg("{number}th", context="ordinal: other", number=number)


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)


@cache
def _parse(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


@cache
def _list_template(locale: Locale, length: int, joined_by: str) -> str:
    placeholders = [f"{{{index}}}" for index in range(length)]
    if joined_by in ("comma", "space"):
        return (", " if joined_by == "comma" else " ").join(placeholders)
    # Our English puts no comma before "and".
    style_locale = Locale("en", "GB") if locale.language == ENGLISH else locale
    return format_list(placeholders, "or" if joined_by == "or" else "standard", style_locale)
