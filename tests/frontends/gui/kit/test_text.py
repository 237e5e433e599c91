import pygame
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mesos.frontends.gui.kit import Span, Style
from mesos.frontends.gui.kit.text import fonts
from mesos.frontends.gui.kit.text.fonts import Fonts, printable
from mesos.presentation.board.pictograms import figures
from tests.frontends.gui.kit.gestures import pixels

STYLE = Style(16)


def words(lines):
    return ["".join(getattr(part, "text", "#") for part in line) for line in lines]


def needs_font(*families):
    if not any(pygame.font.match_font(family) for family in families):
        pytest.skip(f"None of these fonts is installed: {families}")


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(st.text(st.characters(exclude_categories=()), max_size=30), st.integers(40, 200))
@example("\0\ud800\u202e\u200d\u0301", 40)
@example("e" + "\u0301" * 500, 40)
@example("\ufdfd" * 3, 40)
def test_any_characters_stay_inside_their_width(kit, text, width):
    assert kit.text.line(text, STYLE, width).width <= width
    surface = pygame.Surface((400, 100), pygame.SRCALPHA)
    box = pygame.Rect(50, 10, width, 63)
    kit.text.draw_wrapped(surface, text, STYLE, box)
    ink = surface.get_bounding_rect()
    assert not ink or box.contains(ink)


def test_a_players_braces_are_not_icons(kit):
    assert words(kit.text.wrap("{food} {nonsense}", STYLE, 500)) == ["{food} {nonsense}"]


def test_controls_and_direction_overrides_are_dropped():
    assert printable("a\0\x1b\u202eb\tc") == "ab c"


def test_a_line_that_is_too_long_ends_in_an_ellipsis(kit):
    width = kit.text.width("Wolf", STYLE) + kit.text.width("…", STYLE)
    assert pixels(kit.text.line("Wolfgang", STYLE, width)) == pixels(
        kit.text.line(("Wolf", "…"), STYLE)
    )


def test_wrapping_breaks_at_spaces_and_newlines_and_keeps_an_icon_with_its_number(kit):
    width = kit.text.width("one two 3", STYLE)
    lines = kit.text.wrap(figures("one two 3{food}\n\nend"), STYLE, width)
    assert words(lines) == ["one two", "3#", "", "end"]


def test_a_word_wider_than_the_line_is_broken_and_loses_nothing(kit):
    lines = kit.text.wrap(("a ", Span("W" * 50, "#ff0000")), STYLE, 100)
    assert "".join(words(lines)) == "a" + "W" * 50
    assert all(kit.text.width(line, STYLE) <= 100 for line in lines)


def test_european_names_need_no_system_font(kit):
    runs = Fonts().runs("Łukasz Nguyễn Ελένη Дмитрий −×…", "Bold")
    assert {run.path.rpartition("Pro-")[2] for run in runs} == {"Bold.ttf"}
    assert "".join(run.text for run in runs) == "Łukasz Nguyễn Ελένη Дмитрий −×…"


def test_right_to_left_words_are_reordered_but_numbers_are_not(kit):
    needs_font("notosanshebrew", "dejavusans", "arial")
    runs = Fonts().runs("Al: אב 12 גד!", "Regular")
    assert [(run.text, run.right_to_left) for run in runs] == [
        ("Al: ", False),
        ("גד", True),
        (" 12 ", False),
        ("אב", True),
        ("!", False),
    ]


def test_arabic_letters_join(kit):
    needs_font("notosansarabic", "dejavusans", "arial")
    assert kit.text.width("سسسس", STYLE) < 3.6 * kit.text.width("س", STYLE)


def test_devanagari_letters_form_conjuncts(kit):
    needs_font("notosansdevanagari", "nirmalaui")
    assert kit.text.width("क्ष", STYLE) < 0.75 * kit.text.width("कष", STYLE)


def test_chinese_characters_are_not_boxes(kit):
    needs_font("notosanscjksc", "droidsansfallback", "microsoftyahei")
    assert pixels(kit.text.line("山", STYLE)) != pixels(kit.text.line("田", STYLE))


@pytest.mark.parametrize(
    "file", ["PingFang", "Hiragino Sans GB", "STHeiti Medium", "Arial Unicode", "Apple Color Emoji"]
)
def test_a_macs_fonts_are_found_without_opening_every_font(file, monkeypatch):
    """pygame names them after their files."""
    name = file.replace(" ", "").lower()
    monkeypatch.setattr(pygame.font, "match_font", lambda family, bold: family == name and file)
    monkeypatch.setattr(pygame.font, "get_fonts", pytest.fail)
    monkeypatch.setattr(fonts, "_open", lambda path: path)
    monkeypatch.setattr(fonts, "_has", lambda font, character: font == file)
    assert [run.path for run in Fonts().runs("狼", "Regular")] == [file]
