import pytest

from mesos.protocol.errors import Refusal
from mesos.protocol.text import MAX_NICKNAME, clean_chat, clean_nickname, nickname_key


@pytest.mark.parametrize(
    "nickname", ["Łukasz", "李明", "مريم", "अनु", "🦣", "=1+1", "[/x]", "x" * MAX_NICKNAME]
)
def test_a_nickname_may_be_in_any_script(nickname):
    assert clean_nickname(f" {nickname}\r\n") == nickname


@pytest.mark.parametrize(
    "nickname",
    [
        *(
            "",
            "  ",
            "x" * (MAX_NICKNAME + 1),
            "Flint (Bot)",
            "a" + "\u0301\u0316" * 4000,
            "a" + " " * 500 + "b",
        ),
        *("a\x1b", "a\nb", "a\u200bb", "\u202eab", "\u3164", "a\u2028b", "a\ufe0f"),
    ],
)
def test_a_bad_nickname_is_refused(nickname):
    with pytest.raises(Refusal) as refusal:
        clean_nickname(nickname)
    assert refusal.value.code == "BAD_NICKNAME"


def test_nicknames_are_compared_without_case_form_or_spacing():
    assert len({nickname_key(n) for n in ("Groß Zoë", "GROSS  ZOE\u0308", "ｇross\xa0zoë")}) == 1
    assert nickname_key("Zoe") != nickname_key("Zoë")


def test_chat_keeps_the_joiners_that_emoji_and_some_scripts_need():
    assert clean_chat("👩\u200d🎨 می\u200cروم") == "👩\u200d🎨 می\u200cروم"
