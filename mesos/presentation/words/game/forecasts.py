"""What the coming events would do, and which cards are still to come."""

from functools import lru_cache

from mesos.presentation.message import Card, Listed, Message, Player, msg, plural
from mesos.presentation.words.game.cards import card_detail, card_label, kind_count, tally
from mesos.presentation.words.game.log import gains, hungry
from mesos.rules import CHARACTERS, EVENTS, Position
from mesos.rules.cards import CHARACTER_TYPES, ERAS
from mesos.rules.foresight import Forecast, Outcome, forecast_of, still_to_come
from mesos.rules.names import ERA_NUMERALS


@lru_cache(512)
def outcome_text(result: Outcome) -> Message:
    """Such as "+2 food, +4 prestige", or "−1 food, −4 prestige (2 go hungry)"."""
    amount = gains(result.food, result.prestige)
    if result.short:
        return msg("{amount} ({cause})", amount=amount, cause=hungry(result.short))
    return amount


def when_text(position: Position, forecast: Forecast) -> Message:
    if forecast.round is None:
        return msg("in era {era}", era=ERA_NUMERALS[EVENTS[forecast.card].era])
    if forecast.round == position.round:
        return msg("this round")
    if forecast.round == position.round + 1:
        return msg("next round")
    return msg("in round {number}", number=forecast.round)


def forecast_title(position: Position, forecast: Forecast) -> Message:
    """Such as "Sustenance next round"."""
    return msg("{card} {when}", card=Card(forecast.card), when=when_text(position, forecast))


def forecast_text(position: Position, forecast: Forecast, seat: int) -> Message:
    """Such as "Sustenance next round: −4 prestige (2 go hungry)"."""
    title, result = forecast_title(position, forecast), outcome_text(forecast.outcomes[seat])
    return msg("{event}: {outcome}", event=title, outcome=result)


def forecast_lines(position: Position, forecast: Forecast) -> list[Message]:
    """When an event strikes, then what it would do to each tribe."""
    return [
        _timing(position, forecast),
        *(
            msg("{player}: {effects}", player=Player(nickname, seat), effects=outcome_text(result))
            for seat, (nickname, result) in enumerate(
                zip(position.nicknames, forecast.outcomes, strict=True)
            )
        ),
    ]


def _timing(position: Position, forecast: Forecast) -> Message:
    if forecast.round is None:
        return msg("Not drawn yet. If it struck now:")
    if not forecast.drawn:
        return msg(
            "Not drawn yet, but sure to strike at the end of round {number}. As things stand:",
            number=forecast.round,
        )
    if forecast.round == position.round:
        return msg("Strikes at the end of this round. As things stand:")
    return msg("Strikes at the end of next round. As things stand:")


def to_come_events(
    position: Position, seat: int, era: int | None = None
) -> list[tuple[str, Message]]:
    """Each undrawn event, of one era or of all, with what it would do to a seat as it stands."""
    cards = [
        card for each in ([era] if era else ERAS) for card in still_to_come(position, each).cards
    ]
    coming = [forecast_of(position, card) for card in cards if card in EVENTS]
    return [
        (
            forecast.card,
            msg(
                "{event}: {outcome}",
                event=card_label(forecast.card),
                outcome=outcome_text(forecast.outcomes[seat]),
            ),
        )
        for forecast in coming
        if forecast
    ]


def to_come_lines(position: Position, era: int, seat: int | None = None) -> list[Message]:
    """An era's cards that have not been seen yet. A seat is told what the events would do to it."""
    coming, numeral = still_to_come(position, era), ERA_NUMERALS[era]
    if not coming.cards:
        return [msg("Every card of era {era} has been drawn.", era=numeral)]
    lines = [
        plural(
            "Still to come in era {era}: {count} card.",
            "Still to come in era {era}: {count} cards.",
            len(coming.cards),
            era=numeral,
        )
    ]
    if seat is not None and (outcomes := to_come_events(position, seat, era)):
        lines.append(msg("What the events would do to your tribe as it stands:"))
        lines += [text for _, text in outcomes]
    elif events := [card_label(card) for card in coming.cards if card in EVENTS]:
        lines.append(msg("Events: {events}.", events=Listed(events, "comma")))
    for kind in CHARACTER_TYPES:
        cards = [c for c in coming.cards if c in CHARACTERS and CHARACTERS[c].type == kind]
        count = kind_count(kind, len(cards))
        if any(map(card_detail, cards)):
            lines.append(msg("{count}: {cards}.", count=count, cards=Listed(tally(cards), "comma")))
        elif cards:
            lines.append(msg("{count}.", count=count))
    if coming.building_count:
        names = Listed(map(Card, coming.buildings), "comma")
        lines.append(
            msg("{count} of these buildings: {names}.", count=coming.building_count, names=names)
        )
    return lines
