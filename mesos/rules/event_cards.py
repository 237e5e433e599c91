"""The four event cards, and the order in which they strike."""

from collections.abc import Callable, Iterable

from mesos.rules.cards import EVENT_TYPES, EVENTS, EventCard, EventType
from mesos.rules.events import Event
from mesos.rules.position import Draft


def in_striking_order(cards: Iterable[str]) -> list[EventCard]:
    """The events among some cards: Sustenance last, and otherwise the older era first."""
    return sorted(
        (EVENTS[card] for card in cards if card in EVENTS),
        key=lambda event: (event.type == "sustenance", event.era, EVENT_TYPES.index(event.type)),
    )


def strike(draft: Draft, event: EventCard) -> None:
    draft.events.append(Event("strike", card=event.id))
    _STRIKES[event.type](draft, event)


def _hunt(draft: Draft, event: EventCard) -> None:
    for seat, tribe in enumerate(draft.position.tribes):
        hunters = tribe.counts["hunter"]
        food, prestige = hunters * event.food_per_hunter, hunters * event.prestige_per_hunter
        draft.change(seat, "hunt", food, prestige, event.id, number=hunters)
        for building in tribe.having("hunt_bonus"):
            food = hunters * building.params.food_per_hunter
            prestige = hunters * building.params.prestige_per_hunter
            draft.change(seat, "building", food, prestige, building.id)


def _paintings(draft: Draft, event: EventCard) -> None:
    for seat, tribe in enumerate(draft.position.tribes):
        artists = tribe.counts["artist"]
        enough = artists >= event.min_artists
        prestige = artists * event.prestige_per_artist if enough else -event.prestige_loss
        draft.change(seat, "paintings", 0, prestige, event.id, number=artists)
        for building in tribe.having("paintings_food"):
            food = artists * building.params.food_per_artist
            draft.change(seat, "building", food, card=building.id)


def _ritual(draft: Draft, event: EventCard) -> None:
    stars = [tribe.stars for tribe in draft.position.tribes]
    most, fewest = max(stars), min(stars)
    for seat, tribe in enumerate(draft.position.tribes):
        # When all are level, everyone both wins and loses.
        if stars[seat] == most:
            draft.change(seat, "ritual", 0, event.prestige_gain, event.id, number=most)
            if stars.count(most) == 1:
                for building in tribe.having("ritual_double_gain"):
                    extra = event.prestige_gain * (building.params.factor - 1)
                    draft.change(seat, "building", 0, extra, building.id)
        if stars[seat] == fewest and not tribe.having("ritual_no_loss"):
            draft.change(seat, "ritual", 0, -event.prestige_loss, event.id, number=fewest)


def _sustenance(draft: Draft, event: EventCard) -> None:
    for seat, tribe in enumerate(draft.position.tribes):
        bill = tribe.sustenance_bill(event.food_per_character)
        paid = min(bill, draft.position.food[seat])
        unpaid = bill - paid
        loss = unpaid * event.prestige_loss_per_unfed
        draft.change(seat, "sustenance", -paid, -loss, event.id, number=unpaid)


_STRIKES: dict[EventType, Callable[[Draft, EventCard], None]] = {
    "hunt": _hunt,
    "paintings": _paintings,
    "ritual": _ritual,
    "sustenance": _sustenance,
}
