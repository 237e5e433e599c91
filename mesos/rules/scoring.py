"""Final scoring, and the places that follow from it."""

from collections.abc import Sequence

from attrs import frozen

from mesos.rules.cards import PRESTIGE_PER_ARTIST_PAIR, Building
from mesos.rules.events import Cause, Event
from mesos.rules.position import Draft, Position
from mesos.rules.tribe import Tribe

_Item = tuple[Cause, int, str | None, int]


def _bonus(tribe: Tribe, building: Building) -> int:
    match building.effect:
        case "end_double_builders":
            return tribe.builder_prestige * (building.params.factor - 1)
        case "end_per_set":
            return tribe.sets * building.params.prestige
        case "end_per_character":
            return tribe.counted_by(building) * building.params.prestige
        case "end_flat":
            return building.params.prestige
    return 0


def _items(tribe: Tribe) -> list[_Item]:
    """Cause, prestige, card and number of each line. Tuples, since searches call this often."""
    counts, buildings = tribe.counts, tribe.buildings
    pairs = counts["artist"] // 2
    items: list[_Item] = [
        ("builders", tribe.builder_prestige, None, counts["builder"]),
        ("inventors", counts["inventor"] * len(tribe.inventions), None, counts["inventor"]),
        ("artists", pairs * PRESTIGE_PER_ARTIST_PAIR, None, pairs),
        ("buildings", sum([building.prestige for building in buildings]), None, len(buildings)),
    ]
    items += [("bonus", _bonus(tribe, building), building.id, 0) for building in buildings]
    return items


def tribe_score(tribe: Tribe) -> int:
    """What final scoring adds for a tribe."""
    return sum([item[1] for item in _items(tribe)])


def score_tribes(draft: Draft) -> None:
    draft.events.append(Event("scoring"))
    for seat, tribe in enumerate(draft.position.tribes):
        for cause, prestige, card, number in _items(tribe):
            draft.change(seat, cause, 0, prestige, card, number=number)


def score(position: Position, seat: int) -> int:
    """The final score, or what it would be if the game ended now, with no further event."""
    still_to_add = 0 if position.phase == "over" else tribe_score(position.tribes[seat])
    return position.prestige[seat] + still_to_add


@frozen
class SheetLine:
    """One line of a score sheet. The cause "play" is all that was won and lost before the end."""

    cause: str
    prestige: int
    card: str | None = None
    number: int = 0


def score_sheet(position: Position, seat: int) -> list[SheetLine]:
    """The lines that add up to `score`. Every sheet has the same first five, then its bonuses."""
    tribe = position.tribes[seat]
    lines = [SheetLine(*item) for item in _items(tribe) if item[1] or item[0] != "bonus"]
    return [SheetLine("play", score(position, seat) - tribe_score(tribe)), *lines]


@frozen
class Standing:
    nickname: str
    prestige: int
    food: int
    place: int


def standings(
    position: Position, resigned: Sequence[int] = (), forfeit_winner: int | None = None
) -> list[Standing]:
    """In seat order. A forfeit's winner is first; those who resigned last, the earliest lowest."""

    def merit(seat: int) -> tuple[int, int, int]:
        if seat in resigned:
            return -1, resigned.index(seat), 0
        return int(seat == forfeit_winner), score(position, seat), position.food[seat]

    merits = [merit(seat) for seat in position.seats]
    return [
        Standing(
            nickname=position.nicknames[seat],
            prestige=score(position, seat),
            food=position.food[seat],
            place=1 + sum(other > merits[seat] for other in merits),
        )
        for seat in position.seats
    ]
