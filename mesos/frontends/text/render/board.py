"""The board, for a terminal."""

from collections.abc import Callable, Collection, Mapping
from math import ceil

from attrs import field, frozen

from mesos.frontends.text.render.lines import (
    Line,
    cells,
    crop,
    fit,
    fit_line,
    rule,
    shorten,
    styled,
    width_of,
    wrap_all,
)
from mesos.frontends.text.render.writer import Writer, short_name
from mesos.presentation.message import Argument, Card, Message, Ordinal, Signed, msg
from mesos.presentation.prose.labels import card_labels
from mesos.presentation.views.board import Board, PlayerView
from mesos.presentation.words.game.briefs import (
    building_brief,
    character_brief,
    food_brief,
    outcome_brief,
)
from mesos.presentation.words.game.cards import card_kind
from mesos.presentation.words.game.forecasts import forecast_title, when_text
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, TILES, Tribe
from mesos.rules.foresight import Forecast
from mesos.rules.names import ERA_NUMERALS

TAB = 13
"""Cards start at multiples of this, and take two at the least, where there is room."""
NAME_CELLS = 12
"""The least that the table of tribes leaves for a name."""

BOARD_KEY = (
    msg("f is food and pp is prestige. Highlighted labels are what you can choose now."),
    msg("A builder shows what it takes off the price of each building, then its prestige."),
    msg("An inventor shows its invention: inventors score most when theirs all differ."),
    msg("A building shows its price for you, then its prestige and its effect."),
    msg("An event shows what it would do to you as things stand: ±0 is nothing."),
    msg("On a tile, each ↑ is a pick from the upper row and each ↓ one from the lower."),
    msg("Order is the turn order, with the food that each slot gives or costs."),
    msg(
        "Tribes: Score is the prestige if the game ended now. Then come hunters, builders (with "
        "their discount), gatherers, artists, inventors × different inventions, shamans with their "
        "stars, buildings, and the food that a Sustenance would cost."
    ),
    msg("In a review, ? is on the move that was made, and ✓ on the better one."),
)


@frozen
class _Density:
    """How closely the rows of cards are packed."""

    aligned: bool
    characters_in_full: bool
    buildings_in_full: bool


_ROOMY_FIRST = (
    _Density(aligned=True, characters_in_full=True, buildings_in_full=True),
    _Density(aligned=False, characters_in_full=True, buildings_in_full=True),
    _Density(aligned=False, characters_in_full=False, buildings_in_full=True),
    _Density(aligned=False, characters_in_full=False, buildings_in_full=False),
)


def _builders(tribe: Tribe) -> Argument:
    count = tribe.counts["builder"]
    return f"{count}(−{tribe.building_discount})" if count else 0


def _inventors(tribe: Tribe) -> Argument:
    count = tribe.counts["inventor"]
    return f"{count}×{len(tribe.inventions)}" if count else 0


def _shamans(tribe: Tribe) -> Argument:
    return f"{tribe.counts['shaman']}:{tribe.stars}★" if tribe.stars else 0


_COLUMNS: tuple[tuple[Message, str, Callable[[PlayerView], Argument]], ...] = (
    (msg("Food"), "title", lambda player: player.food),
    (msg("PP"), "title", lambda player: player.prestige),
    (msg("Score", context="column"), "title", lambda player: player.score),
    (msg("Hunt", context="column"), "hunter", lambda player: player.tribe.counts["hunter"]),
    (msg("Build", context="column"), "builder", lambda player: _builders(player.tribe)),
    (msg("Gath", context="column"), "gatherer", lambda player: player.tribe.counts["gatherer"]),
    (msg("Art", context="column"), "artist", lambda player: player.tribe.counts["artist"]),
    (msg("Invt", context="column"), "inventor", lambda player: _inventors(player.tribe)),
    (msg("Sham", context="column"), "shaman", lambda player: _shamans(player.tribe)),
    (msg("Bldg", context="column"), "building", lambda player: len(player.tribe.buildings)),
    (msg("Eats", context="column"), "event", lambda player: player.tribe.sustenance_bill()),
)


@frozen
class BoardPicture:
    writer: Writer
    board: Board
    width: int
    marked: Collection[str] = ()
    """The moves to highlight."""
    absences: Mapping[int, Message] = field(factory=dict)
    """A word to put after a seat's name."""
    better: str | None = None
    played: str | None = None
    """In a review: the move that was made, and any better one."""

    def lines(self, height: int, wish: int | None = None, advised: bool = False) -> list[Line]:
        """No taller than `height` if it can be helped. It is packed closer to keep within `wish`.

        With room to spare, it has each event's forecast for every tribe. With none, it gives up
        what the present choice needs least, but only while the player is being `advised`.
        """
        wish, forecasts = height if wish is None else wish, self.board.forecasts.values()
        certain = self._own_forecasts([forecast for forecast in forecasts if not forecast.drawn])
        track, tribes = self._track(), self._tribes()
        below = [*certain, *track, self._order(), *tribes]
        for density in _ROOMY_FIRST:
            rows = self._rows(density)
            # To leave out what a building does is the last resort.
            limit = wish if density.characters_in_full else height
            if advised and not density.characters_in_full and len(rows + below) > limit:
                below = (track if self.board.position.phase == "place" else certain) + tribes
            if len(rows + below) <= limit:
                break
        everyone = wrap_all(map(self._forecast_line, forecasts), self.width)
        if len(rows + below + everyone) < wish:
            below += everyone
        return [crop(line, self.width) for line in rows + below]

    def _rows(self, density: _Density) -> list[Line]:
        board, writer, position = self.board, self.writer, self.board.position
        labels, lines = card_labels(board), []
        for name, cards, corner in (
            (msg("Upper row"), position.upper, writer.text(board.round)),
            (msg("Lower row"), position.lower, ""),
        ):
            title = writer.line(name, style="title")
            if events := [board.forecasts[card] for card in cards if card in board.forecasts]:
                when = msg("events strike {when}", when=when_text(position, events[0]))
                title += [("dim", ", "), *writer.line(when, style="dim")]
            lines.append(rule(crop(title, self.width - cells(corner) - 2), corner, self.width))
            pictures = [self._card(card, labels[card], density) for card in cards]
            lines += _flow(pictures, self.width, density.aligned)
        return lines

    def _label(self, move: str, label: str) -> Line:
        """A tick is for a move to make. A reviewed one that had a better has a question mark."""
        if move in (*self.board.staged, self.better or self.played):
            return [("staged", label), ("staged", "✓")]
        sign = "?" if move == self.played else " "
        return [("legal" if move in self.marked else "dim", label), ("", sign)]

    def _card(self, card: str, label: str, density: _Density) -> Line:
        line, brief = self._label(card, label), self.writer.text(self._brief(card, density))
        ticked = "staged" if line[0][0] == "staged" else ""
        name = ticked or card_kind(card), self.writer.text(Card(card))
        return [*line, name, (ticked, f" {brief}" if brief else "")]

    def _brief(self, card: str, density: _Density) -> Argument:
        board = self.board
        if card in CHARACTERS:
            return character_brief(CHARACTERS[card], density.characters_in_full)
        if card in BUILDINGS:
            return building_brief(BUILDINGS[card], board.price(card), density.buildings_in_full)
        if card not in board.forecasts or board.seat is None:
            return ERA_NUMERALS[EVENTS[card].era]
        outcome = board.forecasts[card].outcomes[board.seat]
        return outcome_brief(outcome, density.buildings_in_full)

    def _own_forecasts(self, undrawn: list[Forecast]) -> list[Line]:
        """One line for the events that are sure to end the game, and lie in no row yet."""
        seat, writer = self.board.seat, self.writer
        if not undrawn or seat is None:
            return []
        title = writer.line(msg("In round {number}:", number=undrawn[0].round or 0), style="title")
        for full in (True, False):
            line = list(title)
            for forecast in undrawn:
                brief = outcome_brief(forecast.outcomes[seat], full)
                line += [("", "  "), *writer.line(Card(forecast.card), brief)]
            if width_of(line) <= self.width:
                return [line]
        return wrap_all([line], self.width)

    def _forecast_line(self, forecast: Forecast) -> Line:
        """What an event would do to every tribe."""
        position, writer = self.board.position, self.writer
        line = [*writer.line(forecast_title(position, forecast), style="event"), ("event", ":")]
        for seat, outcome in enumerate(forecast.outcomes):
            brief = writer.text(outcome_brief(outcome, full=False))
            line.append((f"seat{seat}", f"  {short_name(position.nicknames[seat], 8)} {brief}"))
        return line

    def _margin(self) -> int:
        return 1 + max(cells(self.writer.text(word)) for word in (msg("Tiles"), msg("Order")))

    def _track(self) -> list[Line]:
        position, margin = self.board.position, self._margin()
        size = min(16, (self.width - margin) // len(position.setup.tiles))
        offers = styled(fit(self.writer.text(msg("Tiles")), margin), "title")
        totems = styled(" " * margin)
        for letter in position.setup.tiles:
            tile, seat = TILES[letter], position.track.get(letter)
            picks = "↑" * tile.upper_picks + "↓" * tile.lower_picks
            gives = picks or self.writer.text(food_brief(Signed(tile.food)))
            offers += self._label(letter, letter) + styled(fit(gives, size - 2))
            totems += fit_line(self._totem(seat, size - 1), size)
        return [offers, totems]

    def _order(self) -> Line:
        slots, margin = self.board.slots, self._margin()
        size = min(22, (self.width - margin) // len(slots))
        line = styled(fit(self.writer.text(msg("Order")), margin), "title")
        for slot in slots:
            words: list[Argument] = [Ordinal(slot.number)]
            words += [food_brief(Signed(slot.food))] if slot.food else []
            head = [*self.writer.line(*words, style="dim"), ("", " ")]
            line += fit_line(head + self._totem(slot.seat, size - width_of(head) - 1), size)
        return line

    def _totem(self, seat: int | None, width: int) -> Line:
        if seat is None:
            return styled("·", "dim")
        return styled(short_name(self.board.position.nicknames[seat], width), f"seat{seat}")

    def _tribes(self) -> list[Line]:
        players, text = self.board.players, self.writer.text
        columns = [[text(value(player)) for player in players] for _, _, value in _COLUMNS]
        headings = [text(heading) for heading, _, _ in _COLUMNS]
        for longest in range(max(map(cells, headings)), 2, -1):
            sizes = [
                1 + max(3, cells(heading[:longest]), *map(cells, column))
                for heading, column in zip(headings, columns, strict=True)
            ]
            if sum(sizes) + NAME_CELLS < self.width:
                break
        room = max(NAME_CELLS, min(32, self.width - sum(sizes) - 1))
        lines = [styled(fit(text(msg("Tribes")), room + 1), "title")]
        lines += [self._name(player, room) for player in players]
        for (_, style, _), heading, column, size in zip(
            _COLUMNS, headings, columns, sizes, strict=True
        ):
            lines[0] += fit_line(styled(heading[: size - 1], style), size, right=True)
            for line, value in zip(lines[1:], column, strict=True):
                line.append(("dim" if value == "0" else "", value.rjust(size)))
        return lines

    def _name(self, player: PlayerView, room: int) -> Line:
        word = msg("you") if player.mine else self.absences.get(player.seat)
        note = shorten(f" ({self.writer.text(word)})", room - 3) if word else ""
        name = shorten(player.nickname, room - cells(note)) + note
        return [("title", "▸" if player.to_move else " "), (f"seat{player.seat}", fit(name, room))]


def _flow(cards: list[Line], width: int, aligned: bool) -> list[Line]:
    lines: list[Line] = []
    column = width
    for card in cards:
        size = width_of(card)
        if column + size > width:
            lines.append([])
            column = 0
        lines[-1] += [("", " " * (column - width_of(lines[-1]))), *card]
        column += TAB * max(2, ceil((size + 1) / TAB)) if aligned else size + 2
    return lines
