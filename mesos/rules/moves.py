"""A move and all that it sets off, as far as the refill. Nothing here needs the deal."""

from mesos.rules.cards import CHARACTERS, ROUNDS, TILES
from mesos.rules.event_cards import in_striking_order, strike
from mesos.rules.events import Event
from mesos.rules.legality import PASS, SKIP, check_move, open_cards, takeable
from mesos.rules.position import Draft, Position
from mesos.rules.scoring import score_tribes


def apply_move(position: Position, move: str) -> tuple[Position, list[Event]]:
    """Make a move for the seat to move, or raise `IllegalMove`.

    After the last move of rounds 1 to 9 the new position is in the phase "refill".
    """
    seat = check_move(position, move)
    draft = Draft(position)
    if position.phase == "place":
        _place(draft, seat, move)
    elif move in (PASS, SKIP):
        draft.events.append(Event("pass" if move == PASS else "skip", seat))
        _end_turn(draft, seat)
    else:
        if move in position.upper:
            draft.position.upper_picks -= 1
        else:
            draft.position.lower_picks -= 1
        take_card(draft, seat, move)
        _pick_or_end_turn(draft, seat)
    return draft.position, draft.events


def take_card(draft: Draft, seat: int, card: str) -> None:
    """Move a card from its row to a tribe, with its price and its effects."""
    position = draft.position
    if card in position.upper:
        position.upper = _without(position.upper, card)
    else:
        position.lower = _without(position.lower, card)
    before = position.tribes[seat]
    after = position.tribes[seat] = before.plus(card)
    draft.events.append(Event("take", seat, card=card))
    character = CHARACTERS.get(card)
    if character is None:
        draft.change(seat, "purchase", -before.price(card), card=card)
        return
    if character.food_icon:
        hunters = after.counts["hunter"]
        draft.change(seat, "hunter", hunters, card=card, number=hunters)
    for building in before.having("food_per_new_set"):
        if after.sets > before.sets:
            draft.change(seat, "building", building.params.food, card=building.id)
    if character.invention in before.inventions:
        for building in before.having("food_per_new_inventor_pair"):
            draft.change(seat, "building", building.params.food, card=building.id)


def reward_slot(draft: Draft, seat: int, slot: int) -> None:
    """Gain or pay for returning to a slot of the turn-order tile, counted from 1."""
    position = draft.position
    setup = position.setup
    if slot == setup.players:
        if position.food[seat] >= setup.last_slot_food_cost:
            draft.change(seat, "last-slot", -setup.last_slot_food_cost)
        else:
            draft.change(seat, "last-slot", 0, -setup.last_slot_prestige_loss_if_unpaid)
    elif food := setup.slot_food[slot - 1]:
        draft.change(seat, "slot", food, number=slot)
        for building in position.tribes[seat].having("turn_order_food"):
            draft.change(seat, "building", building.params.food, card=building.id)


def due_now(position: Position) -> tuple[str, ...]:
    """The cards among which events strike at the end of this round."""
    return position.lower + position.upper if position.round == ROUNDS else position.lower


def _without(row: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = row.index(card)
    return row[:index] + row[index + 1 :]


def _place(draft: Draft, seat: int, move: str) -> None:
    position = draft.position
    slot = position.order.index(seat)
    position.order[slot] = None
    if move == SKIP:
        position.skipped += (seat,)
        draft.events.append(Event("skip", seat))
    else:
        position.track[move] = seat
        draft.events.append(Event("place", seat, tile=move))
    if slot + 1 < len(position.order):
        position.turn = position.order[slot + 1]
    else:
        _next_action(draft)


def _next_action(draft: Draft) -> None:
    position = draft.position
    if not position.track:
        _after_actions(draft)
        return
    tile = TILES[min(position.track)]
    seat = position.turn = position.track[tile.id]
    position.phase = "pick"
    position.upper_picks, position.lower_picks = tile.upper_picks, tile.lower_picks
    draft.change(seat, "tile", tile.food, tile=tile.id)
    _pick_or_end_turn(draft, seat)


def _pick_or_end_turn(draft: Draft, seat: int) -> None:
    position = draft.position
    if picks := position.upper_picks + position.lower_picks:
        if takeable(position, seat, open_cards(position)):
            return
        draft.events.append(Event("forgo", seat, number=picks))
    _end_turn(draft, seat)


def _end_turn(draft: Draft, seat: int) -> None:
    position = draft.position
    position.upper_picks = position.lower_picks = 0
    if position.phase == "extra":
        _end_round(draft)
        return
    del position.track[min(position.track)]
    reward_slot(draft, seat, _return_totem(draft, seat))
    _next_action(draft)


def _return_totem(draft: Draft, seat: int) -> int:
    index = draft.position.order.index(None)
    draft.position.order[index] = seat
    draft.events.append(Event("return", seat, number=index + 1))
    return index + 1


def _after_actions(draft: Draft) -> None:
    position = draft.position
    for seat in position.skipped:
        _return_totem(draft, seat)
    position.skipped = ()
    for seat, tribe in enumerate(position.tribes):
        for building in tribe.having("extra_upper_pick"):
            if takeable(position, seat, position.upper):
                position.phase, position.turn = "extra", seat
                position.upper_picks = building.params.cards
                return
    _end_round(draft)


def _end_round(draft: Draft) -> None:
    position = draft.position
    position.turn = None
    for event in in_striking_order(due_now(position)):
        strike(draft, event)
    if position.round == ROUNDS:
        position.phase = "over"
        score_tribes(draft)
    else:
        position.phase = "refill"
