"""Where every point came from, and how a match ended: the ledger, score sheet and standings."""

from collections.abc import Sequence
from itertools import chain
from typing import get_args

from mesos.presentation.chart import Chart, Series
from mesos.presentation.history import History, ledger, prestige_by_cause, scores_by_round
from mesos.presentation.listing import Listing
from mesos.presentation.message import (
    Amount,
    Argument,
    Card,
    Listed,
    Message,
    Ordinal,
    Player,
    Signed,
    msg,
    plural,
)
from mesos.presentation.words.game.log import cause_text
from mesos.protocol.updates import GameOver
from mesos.protocol.values import Result
from mesos.rules import CARDS, Position
from mesos.rules.cards import EVENT_TYPES, ROUNDS
from mesos.rules.events import Cause
from mesos.rules.scoring import SheetLine, score_sheet


def ledger_listing(history: History, seat: int, nickname: str) -> Listing:
    def cell(change: int, total: int) -> Argument:
        return msg("{change} → {total}", change=Signed(change), total=total) if change else ""

    return Listing(
        msg("Ledger of {player}", player=Player(nickname, seat)),
        (msg("Round"), msg("Cause"), msg("Food"), msg("Prestige")),
        [
            (
                line.round,
                cause_text(line.change),
                cell(line.change.food, line.food_after),
                cell(line.change.prestige, line.prestige_after),
            )
            for line in ledger(history, seat)
        ],
    )


def rounds_listing(history: History, nicknames: Sequence[str]) -> Listing:
    rounds = enumerate(scores_by_round(history, len(nicknames)), 1)
    return Listing(
        msg("Score after each round"),
        (msg("Round"), *_players(nicknames)),
        [(number, *scores) for number, scores in rounds],
    )


def scores_chart(history: History, nicknames: Sequence[str]) -> Chart:
    """It has room for all the rounds, however many have been played."""
    listing, rounds = rounds_listing(history, nicknames), range(1, ROUNDS + 1)
    played = scores_by_round(history, len(nicknames))
    return Chart(
        title=listing.title,
        kind="line",
        labels=("", *rounds),
        names=(msg("At the start"), *(msg("After round {number}", number=n) for n in rounds)),
        series=tuple(
            Series(player, (0, *(scores[seat] for scores in played)), seat)
            for seat, player in enumerate(_players(nicknames))
        ),
        listing=listing,
    )


def sheet_label(line: SheetLine) -> Argument:
    if line.card and line.card in CARDS:
        return Card(line.card)
    return {
        "play": msg("During play"),
        "hunt": msg("Hunts"),
        "paintings": msg("Cave Paintings"),
        "ritual": msg("Rituals"),
        "sustenance": msg("Hunger"),
        "last-slot": msg("Last in turn order"),
        "building": msg("Buildings' effects"),
        "builders": msg("Builders"),
        "inventors": msg("Inventors"),
        "artists": msg("Artist pairs"),
        "buildings": msg("Buildings' value"),
    }.get(line.cause, msg("Other"))


def sheet_listing(position: Position, history: History = ()) -> Listing:
    """The score sheet of a position, with a column for each seat and the totals last."""
    title = msg("Final score") if position.phase == "over" else msg("Score if it ended now")
    sheets = [score_sheet(position, seat) for seat in position.seats]
    return _sheets(title, position.nicknames, _split(sheets, history))


def result_sheet_listing(over: GameOver, history: History = ()) -> Listing:
    """The winner's column is first."""
    results = over.standings
    by_seat = _sheets(
        msg("Score sheet"),
        [r.nickname for r in results],
        _split([r.sheet for r in results], history),
    )
    seats = sorted(range(len(results)), key=lambda seat: results[seat].place)
    return by_seat.with_columns([0, *(1 + seat for seat in seats)])


def _split(
    sheets: Sequence[Sequence[SheetLine]], history: History
) -> Sequence[Sequence[SheetLine]]:
    """With a line for each cause in place of "During play", if the history accounts for it."""
    causes = [prestige_by_cause(history, seat) for seat in range(len(sheets))]
    played = [sum(line.prestige for line in sheet if line.cause == "play") for sheet in sheets]
    if not history or played != [sum(own.values()) for own in causes]:
        return sheets
    seen = [cause for cause in get_args(Cause) if any(cause in own for own in causes)]
    seen.sort(key=lambda cause: cause not in EVENT_TYPES)
    return [
        [
            *(SheetLine(cause, own.get(cause, 0)) for cause in seen),
            *(line for line in sheet if line.cause != "play"),
        ]
        for sheet, own in zip(sheets, causes, strict=True)
    ]


def _sheets(
    title: Message, nicknames: Sequence[str], sheets: Sequence[Sequence[SheetLine]]
) -> Listing:
    columns = [{sheet_label(line): line.prestige for line in sheet} for sheet in sheets]
    rows: list[tuple[Argument, ...]] = [
        (label, *(column.get(label, "") for column in columns))
        for label in dict.fromkeys(chain.from_iterable(columns))
    ]
    rows.append((msg("Total"), *(sum(line.prestige for line in sheet) for sheet in sheets)))
    return Listing(title, ("", *_players(nicknames)), rows, total=True)


def _players(nicknames: Sequence[str]) -> list[Player]:
    return [Player(nickname, seat) for seat, nickname in enumerate(nicknames)]


def result_headline(over: GameOver, own_seat: int | None = None) -> Message:
    winners = {seat: result for seat, result in enumerate(over.standings) if result.place == 1}
    if not winners:
        return msg("The match was abandoned, with no result.")
    if over.ending == "abandoned":
        return msg("Unfinished: the standings are as if it ended here.")
    players = Listed(Player(result.nickname, seat) for seat, result in winners.items())
    if over.ending == "forfeit":
        return plural(
            "{players} wins by forfeit.",
            "{players} share the win by forfeit.",
            len(winners),
            players=players,
        )
    best = max(result.prestige for result in winners.values())
    score = Amount(best, "prestige")
    if sum(result.prestige == best for result in over.standings) > len(winners):
        return plural(
            "{players} wins with {score}, on food.",
            "{players} share the win with {score}, on food.",
            len(winners),
            players=players,
            score=score,
        )
    if list(winners) == [own_seat]:
        return msg("You win, with {score}!", score=score)
    return plural(
        "{players} wins with {score}.",
        "{players} share the win with {score}.",
        len(winners),
        players=players,
        score=score,
    )


def ranking_lines(over: GameOver, result: Result, brief: bool = False) -> list[Message]:
    """Where one result stands among the best scores, and the player's new rating.

    `brief` is for a column whose heading names the list.
    """
    lines = []
    # Being first of one says nothing, and reads like a second place in the match itself.
    if result.position is not None and result.out_of is not None and result.out_of > 1:
        place, total, players = Ordinal(result.position), result.out_of, len(over.standings)
        if brief:
            lines.append(msg("{place} of {total}", place=place, total=total))
        elif over.practice:
            lines.append(
                msg(
                    "Score list: {place} of {total} ({players} players, practice)",
                    place=place,
                    total=total,
                    players=players,
                )
            )
        else:
            lines.append(
                msg(
                    "Score list: {place} of {total} ({players} players)",
                    place=place,
                    total=total,
                    players=players,
                )
            )
    if result.rating is not None:
        rating, change = f"{result.rating:.0f}", Signed(round(result.rating_change or 0))
        lines.append(
            msg("rating {rating} ({change})", rating=rating, change=change)
            if change.value
            else msg("rating {rating}", rating=rating)
        )
    return lines


def standings_listing(over: GameOver, own_seat: int | None = None) -> Listing:
    rankings = [ranking_lines(over, result, brief=True) for result in over.standings]
    ranked = sorted(enumerate(over.standings), key=lambda item: item[1].place)
    return Listing(
        result_headline(over, own_seat),
        (
            msg("Place"),
            msg("Player"),
            msg("Prestige"),
            msg("Food"),
            msg("Score list") if any(rankings) else "",
        ),
        [
            (
                Ordinal(result.place),
                Player(result.nickname, seat),
                result.prestige,
                result.food,
                Listed(rankings[seat], "comma") if rankings[seat] else "",
            )
            for seat, result in ranked
        ],
    )
