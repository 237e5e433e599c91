import re

import pytest
from attrs import evolve

from mesos.presentation.words.basics import countdown, ordinal
from mesos.presentation.words.cards import glossary
from mesos.presentation.words.events import narrate
from mesos.presentation.words.foresight import card_preview_lines, forecast_text, tile_preview_lines
from mesos.rules import CARDS, Event, Tribe, replay
from mesos.rules.foresight import forecasts
from mesos.rules.wording import card_name
from tests.support.games import random_record


@pytest.fixture
def position():
    """Ada has four artists and two food, and a Sustenance is coming."""
    return evolve(
        replay(random_record(2, seed=0))[0].position,
        upper=("sustenance-2", "gatherer-1a", "score-artists"),
        lower=("hunter-1a",),
        food=[2, 0],
        tribes=[Tribe.of(f"artist-1{letter}" for letter in "abcd"), Tribe.of(())],
    )


def test_a_forecast(position):
    [forecast] = forecasts(position)
    assert forecast_text(position, forecast, 0) == (
        "Sustenance next round: 2 food short, −4 prestige"
    )


def test_a_cards_preview(position):
    assert card_preview_lines(position, 0, "gatherer-1a")[-1] == (
        "Sustenance next round: 2 food short, −4 prestige → −2 food."
    )
    assert card_preview_lines(position, 0, "score-artists")[:2] == [
        "Costs you 7 food: 5 more than you have.",
        "Score if it ended now: 20 → 40 (+20).",
    ]


def test_a_tiles_preview(position):
    assert tile_preview_lines(position, 0, "E") == [
        "From the upper row: Gatherer.",
        "From the lower row: Hunter.",
        "In the next turn order: 1st (+1 food) or 2nd (−1 food).",
    ]


def test_the_log_gives_each_change_its_cause():
    events = [
        Event("take", 0, card="hunter-1a"),
        Event("change", 0, "hunter", 2, card="hunter-1a", number=2),
        Event("return", 0, number=2),
        Event("change", 0, "last-slot", -1),
        Event("strike", card="hunt-1"),
        Event("strike", card="sustenance-1"),
        Event("change", 1, "sustenance", -1, -2, "sustenance-1", number=2),
        Event("round", number=3),
    ]
    assert [entry.text for entry in narrate(events, ["Ada", "Bo"])] == [
        "Ada takes Hunter (food): +2 food (2 hunters).",
        "Ada returns last: −1 food.",
        "Hunt I: no effect",
        "Sustenance I",
        "Bo: −1 food, −2 prestige (2 food short)",
        "Round 3",
    ]


@pytest.mark.parametrize("players", [2, 5])
def test_the_log_leaves_out_no_change(players):
    record = random_record(players, seed=1, skips=0.05)
    for step in replay(record)[1:]:
        told = " ".join(entry.text for entry in narrate(step.events, record.players))
        amounts = sum(bool(event.food) + bool(event.prestige) for event in step.events)
        assert len(re.findall(r"[+−]\d+ (food|prestige)", told)) == amounts


def test_the_glossary_has_every_card():
    assert {card_name(entry.card) for entry in glossary()} == set(map(card_name, CARDS))


def test_ordinals_and_countdowns():
    assert [ordinal(n) for n in (1, 2, 3, 11, 112, 1021)] == [
        "1st",
        "2nd",
        "3rd",
        "11th",
        "112th",
        "1,021st",
    ]
    assert [countdown(s) for s in (-1, 0.2, 119.5)] == ["0:00", "0:01", "2:00"]
