"""Forecasts, previews, plans and what is to come, in words."""

from mesos.client.state.plan import Plan
from mesos.presentation.words.basics import figure, gains, listed, ordinal, signed
from mesos.presentation.words.cards import card_label, move_label, tally
from mesos.presentation.words.events import change_text
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, TILES, Position, score
from mesos.rules.cards import CHARACTER_TYPES
from mesos.rules.foresight import (
    Forecast,
    Outcome,
    forecasts,
    outcome,
    preview_card,
    preview_tile,
    still_to_come,
)
from mesos.rules.wording import ERA_NUMERALS, card_name, counted


def outcome_text(result: Outcome) -> str:
    """Such as "2 food short, −4 prestige"."""
    if result.short:
        return f"{result.short} food short, {gains(0, result.prestige)}"
    return gains(result.food, result.prestige)


def when_text(position: Position, forecast: Forecast) -> str:
    return "this round" if forecast.round == position.round else "next round"


def forecast_text(position: Position, forecast: Forecast, seat: int) -> str:
    """Such as "Sustenance next round: 2 food short, −4 prestige"."""
    when = when_text(position, forecast)
    return f"{card_name(forecast.card)} {when}: {outcome_text(forecast.outcomes[seat])}"


def forecast_lines(position: Position, forecast: Forecast) -> list[str]:
    """When an event strikes, then what it would do to each tribe."""
    return [
        f"Strikes at the end of {when_text(position, forecast)}. As things stand:",
        *(
            f"{nickname}: {outcome_text(result)}"
            for nickname, result in zip(position.nicknames, forecast.outcomes, strict=True)
        ),
    ]


def card_preview_lines(position: Position, seat: int | None, card: str) -> list[str]:
    """What a card in a row means for a seat. For an event, its forecast; a spectator gets that."""
    if card in EVENTS:
        coming = [forecast for forecast in forecasts(position) if forecast.card == card]
        return forecast_lines(position, coming[0]) if coming else []
    if seat is None or position.phase == "over" or card not in position.upper + position.lower:
        return []
    preview, lines = preview_card(position, seat, card), []
    if card in BUILDINGS:
        short = f": {preview.missing} more than you have" if preview.missing else ""
        lines.append(f"Costs you {preview.price} food{short}.")
    lines += [
        f"At once: {change_text(change)}."
        for change in preview.changes
        if change.cause != "purchase"
    ]
    if preview.changes and not preview.missing:
        lines.append(f"Food: {position.food[seat]} → {preview.food}.")
    now = score(position, seat)
    after = f"{figure(now)} → {figure(now + preview.score_gain)} ({signed(preview.score_gain)})"
    lines.append(f"Score if it ended now: {after if preview.score_gain else 'no change'}.")
    lines += [
        f"{forecast_text(position, old, seat)} → {outcome_text(new.outcomes[seat])}."
        for old, new in preview.forecasts
    ]
    return lines


def tile_preview_lines(position: Position, seat: int | None, tile: str) -> list[str]:
    """What a seat could take from a tile, and where it would come in the turn order."""
    if tile in position.track and position.track[tile] != seat:
        return [f"Taken by {position.nicknames[position.track[tile]]}."]
    free_to_go = position.phase == "place" and seat in position.order
    if seat is None or not (free_to_go or tile in position.track):
        return []
    preview = preview_tile(position, seat, tile)
    rows = {"upper": preview.upper, "lower": preview.lower}
    lines = [
        f"From the {row} row: {', '.join(tally(cards, card_name))}."
        for row, cards in rows.items()
        if cards
    ]
    if not lines and not TILES[tile].food:
        lines.append("There is nothing that you could take.")
    slots = [
        ordinal(slot) + (f" ({outcome_text(result)})" if result.food or result.prestige else "")
        for slot, result in preview.slots.items()
    ]
    return [*lines, f"In the next turn order: {listed(slots, 'or')}."]


def plan_lines(plan: Plan) -> list[str]:
    """The staged picks, and where they would leave the player."""
    before, after, seat = plan.start, plan.position, plan.seat
    lines = [
        f"Plan: {listed([move_label(move) for move in plan.moves])}.",
        f"Food {before.food[seat]} → {after.food[seat]}, score if it ended now "
        f"{figure(score(before, seat))} → {figure(score(after, seat))}.",
    ]
    own, struck = plan.events, ""
    strikes = [index for index, event in enumerate(own) if event.kind in ("strike", "scoring")]
    if strikes:
        own, round_end = own[: strikes[0]], own[strikes[0] :]
        struck = f"The round's end included: {outcome_text(outcome(round_end, seat))}."
    if changes := [change_text(e) for e in own if e.kind == "change" and e.seat == seat]:
        lines.append(f"{', '.join(changes)}.")
    if struck:
        lines.append(struck)
    return lines + [f"{forecast_text(after, forecast, seat)}." for forecast in forecasts(after)]


def to_come_lines(position: Position, era: int) -> list[str]:
    """An era's cards that have not been seen yet."""
    coming, name = still_to_come(position, era), f"era {ERA_NUMERALS[era]}"
    if not coming.cards:
        return [f"Every card of {name} has been drawn."]
    lines = [f"Still to come in {name}: {counted(len(coming.cards), 'card')}."]
    if events := [card_label(card) for card in coming.cards if card in EVENTS]:
        lines.append(f"Events: {', '.join(events)}.")
    for kind in CHARACTER_TYPES:
        cards = [c for c in coming.cards if c in CHARACTERS and CHARACTERS[c].type == kind]
        kinds = tally(cards)
        if cards:
            plain = {card_label(card) for card in cards} == {card_name(cards[0])}
            lines.append(counted(len(cards), kind) + ("." if plain else f": {', '.join(kinds)}."))
    if coming.building_count:
        names = ", ".join(map(card_name, coming.buildings))
        lines.append(f"{coming.building_count} of these buildings: {names}.")
    return lines
