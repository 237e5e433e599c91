import pytest
from attrs import evolve

from mesos.client.state.match_state import MatchState
from mesos.frontends.text.render.board import board_lines
from mesos.frontends.text.render.labels import card_labels
from mesos.frontends.text.render.lines import cells, styled, table, text_of, width_of, wrap
from mesos.presentation.words.scores import sheet_listing
from mesos.protocol.values import Absence
from mesos.rules import replay
from mesos.rules.wording import card_name
from tests.support.games import CONFORMANCE, conformance_record

LONGEST = ("山" * 24, "W" * 24, "🦣" * 24, "é" * 24, "Flint (bot)")
ROOM = 24 - 3  # The log, the status and the prompt have a line each at the least.


def check_fits(match):
    lines = board_lines(match, 80, ROOM)
    assert len(lines) <= ROOM
    assert max(map(width_of, lines)) <= 80
    tiles = next(n for n, line in enumerate(lines) if text_of(line).startswith("Tiles"))
    rows = "\n".join(map(text_of, lines[:tiles]))
    assert "…" not in rows
    labels = card_labels(match)
    for card in match.position.upper + match.position.lower:
        assert f"{labels[card]} {card_name(card)}" in rows
    for seat, tribe in enumerate(match.position.tribes):
        assert text_of(lines[tiles + 4 + seat]).endswith(f" {tribe.sustenance_bill()}")


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_whole_board_fits_80_by_24_at_every_step(players):
    records = [conformance_record(game) for game in CONFORMANCE]
    records = [record for record in records if len(record.players) == players]
    assert records
    for record in records:
        steps = replay(evolve(record, players=LONGEST[:players]))
        match = MatchState.replayed(steps[:1], seat=0)
        match.live, match.away = True, {1: Absence(seat=1)}
        for version, step in enumerate(steps):
            match.advance(step.position, version)
            check_fits(match)


def test_the_fullest_rows_fit():
    record = next(r for r in map(conformance_record, CONFORMANCE) if len(r.players) == 5)
    steps = replay(evolve(record, players=LONGEST))
    match = MatchState.replayed(steps[:1], seat=0)
    last_round = next(step.position for step in steps if step.position.round == 10)
    upper = (
        "score-hunters",
        "score-gatherers",
        "score-inventors",
        "score-builders",
        "score-shamans",
    )
    lower = ("hunt-bonus", "builders-double", "feed-inventors")
    fullest = evolve(last_round, upper=record.deck[-9:] + upper, lower=record.deck[-18:-9] + lower)
    match.advance(fullest, 1)
    check_fits(match)


def test_a_replay_keeps_each_label_for_the_whole_round():
    steps = replay(conformance_record(CONFORMANCE[0]))
    first_round = [step for step in steps if step.position.round == 1]
    last = MatchState.replayed(first_round)
    assert any(tribe.cards for tribe in last.position.tribes)
    assert card_labels(last) == card_labels(MatchState.replayed(steps[:1]))


def test_long_nicknames_give_way_before_the_rows_of_a_score_sheet():
    record = next(r for r in map(conformance_record, CONFORMANCE) if len(r.players) == 5)
    sheet = sheet_listing(replay(evolve(record, players=LONGEST))[-1].position)
    lines = table(sheet, 80)
    assert max(map(width_of, lines)) <= 80
    for line, row in zip(lines[2:], sheet.rows, strict=True):
        assert text_of(line).split() == " ".join(row).split()


@pytest.mark.parametrize("text", ["word " * 30, "山" * 99, "a" * 500, "x " + "山a" * 40 + " y"])
def test_wrapping_loses_nothing_and_overflows_nowhere(text):
    rows = wrap(styled(text), 21)
    assert max(cells(text_of(row)) for row in rows) <= 21
    assert "".join(map(text_of, rows)).replace(" ", "") == text.replace(" ", "")
