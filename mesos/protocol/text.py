"""Players' text: what a nickname or a line of chat may hold."""

import re
import unicodedata

from mesos.protocol.reasons import Reason

MAX_NICKNAME = 24
MAX_CHAT = 300
BOT_SUFFIX = " (bot)"
"""Ends the nicknames of the server's own bots, and nobody else's."""

# Terminal controls, line breaks, and the marks that reorder the text around them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Letters, marks and symbols that draw nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
# Joiners, variation selectors and the tags of a flag. Emoji and several scripts need them, but
# they draw nothing themselves, so they never tell two nicknames apart.
_SHAPING = re.compile(
    "[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
# Where they have something to shape: a few after a character beyond ASCII, or within a keycap.
_SHAPING_IN_PLACE = re.compile(
    f"(?<=[^\\s\x00-\x7f])(?<!{_SHAPING.pattern}){_SHAPING.pattern}{{1,7}}|\ufe0f(?=\u20e3)"
)
# New emoji are added here, and this Python's Unicode tables may be older than a player's phone.
_EMOJI = re.compile("[\U0001f000-\U0001faff]")


def printable(text: str) -> str:
    """Text from a stranger, made safe to show."""
    return _CONTROL.sub("\ufffd", text)


def nickname_key(nickname: str) -> str:
    """Equal for nicknames that differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", _SHAPING.sub("", _bounded(nickname))).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def nickname_skeleton(nickname: str) -> str:
    """Equal for nicknames that look alike, such as Ada with a Latin and with a Cyrillic A."""
    letters = unicodedata.normalize("NFKD", _bounded(nickname))
    return nickname_key("".join(map(_plain_look_alike, letters)))


def _plain_look_alike(letter: str) -> str:
    """The ASCII that Unicode's list of confusables gives for a letter, or else the letter."""
    if letter.isascii():
        return letter
    from confusable_homoglyphs import confusables  # Slow to import, and seldom needed.

    found = confusables.is_confusable(letter) or []
    twins: list[str] = [twin["c"] for entry in found for twin in entry["homoglyphs"]]
    plain = next((twin for twin in twins if twin.isascii()), letter)
    # The list files every upright stroke under "l", a capital I included.
    return "I" if plain == "l" and letter.isupper() else plain


def clean_nickname(typed: str) -> str:
    """A nickname as it will be shown, or a `Refusal`.

    It must take every name that it ever took, since those are stored. New rules go in
    `check_new_nickname`.
    """
    nickname = unicodedata.normalize("NFC", _bounded(typed))
    if any(map(_is_hidden, _SHAPING_IN_PLACE.sub("", nickname))):
        raise Reason.NICKNAME_INVISIBLE.refusal()
    nickname = " ".join(nickname.split())
    if not 1 <= len(nickname) <= MAX_NICKNAME or _bounded(typed) != typed.strip():
        raise Reason.NICKNAME_LENGTH.refusal(limit=MAX_NICKNAME)
    if nickname_key(nickname).endswith(BOT_SUFFIX):
        raise Reason.NICKNAME_OF_BOT.refusal()
    return nickname


def check_new_nickname(nickname: str) -> None:
    """Raises `Refusal` for a clean nickname that nobody may take from now on."""
    if unicodedata.category(nickname[0]).startswith("M"):
        raise Reason.NICKNAME_INVISIBLE.refusal()
    if nickname_skeleton(nickname).endswith(BOT_SUFFIX.strip()):
        raise Reason.NICKNAME_OF_BOT.refusal()


def _is_hidden(letter: str) -> bool:
    if _CONTROL.match(letter) or _BLANK.match(letter):
        return True
    return unicodedata.category(letter).startswith("C") and not _EMOJI.match(letter)


def _bounded(typed: str) -> str:
    """More than any nickname needs, but not much: normalising is quadratic in combining marks."""
    return typed.strip()[: 8 * MAX_NICKNAME]


def clean_chat(typed: str) -> str:
    """A line of chat as it will be shown, or a `Refusal`."""
    text = typed.strip().replace("\t", " ")
    if _CONTROL.search(text):
        raise Reason.CHAT_CONTROL.refusal()
    if not 1 <= len(text) <= MAX_CHAT:
        raise Reason.CHAT_LENGTH.refusal(limit=MAX_CHAT)
    return text
