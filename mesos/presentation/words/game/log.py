"""The log: what happened, one line at a time."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from mesos.presentation.message import (
    Amount,
    Card,
    Listed,
    Message,
    Ordinal,
    Player,
    msg,
    paragraph,
    plural,
)
from mesos.presentation.words.game.cards import (
    card_label,
    card_name,
    food,
    kind_count,
    move_label,
    stars,
    the_card,
)
from mesos.rules import BUILDINGS, Event
from mesos.rules.events import grouped
from mesos.rules.names import ERA_NUMERALS

EntryKind = Literal[
    "heading",  # A round, an era, an event card or final scoring begins.
    "move",  # What a player did, with its effects.
    "change",  # What the heading above did to one tribe.
    "chat",
    "notice",  # About the table or the link.
    "error",
]


@frozen
class Entry:
    kind: EntryKind
    text: Message
    seat: int | None = None
    event: Event | None = None
    """What it tells of, unless it is chat, a notice or an error."""
    changes: tuple[Event, ...] = ()
    """The changes of food and prestige that it tells of."""
    brief: Message | None = None
    """Of a move or a change: the gist, with no nickname and no causes."""


def gains(food: int, prestige: int) -> Message:
    """Such as "+2 food, −3 prestige"."""
    amounts = [Amount(food, "food", signed=True), Amount(prestige, "prestige", signed=True)]
    if changed := [amount for amount in amounts if amount.value]:
        return msg("{amounts}", amounts=Listed(changed, "comma"))
    return msg("nothing")


def hungry(count: int) -> Message:
    return plural("{count} goes hungry", "{count} go hungry", count)


def heading(event: Event) -> Message:
    """The title of a round, an era, an event card or final scoring."""
    if event.card:
        return card_label(event.card)
    if event.kind == "round":
        return msg("Round {number}", number=event.number)
    if event.kind == "era":
        return msg("Era {era}", era=ERA_NUMERALS.get(event.number, event.number))
    return msg("Final scoring")


def cause_text(change: Event) -> Message:
    """Why a player's food or prestige changed, as a short phrase."""
    card = Card(change.card or "")
    match change.cause:
        case "start":
            return msg("starting food")
        case "tile":
            return msg("tile {tile}", tile=change.tile or "")
        case "purchase":
            return msg("buying {card:the}", card=card)
        case "slot":
            return msg("{place} in the turn order", place=Ordinal(change.number))
        case "last-slot" if change.prestige:
            return msg("last in the turn order, with no food")
        case "last-slot":
            return msg("last in the turn order")
        case "hunter":
            return msg("1 for each hunter")
        case "hunt" | "paintings" | "ritual" | "sustenance":
            return msg("{card}, {count}", card=card, count=_count_text(change))
    return _count_text(change)


def _count_text(change: Event) -> Message:
    """What was counted for a change, or else the card behind it."""
    number = change.number
    match change.cause:
        case "hunter" | "hunt":
            return kind_count("hunter", number)
        case "paintings":
            return kind_count("artist", number)
        case "ritual" if change.prestige > 0:
            return msg("the most, with {stars}", stars=stars(number))
        case "ritual":
            return msg("the fewest, with {stars}", stars=stars(number))
        case "sustenance":
            return hungry(number) if number else msg("all fed")
        case "artists":
            return plural("{count} pair of artists", "{count} pairs of artists", number)
        case "builders":
            return kind_count("builder", number)
        case "inventors":
            return kind_count("inventor", number)
        case "buildings":
            return kind_count("building", number)
    return card_name(change.card) if change.card else msg("a card")


def change_text(change: Event) -> Message:
    """Such as "+2 food (2 hunters)"."""
    return _because(change, cause_text(change))


def _because(change: Event, cause: Message) -> Message:
    return msg("{amount} ({cause})", amount=gains(change.food, change.prestige), cause=cause)


def _total(changes: Sequence[Event]) -> Message:
    return gains(sum(c.food for c in changes), sum(c.prestige for c in changes))


def _effects(changes: Sequence[Event]) -> Listed:
    """Changes, without repeating what the start of their line has said."""
    return Listed(
        [
            gains(change.food, change.prestige)
            if change.cause in ("purchase", "slot", "last-slot")
            else _because(change, _count_text(change))
            for change in changes
        ],
        "comma",
    )


def narrate(events: Sequence[Event], nicknames: Sequence[str]) -> list[Entry]:
    """The events of one move, as lines of the log."""
    entries = []
    for lead, changes in grouped(events):
        if lead.seat is not None:
            player = Player(nicknames[lead.seat], lead.seat)
            entries.append(_move(lead, tuple(changes), player, len(nicknames)))
            continue
        entries.append(Entry("heading", _heading_line(lead, changes), event=lead))
        for seat, nickname in enumerate(nicknames):
            if own := tuple(change for change in changes if change.seat == seat):
                player = Player(nickname, seat)
                text = msg("{player}: {effects}", player=player, effects=_effects(own))
                entries.append(Entry("change", text, seat, lead, own, _total(own)))
    return entries


def _heading_line(event: Event, changes: Sequence[Event]) -> Message:
    if event.kind == "era":
        era = ERA_NUMERALS.get(event.number, event.number)
        return msg("Era {era} begins, with new buildings", era=era)
    if event.kind == "round" or changes:
        return heading(event)
    return msg("{event}: no effect", event=heading(event))


def _move(event: Event, changes: tuple[Event, ...], player: Player, players: int) -> Entry:
    text, brief = _deed(event, player, players)
    if changes:
        effects = _effects(changes)
        text = _deed_with_effects(event, player, players, effects) or paragraph(
            text, msg("{player}: {effects}", player=player, effects=effects)
        )
        subject = card_name(event.card) if event.card else brief
        brief = msg("{subject} ({effects})", subject=subject, effects=_total(changes))
    return Entry("move", text, event.seat, event, changes, brief)


def _deed(event: Event, player: Player, players: int) -> tuple[Message, Message]:
    """What a player did: as a sentence, and in brief."""
    match event.kind:
        case "place" if event.tile:
            goes = msg("{player} goes to tile {tile}.", player=player, tile=event.tile)
            return goes, move_label(event.tile)
        case "take" if event.card:
            card, brief = the_card(event.card), card_label(event.card)
            if event.card in BUILDINGS:
                return msg("{player} builds {card}.", player=player, card=card), brief
            return msg("{player} takes {card}.", player=player, card=card), brief
        case "skip":
            return msg("{player} is away and loses the turn.", player=player), msg("turn skipped")
        case "forgo":
            nothing = plural(
                "{player} has nothing to take with {count} pick.",
                "{player} has nothing to take with {count} picks.",
                event.number,
                player=player,
            )
            return nothing, msg("nothing to take")
        case "return" if event.number == players:
            return msg("{player} is now last in the turn order.", player=player), msg(
                "last in order"
            )
        case "return":
            place = Ordinal(event.number)
            returns = msg("{player} is now {place} in the turn order.", player=player, place=place)
            return returns, msg("{place} in order", place=place)
        case "change" if event.cause == "start":
            starts = msg("{player} starts with {food}.", player=player, food=food(event.food))
            return starts, gains(event.food, 0)
        case "change":
            gets = msg("{player} gets {change}.", player=player, change=change_text(event))
            return gets, change_text(event)
    return msg("{player} passes.", player=player), msg("passes")


def _deed_with_effects(
    event: Event, player: Player, players: int, effects: Listed
) -> Message | None:
    """One sentence, for the deeds that often change food or prestige."""
    match event.kind:
        case "take" if event.card and event.card in BUILDINGS:
            return msg(
                "{player} builds {card}: {effects}.",
                player=player,
                card=the_card(event.card),
                effects=effects,
            )
        case "take" if event.card:
            return msg(
                "{player} takes {card}: {effects}.",
                player=player,
                card=the_card(event.card),
                effects=effects,
            )
        case "return" if event.number == players:
            return msg(
                "{player} is now last in the turn order: {effects}.", player=player, effects=effects
            )
        case "return":
            return msg(
                "{player} is now {place} in the turn order: {effects}.",
                player=player,
                place=Ordinal(event.number),
                effects=effects,
            )
    return None
