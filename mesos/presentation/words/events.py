"""The log: what happened, one line at a time."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from mesos.presentation.words.basics import gains, ordinal
from mesos.presentation.words.cards import card_label
from mesos.rules import BUILDINGS, Event
from mesos.rules.events import Kind, grouped
from mesos.rules.wording import ERA_NUMERALS, card_name, counted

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
    text: str
    seat: int | None = None
    deed: Kind | None = None
    """Of a move: the kind of its event. Its text is the nickname, then what was done."""


def cause_text(change: Event) -> str:
    """Why a player's food or prestige changed, as a short phrase."""
    number, name = change.number, card_name(change.card) if change.card else "a card"
    match change.cause:
        case "start":
            return "starting food"
        case "tile":
            return f"tile {change.tile}"
        case "purchase":
            return f"price of {name}"
        case "slot":
            return f"{ordinal(number)} in the turn order"
        case "last-slot":
            return "last in the turn order" + (", with no food" if change.prestige else "")
        case "hunt" | "paintings" | "ritual" | "sustenance":
            return f"{name}, {_count_text(change)}"
        case "building" | "bonus":
            return name
    return _count_text(change)


def _count_text(change: Event) -> str:
    number = change.number
    match change.cause:
        case "hunter" | "hunt":
            return counted(number, "hunter")
        case "paintings":
            return counted(number, "artist")
        case "ritual":
            return f"{'most' if change.prestige > 0 else 'fewest'} stars, {number}"
        case "sustenance":
            return f"{number} food short" if number else "all fed"
        case "artists":
            return f"{counted(number, 'pair')} of artists"
        case "builders" | "inventors" | "buildings":
            return counted(number, change.cause.removesuffix("s"))
    return ""


def change_text(change: Event) -> str:
    """Such as "+2 food (2 hunters)"."""
    return f"{gains(change.food, change.prestige)} ({cause_text(change)})"


def narrate(events: Sequence[Event], nicknames: Sequence[str]) -> list[Entry]:
    """The events of one move, as lines of the log."""
    entries = []
    for lead, changes in grouped(events):
        if lead.kind in ("strike", "scoring"):
            title = card_label(lead.card) if lead.card else "Final scoring"
            entries.append(Entry("heading", title if changes else f"{title}: no effect"))
            for seat, nickname in enumerate(nicknames):
                if own := [_effect(change) for change in changes if change.seat == seat]:
                    entries.append(Entry("change", f"{nickname}: {', '.join(own)}", seat))
        elif lead.seat is None:
            era = f"Era {ERA_NUMERALS.get(lead.number, lead.number)} begins, with new buildings"
            entries.append(Entry("heading", era if lead.kind == "era" else f"Round {lead.number}"))
        else:
            effects = f": {', '.join(map(_effect, changes))}" if changes else ""
            text = f"{nicknames[lead.seat]} {_deed(lead, len(nicknames))}{effects}."
            entries.append(Entry("move", text, lead.seat, lead.kind))
    return entries


def _effect(change: Event) -> str:
    """A change, without repeating what the start of its line has said."""
    amount = gains(change.food, change.prestige)
    if change.cause in ("purchase", "slot", "last-slot"):
        return amount
    return f"{amount} ({_count_text(change) or cause_text(change)})"


def _deed(event: Event, players: int) -> str:
    match event.kind:
        case "place":
            return f"goes to tile {event.tile}"
        case "take" if event.card:
            return f"{'builds' if event.card in BUILDINGS else 'takes'} {card_label(event.card)}"
        case "skip":
            return "is away and loses the turn"
        case "forgo":
            return f"has nothing to take with {counted(event.number, 'pick')}"
        case "return":
            return f"returns {'last' if event.number == players else ordinal(event.number)}"
        case "change" if event.cause == "start":
            return f"starts with {event.food} food"
        case "change":
            return f"gets {change_text(event)}"
    return "passes"
