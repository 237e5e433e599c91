"""What a typed word means as an answer."""

from unicodedata import category, combining, normalize

from mesos.presentation.message import msg
from mesos.presentation.translator import Translator
from mesos.protocol.text import printable

YES, NO = ("yes", "y"), ("no", "n")


def agrees(translator: Translator, answer: str) -> bool | None:
    """None unless it is yes or no, in English or the player's language. Accents do not count."""
    word, yes, no = map(_plain, (answer, translator.text(msg("yes")), translator.text(msg("no"))))
    if word in (*YES, yes, yes[0]):
        return True
    return False if word in (*NO, no) else None


def _plain(word: str) -> str:
    return "".join(c for c in normalize("NFKD", word.strip().lower()) if not combining(c))


def tidied(typed: str) -> str:
    """Words as they were meant: without full-width letters, odd spaces or invisible marks."""
    visible = "".join(letter for letter in normalize("NFKC", typed) if category(letter) != "Cf")
    return printable(" ".join(visible.split()))
