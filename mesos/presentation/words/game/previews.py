"""What a card, a tile or a staged plan would do for a player."""

from itertools import takewhile

from mesos.client.state.plan import Plan
from mesos.presentation.message import Amount, Listed, Message, Ordinal, Player, Signed, msg
from mesos.presentation.words.game.cards import food, move_label, tally
from mesos.presentation.words.game.forecasts import (
    forecast_lines,
    forecast_text,
    forecast_title,
    outcome_text,
)
from mesos.presentation.words.game.log import change_text
from mesos.rules import BUILDINGS, EVENTS, TILES, Position, score
from mesos.rules.foresight import (
    CardPreview,
    forecast_of,
    forecasts_after,
    preview_card,
    preview_tile,
)


def card_preview_lines(position: Position, seat: int | None, card: str) -> list[Message]:
    """What a card in a row means for a seat. For any event, its forecast; a spectator gets that."""
    if card in EVENTS:
        forecast = forecast_of(position, card)
        return forecast_lines(position, forecast) if forecast else []
    if seat is None or position.phase == "over" or card not in position.upper + position.lower:
        return []
    preview = preview_card(position, seat, card)
    lines = _food_lines(preview, position.food[seat])
    if preview.score_gain:
        now = score(position, seat)
        lines.append(
            msg(
                "Score if it ended now: {before} → {after} ({change}).",
                before=now,
                after=now + preview.score_gain,
                change=Signed(preview.score_gain),
            )
        )
    elif not preview.forecasts:
        lines.append(msg("Score if it ended now: no change."))
    lines += [
        msg(
            "{event}: {after} with this card, or {before} without.",
            event=forecast_title(position, old),
            after=outcome_text(new.outcomes[seat]),
            before=outcome_text(old.outcomes[seat]),
        )
        for old, new in preview.forecasts
    ]
    if preview.event_gain:
        worth = Amount(preview.score_gain + preview.event_gain, "prestige", signed=True)
        lines.append(msg("So this card is worth {worth} to you, as things stand.", worth=worth))
    return lines


def _food_lines(preview: CardPreview, owned: int) -> list[Message]:
    price = food(preview.price)
    if preview.missing:
        missing = preview.missing
        return [
            msg("Costs you {price}: {missing} more than you have.", price=price, missing=missing)
        ]
    lines = [msg("Costs you {price}.", price=price)] if preview.card in BUILDINGS else []
    lines += [
        msg("At once: {change}.", change=change_text(change))
        for change in preview.changes
        if change.cause != "purchase"
    ]
    if preview.changes:
        lines.append(msg("Food: {before} → {after}.", before=owned, after=preview.food))
    return lines


def tile_preview_lines(position: Position, seat: int | None, tile: str) -> list[Message]:
    """What a seat could take from a tile, and where it would come in the turn order."""
    if (owner := position.track.get(tile, seat)) != seat and owner is not None:
        return [msg("Taken by {player}.", player=Player(position.nicknames[owner], owner))]
    free_to_go = position.phase == "place" and seat in position.order
    if seat is None or not (free_to_go or tile in position.track):
        return []
    preview, lines = preview_tile(position, seat, tile), []
    if upper := tally(preview.upper, details=False):
        lines.append(msg("From the upper row: {cards}.", cards=Listed(upper, "comma")))
    if lower := tally(preview.lower, details=False):
        lines.append(msg("From the lower row: {cards}.", cards=Listed(lower, "comma")))
    if not lines and not TILES[tile].food:
        lines.append(msg("There is nothing that you could take."))
    slots = [
        msg("{place} ({outcome})", place=Ordinal(slot), outcome=outcome_text(result))
        if result.food or result.prestige
        else Ordinal(slot)
        for slot, result in preview.slots.items()
    ]
    return [*lines, msg("In the next turn order: {places}.", places=Listed(slots, "or"))]


def plan_lines(plan: Plan, with_forecasts: bool = True) -> list[Message]:
    """The staged moves, and where they would leave the player."""
    before, after, seat = plan.start, plan.position, plan.seat
    lines = [msg("Plan: {moves}.", moves=Listed(map(move_label, plan.moves)))]
    if before.phase == "place":
        return lines + tile_preview_lines(before, seat, plan.moves[0])
    lines.append(plan_outcome(plan))
    own = takewhile(lambda event: event.kind != "scoring", plan.events)
    if changes := [change_text(e) for e in own if e.kind == "change" and e.seat == seat]:
        lines.append(msg("{changes}.", changes=Listed(changes, "comma")))
    for forecast in forecasts_after(after, plan.events) if with_forecasts else ():
        lines.append(msg("{forecast}.", forecast=forecast_text(before, forecast, seat)))
    return lines


def plan_outcome(plan: Plan) -> Message:
    def figure(before: int, after: int) -> Message | int:
        return after if after == before else msg("{before} → {after}", before=before, after=after)

    start, end, seat = plan.start, plan.position, plan.seat
    foods = figure(start.food[seat], end.food[seat])
    scores = figure(score(start, seat), score(end, seat))
    if any(event.kind in ("strike", "scoring") for event in plan.events):
        return msg(
            "After this round's events: food {food}, score {score}.", food=foods, score=scores
        )
    if any(event.kind == "return" for event in plan.events) and start.food[seat] != end.food[seat]:
        return msg("With the turn order: food {food}, score {score}.", food=foods, score=scores)
    return msg("Food {food}, score {score}.", food=foods, score=scores)
