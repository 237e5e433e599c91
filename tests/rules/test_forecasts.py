"""Events are forecast as soon as their round is known, drawn or not."""

from itertools import pairwise

import pytest

from mesos.rules import EVENTS, apply_move, replay
from mesos.rules.deal import seen_cards
from mesos.rules.foresight import Outcome, forecast_of, forecasts, forecasts_after, preview_card
from tests.rules.positions import position
from tests.support.games import random_record

FOURTEEN_MOUTHS = " ".join(
    f"{kind}-{era}{letter}"
    for kind, eras, letters in [("inventor", "12", "abcd"), ("artist", "12", "abc")]
    for era in eras
    for letter in letters
)
STRUCK_BY_ROUND_9 = tuple(card for card in EVENTS if not EVENTS[card].final)


def round_nine(**fields):
    fields = {"discarded": STRUCK_BY_ROUND_9} | fields
    return position(FOURTEEN_MOUTHS, "shaman-1a", food=4, round=9, era=3, **fields)


def test_the_final_ritual_and_sustenance_are_forecast_before_they_are_drawn():
    assert [(f.card, f.round, f.drawn, f.outcomes[0]) for f in forecasts(round_nine())] == [
        ("ritual-3", 10, False, Outcome(0, -7)),
        ("sustenance-3", 10, False, Outcome(-4, -30, short=10)),
    ]


def test_a_gatherers_preview_counts_the_final_sustenance():
    preview = preview_card(round_nine(upper="gatherer-3a"), 0, "gatherer-3a")
    [(before, after)] = preview.forecasts
    assert (before.outcomes[0].short, after.outcomes[0].short) == (10, 8)
    assert (preview.score_gain, preview.event_gain) == (0, 6)


def test_in_round_nine_an_undrawn_hunt_feeds_the_final_sustenance():
    gone = tuple(card for card in STRUCK_BY_ROUND_9 if card != "hunt-3")
    now = position("hunter-1c hunter-1d", "", round=9, era=3, discarded=gone)
    assert [f.card for f in forecasts(now)] == ["hunt-3", "ritual-3", "sustenance-3"]
    assert forecasts(now)[-1].outcomes[0] == Outcome(-2, 0)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_event_strikes_in_the_round_that_was_forecast(players):
    steps = replay(random_record(players, seed=players))
    rounds = {
        event.card: before.position.round
        for before, after in pairwise(steps)
        for event in after.events
        if event.kind == "strike"
    }
    for step in steps[:-1]:
        now, coming = step.position, forecasts(step.position)
        assert all(forecast.round == rounds[forecast.card] for forecast in coming)
        assert all(forecast.drawn == (forecast.card in seen_cards(now)) for forecast in coming)
        assert ("sustenance-3" in [forecast.card for forecast in coming]) == (now.era == 3)
        yet_to_strike = {card for card in EVENTS if rounds[card] >= now.round}
        assert {card for card in EVENTS if forecast_of(now, card)} == yet_to_strike


def test_an_undrawn_event_is_forecast_on_the_tribes_as_they_stand():
    forecast = forecast_of(position("hunter-1c hunter-1d", ""), "hunt-2")
    assert (forecast.round, forecast.drawn) == (None, False)
    assert forecast.outcomes == (Outcome(2, 4), Outcome(0, 0))


def test_picks_that_end_the_round_keep_its_events_in_the_forecasts():
    now = position("", "", upper="hunter-1c ritual-1", lower="hunt-1", tile="C", food=1)
    now.track, now.order = {"C": 0}, [1, None]
    after, events = apply_move(now, "hunter-1c")
    assert after.phase == "refill"
    assert [(f.card, f.round, f.outcomes[0]) for f in forecasts_after(after, events)] == [
        ("hunt-1", 2, Outcome(1, 1)),
        ("ritual-1", 3, Outcome(0, 2)),
    ]
