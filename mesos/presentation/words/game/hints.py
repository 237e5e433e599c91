"""Hints and the coach's remarks, from the facts that `bots.reasons` finds."""

from collections.abc import Mapping
from functools import reduce

from mesos.bots.coach import Hint, Mistake
from mesos.bots.reasons import (
    Advice,
    BetterEvent,
    Denial,
    FinalPoints,
    FoodNow,
    Promise,
    Reason,
    RivalSetback,
    stars_within_reach,
)
from mesos.presentation.message import Card, Listed, Message, Player, Signed, msg, plural
from mesos.presentation.words.game.cards import (
    card_detail,
    card_text,
    food,
    prestige,
    stars,
    tally,
    the_card,
)
from mesos.presentation.words.game.forecasts import outcome_text, when_text
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, PASS, TILES, Position, Tribe
from mesos.rules.cards import ERAS, PRESTIGE_PER_ARTIST_PAIR, ROUNDS
from mesos.rules.foresight import preview_card, preview_tile
from mesos.rules.names import card_name

Labels = Mapping[str, str] | None
"""What a client calls the cards on offer, by id, if it has names such as "u3" for them."""

REASONS_GIVEN = 2
FOR_PRACTICE = msg(
    "This is the guided game's practice in building. "
    "So early, a character is usually worth more than a building."
)


def hint_lines(hint: Hint, labels: Labels = None) -> list[Message]:
    """The move, named beyond doubt, and then why."""
    head, *reasons = advice_lines(hint.advice, labels)
    if hint.for_practice:
        return [head, FOR_PRACTICE, *_hunger_lines(hint.advice)]
    if hint.dropped:
        reasons.append(
            msg(
                "The last hint hoped for {card}. After the moves made since, this is better.",
                card=the_card(hint.dropped),
            )
        )
    return [head, *reasons]


def mistake_lines(mistake: Mistake, own: bool = True) -> list[Message]:
    """What a choice cost, the better move, and why that is better. `own`: the reader made it."""
    advice, number, cost = mistake.advice, mistake.round, max(1, round(mistake.cost))
    chosen = choice_name(advice.position, mistake.move)
    if own:
        head = msg(
            "Round {number}: you chose {chosen}, which cost about {cost} prestige.",
            number=number,
            chosen=chosen,
            cost=cost,
        )
    else:
        head = msg(
            "Round {number}: {player} chose {chosen}, which cost about {cost} prestige.",
            number=number,
            player=Player(advice.position.nicknames[advice.seat], advice.seat),
            chosen=chosen,
            cost=cost,
        )
    return [head, *better_lines(mistake)]


def better_lines(mistake: Mistake) -> list[Message]:
    """The better move and why. Its points are set beside those of the card that was taken."""
    advice = mistake.advice
    better = msg("Better: {move}.", move=choice_name(advice.position, advice.move))
    lines = [better, *reason_lines(advice)]
    if mistake.points <= 0:
        return lines
    points = prestige(mistake.points)
    if any(isinstance(r, FinalPoints) and r.prestige > mistake.points for r in advice.reasons):
        return [*lines, msg("The card that was taken adds only {points}.", points=points)]
    if advice.move in CHARACTERS and _stays_on_offer(advice.position, mistake.move):
        return [*lines, msg("The building could have waited: unless bought, it stays on offer.")]
    outweighs = msg("In the long run that outweighs the other card's {points}.", points=points)
    return [*lines, outweighs]


def _stays_on_offer(position: Position, card: str) -> bool:
    """A new era may clear the lower row's buildings."""
    safe = card in position.upper or position.era == ERAS[-1]
    return card in BUILDINGS and safe and position.round < ROUNDS


def advice_lines(advice: Advice, labels: Labels = None) -> list[Message]:
    move = advice.move
    name = choice_name(advice.position, move, labels)
    if move == PASS:
        head = msg("Pass.")
    elif move in TILES:
        head = msg("Go to tile {tile}.", tile=move)
    elif move in BUILDINGS:
        price = food(advice.position.tribes[advice.seat].price(move))
        head = msg("Build {card}, for {price}.", card=name, price=price)
    else:
        head = msg("Take {card}.", card=name)
    return [head, *reason_lines(advice, labels)]


def choice_name(position: Position, move: str, labels: Labels = None) -> Message:
    """A move, so that no other on offer could be meant: a card comes with its label or its row."""
    if move in TILES:
        return msg("tile {tile}", context="in a sentence", tile=move)
    if move not in position.upper + position.lower:
        return msg("to pass")
    if labels and move in labels:
        return msg("{card} at {label}", card=the_card(move), label=labels[move])
    if move in position.upper:
        return msg("{card} from the upper row", card=_told_from_kin(move, position.upper))
    return msg("{card} from the lower row", card=_told_from_kin(move, position.lower))


def _told_from_kin(card: str, row: tuple[str, ...]) -> Message:
    """A plain Hunter has no detail of its own, which matters beside one that brings food."""
    plain = [c for c in row if _is(c, "hunter") and not CHARACTERS[c].food_icon]
    with_food = [c for c in row if _is(c, "hunter") and CHARACTERS[c].food_icon]
    if card in plain and with_food:
        return msg("{card:the}", card=Card(card, msg("no food icon")))
    return the_card(card)


def _is(card: str, kind: str) -> bool:
    return card in CHARACTERS and CHARACTERS[card].type == kind


def reason_lines(advice: Advice, labels: Labels = None) -> list[Message]:
    """Why the move is good, the weightiest reason first."""
    position, move = advice.position, advice.move
    if move == PASS:
        return [msg("Nothing that you could take would put you further ahead.")]
    then = _aims(advice, labels)
    if move not in TILES:
        reasons = [_reason_text(advice, reason) for reason in advice.reasons[:REASONS_GIVEN]]
        reasons = reasons or [msg("Nothing else that you could take does more for you.")]
        if advice.then:
            reasons.append(msg("Then aim for {cards}.", cards=then))
        return reasons + _hunger_lines(advice)
    if TILES[move].food:
        owned = position.food[advice.seat]
        gives = food(TILES[move].food)
        lines = [msg("It gives {food}, and you have {owned}.", food=gives, owned=owned)]
    elif advice.then:
        lines = [msg("From there you can hope for {cards}.", cards=then)]
    else:
        lines = [msg("Little that you want is within reach this round.")]
    reasons, slot = _tile_reason_lines(advice), _slot_lines(advice)
    if warning := _hunger_lines(advice) or (slot if advice.slot == len(position.seats) else []):
        return lines + reasons[:1] + warning  # It comes before a second reason.
    return lines + (reasons + slot)[:REASONS_GIVEN]


def _tile_reason_lines(advice: Advice) -> list[Message]:
    """The weightiest reason for each card, and only once for two cards of a type."""
    weightiest: dict[str, Reason] = {}
    for reason in advice.reasons:
        weightiest.setdefault(card_name(reason.card), reason)
    return [_reason_text(advice, reason) for reason in weightiest.values()]


def _subject(advice: Advice, reason: Reason) -> Card:
    """A reason's card, with its detail if a tile's advice hopes for another of the same name."""
    others = (card for card in advice.then if advice.move in TILES and card != reason.card)
    namesake = any(card_name(card) == card_name(reason.card) for card in others)
    return Card(reason.card, card_detail(reason.card) if namesake else None)


def _hunger_lines(advice: Advice) -> list[Message]:
    if (hunger := advice.hunger) is None:
        return []
    warning = msg(
        "The price is hunger: after this turn, the Sustenance {when} would cost {after}, "
        "not {before}.",
        when=when_text(advice.position, hunger.after),
        after=prestige(-hunger.after.outcomes[advice.seat].prestige),
        before=-hunger.before.outcomes[advice.seat].prestige,
    )
    return [warning]


def _aims(advice: Advice, labels: Labels) -> Listed:
    """The cards to expect after the move. Without labels, two that read alike are counted."""
    position, counted = advice.position, tally(advice.then)
    if not labels and len(counted) < len(advice.then):
        return Listed(counted)
    return Listed(choice_name(position, card, labels) for card in advice.then)


def _slot_lines(advice: Advice) -> list[Message]:
    position = advice.position
    possible = preview_tile(position, advice.seat, advice.move).slots
    if position.round == ROUNDS:
        gain = possible[advice.slot].food
        sure = msg("Your totem would bring {food} for the last Sustenance.", food=food(gain))
        likely = msg(
            "Your totem would probably bring {food} for the last Sustenance.", food=food(gain)
        )
        if gain <= 0:
            return []
    elif advice.slot == len(position.seats):
        sure = msg("The price is that you would be last in the next turn order.")
        likely = msg("The price is that you would probably be last in the next turn order.")
    elif advice.slot == 1:
        sure = msg("You would be first in the next turn order.")
        likely = msg("You would probably be first in the next turn order.")
    else:
        return []
    return [sure if len(possible) == 1 else likely]


def _reason_text(advice: Advice, reason: Reason) -> Message:
    position, card = advice.position, _subject(advice, reason)
    match reason:
        case BetterEvent():
            return _event_text(advice, reason)
        case RivalSetback(rival=rival, forecast=forecast):
            return msg(
                "{card:The} costs {player} {loss} in {event:the} {when}.",
                card=card,
                player=Player(position.nicknames[rival], rival),
                loss=prestige(reason.prestige),
                event=Card(forecast.card),
                when=when_text(position, forecast),
            )
        case FinalPoints():
            return _points_text(advice, reason, card)
        case FoodNow():
            return msg("{card:The} brings {food} at once.", card=card, food=food(reason.food))
        case Denial(rival=rival):
            return msg(
                "If you leave it, {player} can have it, and gain {points}.",
                player=Player(position.nicknames[rival], rival),
                points=prestige(reason.prestige),
            )
    assert isinstance(reason, Promise)
    return _promise_text(advice, reason)


def _event_text(advice: Advice, reason: BetterEvent) -> Message:
    old, new = reason.before.outcomes[advice.seat], reason.after.outcomes[advice.seat]
    card, event = _subject(advice, reason), EVENTS[reason.after.card]
    when = when_text(advice.position, reason.after)
    after, before = Signed(new.prestige), Signed(old.prestige)
    if event.type == "ritual" and new.prestige >= event.prestige_gain > old.prestige:
        return msg(
            "As things stand, {card:the} wins the Ritual {when}: {after}, not {before}.",
            card=card,
            when=when,
            after=after,
            before=before,
        )
    if event.type == "ritual" and old.prestige < 0 <= new.prestige:
        return msg(
            "As things stand, {card:the} saves you from losing the Ritual {when}: "
            "{after}, not {before}.",
            card=card,
            when=when,
            after=after,
            before=before,
        )
    if old.short:
        return plural(
            "With {card:the}, {count} fewer goes hungry in the Sustenance {when}: {saved} saved.",
            "With {card:the}, {count} fewer go hungry in the Sustenance {when}: {saved} saved.",
            old.short - new.short,
            card=card,
            when=when,
            saved=prestige(new.prestige - old.prestige),
        )
    if event.type == "sustenance":
        saved = food(new.food - old.food)
        return msg(
            "{card:The} saves you {food} in the Sustenance {when}.",
            card=card,
            food=saved,
            when=when,
        )
    return msg(
        "With {card:the}, {event:the} {when} gives you {after}, instead of {before}.",
        card=card,
        event=Card(event.id),
        when=when,
        after=outcome_text(new),
        before=outcome_text(old),
    )


def _points_text(advice: Advice, reason: FinalPoints, card: Card) -> Message:
    points = prestige(reason.prestige)
    if _is(reason.card, "artist") and reason.prestige >= PRESTIGE_PER_ARTIST_PAIR:
        return msg("{card:The} completes a pair, and adds {points}.", card=card, points=points)
    if reason.prestige > preview_card(advice.position, advice.seat, reason.card).score_gain:
        return msg("Together with the rest, {card:the} adds {points}.", card=card, points=points)
    return msg("{card:The} adds {points} to your final score.", card=card, points=points)


def _promise_text(advice: Advice, reason: Promise) -> Message:
    character, card = CHARACTERS.get(reason.card), _subject(advice, reason)
    if character is None:
        return msg("{card}: {effect}", card=card, effect=card_text(reason.card))
    match character.type:
        case "hunter":
            return plural(
                "{card:The} earns food and prestige in the last Hunt.",
                "{card:The} earns food and prestige in each of the {count} Hunts to come.",
                reason.count,
                card=card,
            )
        case "gatherer":
            return plural(
                "{card:The} feeds {fed} of your characters at the last Sustenance.",
                "{card:The} feeds {fed} of your characters at each of the {count} Sustenances "
                "to come.",
                reason.count,
                card=card,
                fed=character.sustenance_discount,
            )
        case "shaman":
            tribes = advice.position.tribes
            best = max(tribe.stars for seat, tribe in enumerate(tribes) if seat != advice.seat)
            if tribes[advice.seat].stars > best:
                return _lead_text(advice, reason)
            return _stars_text(reason, card, best)
        case "builder":
            saved = food(character.building_discount)
            return msg("{card:The} saves you {food} on each building.", card=card, food=saved)
        case "artist":
            points = prestige(PRESTIGE_PER_ARTIST_PAIR)
            return msg(
                "{card:The} is half a pair: with another it brings {points}.",
                card=card,
                points=points,
            )
        case "inventor" if not advice.position.tribes[advice.seat].inventions:
            return msg(
                "{card:The} starts a collection, in which each new invention raises them all.",
                card=card,
            )
        case "inventor":
            return msg(
                "{card:The} has a new invention, so each of your inventors is worth more.",
                card=card,
            )


def _stars_text(reason: Promise, card: Card, best: int) -> Message:
    """For a player who does not lead in stars yet. `best` is the most that a rival has."""
    total = stars(reason.count)
    if reason.count > best:
        return msg(
            "{card:The} puts you ahead for the Rituals to come, with {stars} to {best}.",
            card=card,
            stars=total,
            best=best,
        )
    if reason.count == best:
        return msg(
            "{card:The} brings you level with the leader for the Rituals to come, at {stars}.",
            card=card,
            stars=total,
        )
    return msg(
        "{card:The} brings you to {stars}, closer to the leader's {best} for the Rituals to come.",
        card=card,
        stars=total,
        best=best,
    )


def _lead_text(advice: Advice, reason: Promise) -> Message:
    """Why a player who leads in stars should want more: the cards with which a rival catches up."""
    position, own = advice.position, advice.position.tribes[advice.seat].stars
    reach = {s: stars_within_reach(position, s) for s in position.seats if s != advice.seat}
    most, rival, cards = max(
        (reduce(Tribe.plus, cards, position.tribes[seat]).stars, seat, cards)
        for seat, cards in reach.items()
    )
    if most < own:
        return msg("It makes your lead in stars safer, and no rival gets this shaman.")
    return msg(
        "You have {stars}, but {player} could reach {most} with {cards}. "
        "This brings you to {total}.",
        stars=stars(own),
        player=Player(position.nicknames[rival], rival),
        most=most,
        cards=Listed(map(the_card, cards) if len(cards) == 1 else tally(cards, details=False)),
        total=stars(reason.count),
    )
