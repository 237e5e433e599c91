import re

import pygame
import pytest
from attrs import evolve

from mesos.frontends.gui.kit import Icon, Kit, Style
from mesos.frontends.gui.kit.art.cards import CARD_SIZE
from mesos.frontends.gui.kit.cache import SurfaceCache
from mesos.frontends.gui.kit.sound import Sounds
from mesos.presentation.board.pictograms import figures
from mesos.resources import ASSETS
from mesos.rules.cards import CARDS, CHARACTERS, SETUPS, TILES
from tests.frontends.gui.kit.gestures import pixels


def in_grey(surface):
    return pixels(pygame.transform.grayscale(surface))


def test_every_picture_draws_and_uses_nothing_that_the_loader_ignores(kit):
    paths = sorted((ASSETS / "art").glob("*.svg"))
    assert len(paths) > 100
    for path in paths:
        assert not re.search("<(text|use|pattern|clipPath|mask|filter)", path.read_text("utf-8"))
        assert pygame.mask.from_surface(kit.art.image(path.stem, (48, 48))).count() > 20, path.name


def test_cards_look_alike_in_greyscale_only_if_they_play_alike(kit):
    seen = {}
    for card in CARDS.values():
        meaning = evolve(card, id="", min_players=0) if card.id in CHARACTERS else card
        face = kit.cards.face(card.id, CARD_SIZE)
        assert face.size == CARD_SIZE
        assert seen.setdefault(in_grey(face), meaning) == meaning


@pytest.mark.parametrize("size", [CARD_SIZE, (84, 98), (105, 147)])
def test_no_words_on_a_card_or_chip_are_cut_short(kit, monkeypatch, size):
    fresh, written = Kit(), []
    line = fresh.text.line

    def record(content, style, width):
        written.append((content, fresh.text.width(content, style) <= width))
        return line(content, style, width)

    monkeypatch.setattr(fresh.text, "line", record)
    for card in CARDS:
        fresh.cards.face(card, size)
        fresh.cards.chip(card, (92, 20))
    assert len(written) > 2 * len(CARDS)
    assert [content for content, fits in written if not fits] == []


def test_a_building_shows_the_price_that_this_player_pays(kit):
    printed = pixels(kit.cards.face("score-25", CARD_SIZE))
    assert pixels(kit.cards.face("score-25", CARD_SIZE, price=10)) == printed
    assert pixels(kit.cards.face("score-25", CARD_SIZE, price=0)) != printed


def test_totems_differ_in_outline(kit):
    masks = [pygame.mask.from_surface(kit.pieces.totem(seat, (30, 39))) for seat in range(5)]
    for number, mask in enumerate(masks):
        for other in masks[:number]:
            assert mask.count() + other.count() - 2 * mask.overlap_area(other, (0, 0)) > 60


def test_tiles_and_slots_can_be_told_apart(kit):
    size = (78, 90)
    stones = [kit.pieces.tile(tile, size) for tile in TILES]
    stones += [kit.pieces.slot(5, index, size) for index in range(SETUPS[5].players)]
    assert len({in_grey(stone) for stone in stones}) == len(stones)


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (3, 40), (40, 2), (-5, -5)])
def test_a_window_squeezed_to_nothing_breaks_nothing(kit, size):
    drawn = [
        *(kit.cards.face(card, size) for card in ("hunter-1a", "hunt-1", "score-25")),
        kit.cards.chip("builder-1a", size),
        kit.pieces.tile("G", size),
        kit.pieces.slot(2, 1, size),
        kit.materials.hide(size),
        kit.materials.plate(size, "#102030", 7, "#ffffff"),
        kit.text.shrunk(figures("3{food} each"), Style(3), size[0]),
    ]
    assert all(max(surface.size) <= 40 for surface in drawn)


def test_the_wall_fills_the_window_and_is_drawn_once(kit):
    wall = kit.materials.wall((1366, 768))
    assert wall.size == (1366, 768)
    assert kit.materials.wall((1366, 768)) is wall


def test_icons_take_the_colour_asked_for(kit):
    line = kit.text.line((Icon("star", "#00ff00"),), Style(40))
    assert line.get_at(line.get_rect().center) == pygame.Color("#00ff00")


def test_the_cache_forgets_what_was_used_longest_ago():
    cache, drawn = SurfaceCache(megabytes=2.5), []

    def draw():
        drawn.append(key)
        return pygame.Surface((512, 512), depth=32)

    for key in "abacab":
        cache.get(key, draw)
    assert drawn == list("abcb")


@pytest.mark.parametrize(("driver", "audible"), [("dummy", True), ("no-such-device", False)])
def test_sounds_play_if_there_is_a_device(monkeypatch, driver, audible):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    sounds = Sounds()
    assert [sounds.play(name) for name in ("turn", "take", "event", "victory")] == [audible] * 4
    sounds.muted = True
    assert not sounds.play("turn")
    pygame.mixer.quit()
