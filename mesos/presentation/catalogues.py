"""The languages on offer, and their gettext catalogues in `assets/locales/LANGUAGE/`."""

import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from babel import Locale, negotiate_locale

from mesos.resources import ASSETS

LOCALES = ASSETS / "locales"

ENGLISH = "en"

PSEUDO = "en_XA"
"""English made 40% longer, for checking layouts. It is not offered to players."""

_PSEUDO_GROWTH = 0.4


@cache
def languages() -> tuple[str, ...]:
    """The code of each language, English first."""
    return (ENGLISH, *sorted({file.parent.name for file in LOCALES.glob("*/*.po")}))


def language_name(language: str) -> str:
    """What a language calls itself: "Italiano"."""
    return str(Locale.parse(language).display_name).title()


def best_language(wanted: Iterable[str]) -> str:
    """The first that we have of tags such as "it-CH" or "it_IT.UTF-8", or else English."""
    tags = [tag.strip().partition(".")[0].replace("-", "_") for tag in wanted]
    chosen = negotiate_locale(tags, languages(), aliases={}) or ENGLISH
    return next(code for code in languages() if code.lower() == chosen.lower())


@cache
def catalogue(language: str) -> NullTranslations:
    """All of a language's translations. A message that it lacks stays in English."""
    if language == PSEUDO:
        return _Lengthened()
    if language not in languages():
        raise LookupError(f"There is no language {language!r}.")
    translations = NullTranslations()
    for file in sorted((LOCALES / language).glob("*.po")):
        # Imported here, so that starting in English does not pay for it.
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        compiled = BytesIO()
        with file.open("rb") as source:
            write_mo(compiled, read_po(source))
        compiled.seek(0)
        translations.add_fallback(GNUTranslations(compiled))
    return translations


class _Lengthened(NullTranslations):
    def gettext(self, message: str) -> str:
        return _lengthen(message)

    def pgettext(self, context: str, message: str) -> str:
        return _lengthen(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _lengthen(msgid1 if n == 1 else msgid2)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self.ngettext(msgid1, msgid2, n)


@cache
def _lengthen(template: str) -> str:
    """Add letters to the ends of words, and leave placeholders alone."""
    pieces, owed = [], 0.0
    for piece in re.findall(r"\{[^}]*\}|[A-Za-z]+|.", template, flags=re.DOTALL):
        if not piece.startswith("{"):
            owed += len(piece) * _PSEUDO_GROWTH
        added = round(owed) if piece.isalpha() else 0
        owed -= added
        pieces.append(piece + "à" * added)
    return "".join(pieces)
