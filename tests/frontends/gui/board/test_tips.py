"""What the board explains, and what an explanation leaves in sight."""

import pygame
import pytest

from mesos.frontends.gui.board import view
from mesos.rules import BUILDINGS
from tests.frontends.gui.driver import english


@pytest.fixture
def guided(gui):
    """The guided game's first turn, with its lesson on show."""
    gui.display(animation="off")
    gui.do("guided")
    return gui.screen


@pytest.fixture
def described(monkeypatch):
    """Each tile or card whose description has been drawn."""
    moves = []
    monkeypatch.setattr(view, "draw_tip", lambda kit, surface, scene, move, *_: moves.append(move))
    return moves


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_card_stays_described_once_it_is_chosen(gui, guided, described, by_keys):
    gui.press(pygame.K_c, pygame.K_RETURN)
    card = guided.scene.legal[0]
    if by_keys:
        gui.press(pygame.K_TAB, pygame.K_RETURN)
    else:
        gui.click(guided.spots[card])
    described.clear()
    guided.draw(gui.surface)
    assert guided.scene.staged == described == [card]


@pytest.mark.parametrize("size", [(960, 540), (960, 1400)])
def test_no_tip_covers_the_lesson_or_the_players_totals(gui, guided, size):
    gui.resize(size)
    places, own = guided.places, guided.places.seat_parts(guided.seat)
    rival = places.seat_parts(1 - guided.seat)
    kept = [guided.note.words.rect, own.food, own.prestige, own.score]
    before = [gui.pixels(rect) for rect in kept]
    cards = [guided.spots[card] for card in guided.scene.position.lower]
    for target in (*cards, places.slots[0], *(t.sets for t in (places.tribe, *places.rivals))):
        under = gui.pixels(places.under_rows)
        gui.hover(target)
        assert gui.pixels(places.under_rows) != under
        assert [gui.pixels(rect) for rect in kept] == before
    gui.hover(rival.food)
    assert gui.pixels(own.score) == before[-1]


def test_a_staged_buildings_price_is_itemised_though_the_panel_is_full(gui, guided):
    gui.play_until(lambda match: match.position.round == 3)
    gui.press(pygame.K_c, pygame.K_RETURN)
    gui.click(guided.spots[next(move for move in guided.scene.legal if move in BUILDINGS)])
    _outcome, breakdown = guided.scene.summary()
    assert "turn order" in english(breakdown)
    assert english(breakdown) in english(guided.action_panel.words.content)


def test_a_tiles_hint_marks_the_cards_that_it_names(gui, guided):
    cards = {card: guided.spots[card].rect for card in guided.scene.position.upper}
    cards |= {card: guided.spots[card].rect for card in guided.scene.position.lower}
    faces = {card: rect.scale_by(0.6) for card, rect in cards.items()}
    before = {card: gui.pixels(rect) for card, rect in faces.items()}
    gui.press(pygame.K_h)
    marked = {card for card, rect in faces.items() if gui.pixels(rect) != before[card]}
    assert marked == set(guided.view.hint.hoped) != set()
