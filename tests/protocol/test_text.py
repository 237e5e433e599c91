import pytest

from mesos.protocol.errors import Refusal
from mesos.protocol.text import (
    MAX_NICKNAME,
    check_new_nickname,
    clean_chat,
    clean_nickname,
    nickname_key,
    nickname_skeleton,
)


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
        *("\u200d", "a\u200db", "\u200cé", "é \u200d", "é" + "\u200d" * 8, "\ue000", "\U000e0041"),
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


@pytest.mark.parametrize(
    "nickname",
    [
        "Ada\u2764\ufe0f",
        "\U0001f469\u200d\U0001f33e",  # A farmer, of two joined emoji.
        "\U0001f3f3\ufe0f\u200d\U0001f308",
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",  # Wales.
        "1\ufe0f\u20e3",
        "\U0001fa77",  # Newer than the tables of Python 3.11.
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "葛\U000e0100城",
    ],
)
def test_emoji_and_scripts_keep_the_marks_that_shape_them(nickname):
    assert clean_nickname(nickname) == nickname
    check_new_nickname(nickname)


def test_such_marks_do_not_make_another_nickname():
    assert nickname_key("Ada\u2764\ufe0f") == nickname_key("ada\u2764")
    assert nickname_key("Zoë\u200d") == nickname_key("Zoë")


@pytest.mark.parametrize(
    "nickname", ["\u0301", "Flint (b\u043et)", "Flint(bot)", "Elk (\u0412\u039fT)"]
)
def test_some_nicknames_work_only_for_those_who_have_them(nickname):
    assert clean_nickname(nickname) == nickname
    with pytest.raises(Refusal) as refusal:
        check_new_nickname(nickname)
    assert refusal.value.code == "BAD_NICKNAME"


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Ada", "\u0410da", True),
        ("ada", "\u0391D\u0410", True),
        ("Bo", "\u0412\u043e", True),
        ("Ian", "\u0406an", True),
        ("Zoë", "Zo\u0451", True),
        ("Ian", "Lan", False),
        ("Zoe", "Zoë", False),
        ("Lukasz", "Łukasz", False),
        ("Ada", "Ада", False),
        ("Маша", "Миша", False),
    ],
)
def test_which_nicknames_look_alike(one, other, alike):
    assert (nickname_skeleton(one) == nickname_skeleton(other)) == alike
