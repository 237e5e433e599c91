"""The board, for a terminal."""

from collections.abc import Callable
from math import ceil

from mesos.client.state.match_state import MatchState
from mesos.frontends.text.render.labels import card_labels
from mesos.frontends.text.render.lines import (
    Line,
    crop,
    fit,
    rule,
    shorten,
    styled,
    width_of,
    wrap_all,
)
from mesos.presentation.words.basics import figure, ordinal, signed
from mesos.presentation.words.foresight import outcome_text, when_text
from mesos.presentation.words.tables import round_text
from mesos.protocol.text import BOT_SUFFIX
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, TILES, Position, Tribe, score
from mesos.rules.cards import PRESTIGE_PER_ARTIST_PAIR, Building, Character
from mesos.rules.foresight import Forecast, Outcome, forecasts
from mesos.rules.wording import ERA_NUMERALS, card_name

TAB = 13
"""Cards start at multiples of this, and take two at the least, where there is room."""
SPARE_LINES = 2

_EFFECTS = {
    "food_per_new_set": "+{0.food}f per new set",
    "food_per_new_inventor_pair": "+{0.food}f per twin invention",
    "turn_order_food": "+{0.food}f on food slots",
    "extra_upper_pick": "extra upper pick",
    "hunt_bonus": "Hunt +{0.food_per_hunter}f {0.prestige_per_hunter}pp each",
    "paintings_food": "+{0.food_per_artist}f/artist",
    "ritual_no_loss": "no Ritual loss",
    "ritual_double_gain": "Ritual win ×{0.factor}",
    "ritual_extra_stars": "+{0.stars} stars",
    "sustenance_discount": "feeds {0.character}s",
    "end_double_builders": "builders' pp ×{0.factor}",
    "end_per_set": "+{0.prestige}pp/set",
    "end_per_character": "+{0.prestige}pp/{0.character}",
    "end_flat": "+{0.prestige}pp at the end",
}

_TRIBE_COLUMNS: list[tuple[str, str, Callable[[Tribe], object]]] = [
    ("Hunt", "hunter", lambda tribe: tribe.counts["hunter"]),
    ("Build", "builder", lambda t: _with(t.counts["builder"], f"(−{t.building_discount})")),
    ("Gath", "gatherer", lambda tribe: tribe.counts["gatherer"]),
    ("Art", "artist", lambda tribe: tribe.counts["artist"]),
    ("Invt", "inventor", lambda t: _with(t.counts["inventor"], f"×{len(t.inventions)}")),
    ("Sham", "shaman", lambda t: f"{t.counts['shaman']}:{t.stars}★" if t.stars else 0),
    ("Bldg", "building", lambda tribe: len(tribe.buildings)),
    ("Eats", "event", Tribe.sustenance_bill),
]


def board_lines(match: MatchState, width: int, height: int) -> list[Line]:
    """Packed closer if it would be taller than `height`. With room, it has rivals' forecasts."""
    below = [*_track(match, width), _order(match.position, width), *_tribes(match, width)]
    rows = _rows(match, width)
    for tab in (TAB, 1):
        lines = [line for title, cards in rows for line in (title, *_flow(cards, width, tab))]
        if len(lines) + len(below) <= height:
            break
    events = wrap_all(_forecasts(match.planned), width)
    if len(lines) + len(below) + len(events) + SPARE_LINES <= height:
        below += events
    return [crop(line, width) for line in lines + below]


def card_style(card: str) -> str:
    if card in CHARACTERS:
        return CHARACTERS[card].type
    return "event" if card in EVENTS else "building"


def _rows(match: MatchState, width: int) -> list[tuple[Line, list[Line]]]:
    position, labels, legal = match.position, card_labels(match), match.legal
    staged = match.plan.moves if match.plan else []
    coming = {forecast.card: forecast for forecast in forecasts(match.planned)}

    def cell(card: str) -> Line:
        label = (("legal" if card in legal else "dim"), labels[card])
        name = [label, ("", "✓" if card in staged else " "), (card_style(card), card_name(card))]
        line = [*name, ("", f" {_brief(match, card, coming.get(card))}")]
        return [("staged", text) for _, text in line] if card in staged else line

    rows = []
    for name, cards in (("Upper", position.upper), ("Lower", position.lower)):
        title = styled(f"{name} row", "title")
        if events := [coming[card] for card in cards if card in coming]:
            title.append(("dim", f", events strike {when_text(position, events[0])}"))
        corner = round_text(position) if name == "Upper" else ""
        rows.append((rule(title, corner, width), [cell(card) for card in cards]))
    return rows


def _brief(match: MatchState, card: str, forecast: Forecast | None) -> str:
    if card in CHARACTERS:
        return _character_brief(CHARACTERS[card])
    if card in BUILDINGS:
        tribe = Tribe.of(()) if match.seat is None else match.planned.tribes[match.seat]
        return _building_brief(BUILDINGS[card], tribe.price(card))
    if forecast is None or match.seat is None:
        return ERA_NUMERALS[EVENTS[card].era]
    return _outcome_brief(forecast.outcomes[match.seat])


def _outcome_brief(outcome: Outcome) -> str:
    effect = outcome_text(outcome)
    return effect.replace(" prestige", "pp").replace(" food", "f").replace("no change", "±0")


def _forecasts(position: Position) -> list[Line]:
    """What each event would do to every tribe."""
    return [
        [
            ("event", f"{card_name(forecast.card)}:"),
            *(
                (f"seat{seat}", f"  {shorten(_short_name(position, seat), 8)} {_outcome_brief(o)}")
                for seat, o in enumerate(forecast.outcomes)
            ),
        ]
        for forecast in forecasts(position)
    ]


def _character_brief(card: Character) -> str:
    match card.type:
        case "hunter":
            return "+1f per hunter" if card.food_icon else "for Hunts"
        case "builder":
            return f"−{card.building_discount}f cost, {card.prestige}pp"
        case "gatherer":
            return f"feeds {card.sustenance_discount}"
        case "artist":
            return f"{PRESTIGE_PER_ARTIST_PAIR}pp a pair"
        case "inventor":
            return str(card.invention)
        case "shaman":
            return "★" * card.stars


def _building_brief(card: Building, price: int) -> str:
    printed = f"{card.prestige}pp " if card.prestige else ""
    return f"{price}f: {printed}{_EFFECTS[card.effect].format(card.params)}"


def _flow(cards: list[Line], width: int, tab: int) -> list[Line]:
    lines: list[Line] = []
    column = width
    for card in cards:
        size = width_of(card)
        if column + size > width:
            lines.append([])
            column = 0
        lines[-1] += [("", " " * (column - width_of(lines[-1]))), *card]
        column += size + 2 if tab == 1 else tab * max(2, ceil((size + 1) / tab))
    return lines


def _short_name(position: Position, seat: int) -> str:
    return position.nicknames[seat].removesuffix(BOT_SUFFIX)


def _track(match: MatchState, width: int) -> list[Line]:
    position, legal = match.position, match.legal
    size = min(16, (width - 6) // len(position.setup.tiles))
    offers, totems = styled("Tiles ", "title"), styled(" " * 6)
    for letter in position.setup.tiles:
        tile, seat = TILES[letter], position.track.get(letter)
        gives = f"+{tile.food}f" if tile.food else "↑" * tile.upper_picks + "↓" * tile.lower_picks
        offers += [
            ("legal" if letter in legal else "dim", letter),
            ("", fit(f" {gives}", size - 1)),
        ]
        name = "·" if seat is None else shorten(_short_name(position, seat), size - 1)
        totems.append(("dim" if seat is None else f"seat{seat}", fit(name, size)))
    return [offers, totems]


def _order(position: Position, width: int) -> Line:
    setup, line = position.setup, styled("Order ", "title")
    size = min(22, (width - 6) // setup.players)
    for slot, seat in enumerate(position.order, 1):
        food = -setup.last_slot_food_cost if slot == setup.players else setup.slot_food[slot - 1]
        head = f"{ordinal(slot)}{f' {signed(food)}f' if food else ''} "
        name = "·" if seat is None else shorten(_short_name(position, seat), size - len(head) - 1)
        style = "dim" if seat is None else f"seat{seat}"
        line += [("dim", head), (style, fit(name, size - len(head)))]
    return line


def _tribes(match: MatchState, width: int) -> list[Line]:
    position = match.position
    columns: list[tuple[str, str, list[object]]] = [
        ("Food", "title", list(position.food)),
        ("PP", "title", [figure(prestige) for prestige in position.prestige]),
        ("Score", "title", [figure(score(position, seat)) for seat in position.seats]),
        *((name, style, list(map(of, position.tribes))) for name, style, of in _TRIBE_COLUMNS),
    ]
    sizes = [1 + max(len(name), 3, *(len(str(v)) for v in values)) for name, _, values in columns]
    room = max(12, min(32, width - sum(sizes) - 1))
    lines = [styled(fit("Tribes", room + 1), "title")]
    for seat in position.seats:
        note = " (you)" if seat == match.seat else ""
        if absence := match.away.get(seat):
            note = " (left)" if absence.resigned else " (away)"
        name = shorten(position.nicknames[seat], room - len(note)) + note
        lines.append([("title", "▸" if seat == position.turn else " ")])
        lines[-1].append((f"seat{seat}", fit(name, room)))
    for (name, style, values), size in zip(columns, sizes, strict=True):
        lines[0].append((style, name.rjust(size)))
        for line, value in zip(lines[1:], values, strict=True):
            line.append(("dim" if value in (0, "0") else "", str(value).rjust(size)))
    return lines


def _with(count: int, detail: str) -> object:
    return f"{count}{detail}" if count else 0
