"""The scene, and the pictograms that go with it."""

from mesos.client.state.plan import Plan
from mesos.presentation.board.beats import Snapshot, beats_of
from mesos.presentation.board.pictograms import (
    chip_pictogram,
    group_pictogram,
    pictogram,
    slot_pictogram,
    tile_pictogram,
)
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Icon
from mesos.presentation.translator import Translator
from mesos.resources import ASSETS
from mesos.rules import CARDS, CHARACTERS, TILES, legal_moves, replay
from tests.support.games import random_record

STEPS = replay(random_record(3, seed=1))


def scene_at(number, staged=None):
    position = STEPS[number].position
    plan = staged and Plan(position.turn, position, number).plus(staged)
    return Scene(
        snapshot=Snapshot.dealt(position),
        seat=position.turn,
        shown=position.turn,
        plan=plan,
        legal=tuple(plan.legal if plan else legal_moves(position)),
    )


def spelled(message):
    parts = Translator().parts(message)
    return "".join(f"[{p.source.name}]" if isinstance(p.source, Icon) else p.text for p in parts)


def test_a_card_joins_the_tribe_when_staged_or_once_it_has_arrived():
    number, step = next((n, s) for n, s in enumerate(STEPS) if s.move in CHARACTERS)
    before = scene_at(number - 1)
    assert scene_at(number - 1, step.move).tribe(before.seat).cards == (step.move,)
    beat = next(beats_of(before.snapshot, step.position, step.events))
    assert (
        Scene(snapshot=beat.after, seat=None, shown=before.seat, beat=beat).tribe(before.seat).cards
        == ()
    )


def test_every_icon_of_a_pictogram_has_its_picture():
    lines = [line for card in CARDS.values() for line in (*pictogram(card), chip_pictogram(card))]
    lines += [*map(tile_pictogram, TILES), *(slot_pictogram(5, index) for index in range(5))]
    sources = [part.source for line in lines for part in Translator().parts(line)]
    names = {source.name for source in sources if isinstance(source, Icon)}
    assert len(names) > 20
    assert names <= {path.name.removesuffix(".svg") for path in (ASSETS / "art").iterdir()}


def test_a_gatherer_shows_no_cost_and_artists_show_what_they_come_to():
    gatherer = next(card for card in CHARACTERS.values() if card.type == "gatherer")
    assert spelled(pictogram(gatherer)[0]) == "feeds 3[character]"
    assert spelled(group_pictogram(STEPS[0].position.tribes[0], "artist", 5)) == "= 20[prestige]"


def test_a_card_is_priced_as_it_would_be_taken_in_place_of_one_of_its_own_row():
    builder, cheaper = "builder-1a", "builder-1b"
    start = next(s.position for s in STEPS if s.position.upper_picks).copy()
    start.upper, start.lower = ("hunter-1a", "set-food"), (builder, cheaper, "score-25")
    start.upper_picks = start.lower_picks = 1
    half = Plan(start.turn, start, 0).plus(builder)
    whole = half.plus("hunter-1a")

    def held(plan, card):
        scene = Scene(snapshot=Snapshot.dealt(start), seat=start.turn, shown=0, plan=plan)
        return scene.before_taking(card).tribes[start.turn].cards

    assert held(half, "set-food") == held(whole, "set-food") == (builder,)
    assert held(half, "score-25") == held(whole, "score-25") == ()
    assert (held(whole, builder), held(whole, "hunter-1a")) == ((), (builder,))


def test_events_say_in_words_who_gains_and_who_loses():
    def lines(card):
        return [spelled(line) for line in pictogram(CARDS[card])]

    assert lines("paintings-1") == ["+1[prestige] per [artist]", "none: −2[prestige]"]
    assert lines("paintings-3") == ["+3[prestige] per [artist]", "under 3: −2[prestige]"]
    assert lines("ritual-2") == ["most[star] +10[prestige]", "least[star] −5[prestige]"]
    assert lines("sustenance-2") == ["−1[food] per [character]", "−2[prestige] if unfed"]
