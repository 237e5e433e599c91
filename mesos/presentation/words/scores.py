"""Where every point came from: the ledger, the score sheet and the scores by round."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from attrs import frozen

from mesos.presentation.translator import Translator
from mesos.presentation.words.basics import Listing, figure, listed, ordinal, signed
from mesos.presentation.words.events import cause_text
from mesos.presentation.words.game.hints import mistake_lines
from mesos.protocol.updates import GameOver
from mesos.protocol.values import Result
from mesos.rules import Event, Position, Tribe
from mesos.rules.scoring import SheetLine, score_sheet, tribe_score
from mesos.rules.wording import BUILDING_NAMES

if TYPE_CHECKING:
    from mesos.bots.coach import Mistake

History = Sequence[Sequence[Event]]

_SHEET_LABELS = {
    "play": "During play",
    "builders": "Builders",
    "inventors": "Inventors",
    "artists": "Artist pairs",
    "buildings": "Buildings",
}


@frozen
class LedgerLine:
    round: int
    cause: str
    food: int
    prestige: int
    food_after: int
    prestige_after: int


def ledger(history: History, seat: int) -> Iterator[LedgerLine]:
    """Every change of a seat's food and prestige."""
    round_, food, prestige = 1, 0, 0
    for event in chain.from_iterable(history):
        if event.kind == "round":
            round_ = event.number
        elif event.kind == "change" and event.seat == seat:
            food, prestige = food + event.food, prestige + event.prestige
            yield LedgerLine(round_, cause_text(event), event.food, event.prestige, food, prestige)


def ledger_listing(history: History, seat: int, nickname: str) -> Listing:
    def cell(change: int, total: int) -> str:
        return f"{signed(change)} → {figure(total)}" if change else ""

    return Listing(
        f"Ledger of {nickname}",
        ("Round", "Cause", "Food", "Prestige"),
        [
            (
                str(line.round),
                line.cause,
                cell(line.food, line.food_after),
                cell(line.prestige, line.prestige_after),
            )
            for line in ledger(history, seat)
        ],
    )


def scores_by_round(history: History, players: int) -> list[list[int]]:
    """For each finished round, each seat's "if it ended now" score. The tenth is the final one."""
    prestige, tribes = [0] * players, [Tribe.of(())] * players
    rounds = []
    for event in chain.from_iterable(history):
        if event.kind == "scoring" or (event.kind == "round" and event.number > 1):
            rounds.append([p + tribe_score(t) for p, t in zip(prestige, tribes, strict=True)])
        elif event.seat is not None:
            prestige[event.seat] += event.prestige
            if event.kind == "take" and event.card:
                tribes[event.seat] = tribes[event.seat].plus(event.card)
    return rounds


def rounds_listing(history: History, nicknames: Sequence[str]) -> Listing:
    rounds = enumerate(scores_by_round(history, len(nicknames)), 1)
    rows = [(str(number), *map(figure, scores)) for number, scores in rounds]
    return Listing("Score after each round", ("Round", *nicknames), rows)


def sheet_label(line: SheetLine) -> str:
    return _SHEET_LABELS.get(line.cause) or BUILDING_NAMES.get(line.card or "", line.cause)


def _sheets(title: str, nicknames: Sequence[str], sheets: Sequence[Sequence[SheetLine]]) -> Listing:
    cells = [{sheet_label(line): figure(line.prestige) for line in sheet} for sheet in sheets]
    labels = dict.fromkeys(chain.from_iterable(cells))
    rows = [(label, *(column.get(label, "") for column in cells)) for label in labels]
    totals = (figure(sum(line.prestige for line in sheet)) for sheet in sheets)
    return Listing(title, ("", *nicknames), [*rows, ("Total", *totals)])


def sheet_listing(position: Position) -> Listing:
    """The score sheet of a position, with a column for each seat and the totals last."""
    title = "Final score" if position.phase == "over" else "Score if it ended now"
    sheets = [score_sheet(position, seat) for seat in position.seats]
    return _sheets(title, position.nicknames, sheets)


def result_sheet_listing(over: GameOver) -> Listing:
    results = over.standings
    return _sheets("Score sheet", [r.nickname for r in results], [r.sheet for r in results])


def result_headline(over: GameOver) -> str:
    winners = [result for result in over.standings if result.place == 1]
    if not winners:
        return "The match was abandoned, with no result."
    if over.ending == "abandoned":
        return "Unfinished: the standings are as if it ended here."
    names = listed([result.nickname for result in winners])
    verb = "wins" if len(winners) == 1 else "share the win"
    if over.ending == "forfeit":
        return f"{names} {verb} by forfeit."
    level = sum(result.prestige == winners[0].prestige for result in over.standings)
    tie_break = ", on food" if level > len(winners) else ""
    return f"{names} {verb} with {figure(winners[0].prestige)} prestige{tie_break}."


def ranking_text(over: GameOver, result: Result) -> str:
    """Where one result stands in the rankings. Empty if nowhere."""
    return _standing_text(result, f" in {_ranking_name(over)} games")


def _ranking_name(over: GameOver) -> str:
    return f"{len(over.standings)}-player{' practice' if over.practice else ''}"


def _standing_text(result: Result, where: str = "") -> str:
    parts = []
    if result.position is not None and result.out_of is not None:
        parts.append(f"{ordinal(result.position)} of {result.out_of:,}{where}")
    if result.rating is not None:
        change = f" ({signed(round(result.rating_change))})" if result.rating_change else ""
        parts.append(f"rating {result.rating:.0f}{change}")
    return ", ".join(parts)


def standings_listing(over: GameOver) -> Listing:
    ranked = any(result.position is not None for result in over.standings)
    heading = f"{_ranking_name(over)} ranking" if ranked else ""
    return Listing(
        result_headline(over),
        ("Place", "Player", "Prestige", "Food", heading),
        [
            (ordinal(r.place), r.nickname, figure(r.prestige), str(r.food), _standing_text(r))
            for r in sorted(over.standings, key=lambda result: result.place)
        ],
    )


def review_lines(mistakes: Sequence["Mistake"]) -> list[str]:
    """One paragraph for each costly choice."""
    return [" ".join(map(Translator().text, mistake_lines(m))) for m in mistakes] or [
        "The coach finds no costly choice. Well played."
    ]
