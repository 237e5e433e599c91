import pickle
from functools import reduce

import pytest
from attrs import evolve

from mesos.client.state.plan import Plan
from mesos.presentation.catalogues import languages
from mesos.presentation.message import Amount
from mesos.presentation.translator import Translator
from mesos.presentation.views.board import Board
from mesos.presentation.words.game.cards import card_label, card_text, glossary, tally, tile_text
from mesos.presentation.words.game.forecasts import forecast_text, to_come_events, to_come_lines
from mesos.presentation.words.game.guide import LEGEND
from mesos.presentation.words.game.illegal import illegal_text
from mesos.presentation.words.game.log import narrate
from mesos.presentation.words.game.previews import (
    card_preview_lines,
    plan_lines,
    tile_preview_lines,
)
from mesos.presentation.words.turns import turn_text
from mesos.resources import ASSETS
from mesos.rules import (
    BUILDINGS,
    CARDS,
    CHARACTERS,
    EVENTS,
    TILES,
    Event,
    IllegalMove,
    Tribe,
    replay,
)
from mesos.rules.foresight import forecasts
from mesos.rules.illegal import Illegal
from mesos.rules.names import card_name
from tests.bots.test_levels import last_pick
from tests.support.games import random_record

english = Translator().text


def read(messages):
    return list(map(english, messages))


@pytest.fixture
def position():
    """Ada has four artists and two food, and a Sustenance is coming."""
    return evolve(
        replay(random_record(2, seed=0))[0].position,
        nicknames=("Ada", "Bo"),
        upper=("sustenance-2", "gatherer-1a", "score-artists"),
        lower=("hunter-1a",),
        food=[2, 0],
        tribes=[Tribe.of(f"artist-1{letter}" for letter in "abcd"), Tribe.of(())],
    )


@pytest.fixture
def round_nine(position):
    """Ada has 14 mouths and 4 food, and no event lies in the rows."""
    mouths = [c.id for c in CHARACTERS.values() if c.type in ("hunter", "builder")][:14]
    return evolve(
        position,
        round=9,
        era=3,
        upper=("gatherer-3a",),
        lower=(),
        discarded=("hunt-3", "paintings-3"),
        food=[4, 0],
        tribes=[Tribe.of(mouths), Tribe.of(["shaman-1a"])],
    )


def test_a_forecast(position):
    [forecast] = forecasts(position)
    text = english(forecast_text(position, forecast, 0))
    assert text == "Sustenance next round: −2 food, −4 prestige (2 go hungry)"


def test_a_cards_preview(position):
    assert read(card_preview_lines(position, 0, "gatherer-1a")) == [
        "Sustenance next round: −2 food with this card, "
        "or −2 food, −4 prestige (2 go hungry) without.",
        "So this card is worth +4 prestige to you, as things stand.",
    ]
    assert read(card_preview_lines(position, 0, "score-artists")) == [
        "Costs you 7 food: 5 more than you have.",
        "Score if it ended now: 20 → 40 (+20).",
        "Sustenance next round: −8 prestige (4 go hungry) with this card, "
        "or −2 food, −4 prestige (2 go hungry) without.",
        "So this card is worth +16 prestige to you, as things stand.",
    ]


def test_the_final_events_are_forecast_and_count_in_a_preview(round_nine):
    assert read(forecast_text(round_nine, f, 0) for f in forecasts(round_nine)) == [
        "Ritual next round: −7 prestige",
        "Sustenance next round: −4 food, −30 prestige (10 go hungry)",
    ]
    last = english(card_preview_lines(round_nine, 0, "gatherer-3a")[-1])
    assert last == "So this card is worth +6 prestige to you, as things stand."


def test_a_player_sees_what_each_undrawn_event_would_do(position):
    outcomes = dict(to_come_events(position, 0))
    assert "sustenance-2" not in outcomes
    assert english(outcomes["paintings-2"]) == "Cave Paintings II: +8 prestige"
    assert "Sustenance III: −2 food, −6 prestige (2 go hungry)" in read(
        to_come_lines(position, 3, seat=0)
    )


def test_a_plan_that_ends_the_round_keeps_its_forecasts(position):
    last_pick = evolve(
        position,
        upper=("hunt-1", "gatherer-1a"),
        lower=("sustenance-1",),
        phase="pick",
        turn=0,
        order=[1, None],
        track={"C": 0},
        upper_picks=1,
    )
    plan = reduce(Plan.plus, ["gatherer-1a"], Plan(0, last_pick, 5))
    assert read(plan_lines(plan)) == [
        "Plan: Gatherer.",
        "After this round's events: food 2 → 0, score 20 → 19.",
        "−1 food (last in the turn order), −1 food, −1 prestige (Sustenance, 1 goes hungry).",
        "Sustenance this round: −1 food, −1 prestige (1 goes hungry).",
        "Hunt next round: nothing.",
    ]
    board = Board(position=last_pick, rows=((), ()), seat=0, version=5, narration=None, plan=plan)
    sustenance = "Sustenance this round: −1 food, −1 prestige (1 goes hungry) with this card"
    assert any(line.startswith(sustenance) for line in read(board.preview("gatherer-1a").lines))


@pytest.mark.parametrize("built, staged", [("slot-food", "artist-1b"), ("artist-1b", "slot-food")])
def test_a_staged_cards_preview_counts_the_trail_camp(position, built, staged):
    start = evolve(
        position,
        upper=(staged, "artist-1c"),
        lower=("sustenance-1",),
        phase="pick",
        turn=0,
        order=[None, None],
        track={"C": 0, "F": 1},
        upper_picks=1,
        tribes=[Tribe.of(["artist-1a", built]), Tribe.of([])],
        food=[Tribe.of([]).price(staged), 0],
    )
    plan = Plan(0, start, 5).plus(staged)
    board = Board(position=start, rows=((), ()), seat=0, version=5, narration=None, plan=plan)
    assert plan.position.food[0] == 2
    assert not any("hungry" in line for line in read(board.preview(staged).lines))


def test_a_tiles_preview(position):
    assert read(tile_preview_lines(position, 0, "E")) == [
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
    assert read(entry.text for entry in narrate(events, ["Ada", "Bo"])) == [
        "Ada takes the Hunter (with food): +2 food (2 hunters).",
        "Ada is now last in the turn order: −1 food.",
        "Hunt I: no effect",
        "Sustenance I",
        "Bo: −1 food, −2 prestige (2 go hungry)",
        "Round 3",
    ]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("players", [2, 5])
def test_the_log_leaves_out_no_change(players, language):
    record, parts = random_record(players, seed=1, skips=0.05), Translator(language).parts
    for step in replay(record)[1:]:
        told = [p.source for e in narrate(step.events, record.players) for p in parts(e.text)]
        amounts = [source.value for source in told if isinstance(source, Amount) and source.signed]
        happened = [n for event in step.events for n in (event.food, event.prestige) if n]
        assert sorted(amounts) == sorted(happened)


@pytest.mark.parametrize("language", languages())
def test_every_card_and_tile_has_words_of_its_own(language):
    text = Translator(language).text
    assert len({text(card_label(card)) for card in BUILDINGS}) == len(BUILDINGS)
    assert len({text(card_text(card)) for card in BUILDINGS | EVENTS}) == len(BUILDINGS | EVENTS)
    assert len({text(tile_text(tile)) for tile in TILES}) == len(TILES)


def test_no_card_words_a_saving_as_a_cost():
    for card in CARDS:
        assert "−" not in english(card_text(card)) + english(card_label(card))


def test_cards_that_read_the_same_are_counted_together():
    shamans = ["shaman-1b", "shaman-1a", "shaman-2a"]
    assert read(tally(shamans)) == ["Shaman (1 star)", "2 × Shaman (2 stars)"]
    assert read(tally(shamans, details=False)) == ["3 × Shaman"]


def test_the_glossary_has_every_card():
    assert {card_name(entry.card) for entry in glossary()} == set(map(card_name, CARDS))


def test_each_icon_of_the_legend_exists():
    assert [icon for icon, _ in LEGEND if not (ASSETS / "art" / f"{icon}.svg").exists()] == []


@pytest.mark.parametrize("kind", Illegal)
def test_a_refused_move_reads_the_same_to_players_and_to_bot_writers(kind):
    details = {"card": "score-25", "player": "Bo", "tile": "C", "players": 2, "move": "x"}
    refusal = IllegalMove(kind, **details, id="score-25", price=9, food=1, command="take")
    refusal = pickle.loads(pickle.dumps(refusal))
    assert english(illegal_text(refusal.reason, refusal.details)) == str(refusal)


@pytest.mark.parametrize(
    ("reason", "details"),
    [("table_full", {}), ("tile_taken", {"tile": "C"}), ("card_is_event", {"card": "dragon"})],
)
def test_a_reason_that_is_not_the_rules_has_no_wording_here(reason, details):
    assert illegal_text(reason, details) is None


def test_a_pick_is_not_asked_for_from_a_row_of_events():
    position = last_pick(upper=("artist-3a",), lower=("hunt-3",), upper_picks=2, lower_picks=1)
    assert Translator().text(turn_text(position, 0)) == "Your turn: take 1 upper card."
