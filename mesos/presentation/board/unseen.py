"""The cards of an era that have not been drawn yet, as pictures to look through."""

from attrs import frozen

from mesos.presentation.message import Message, Player, msg
from mesos.presentation.views.board import Board
from mesos.presentation.words.game.cards import like_cards
from mesos.presentation.words.game.forecasts import to_come_lines
from mesos.rules import EVENTS
from mesos.rules.foresight import Outcome, forecast_of, still_to_come


@frozen
class Unseen:
    card: str
    tag: Outcome | Message | str
    """For an event, what it would do. For another card, how many there are, if not just one."""


def unseen(board: Board, era: int, seat: int) -> tuple[list[Message], list[Unseen]]:
    """Some sentences about them, and the cards. The events are tagged for `seat`."""
    position = board.position
    coming = still_to_come(position, era)
    forecasts = (forecast_of(board.planned, card) for card in coming.cards if card in EVENTS)
    events = [Unseen(each.card, each.outcomes[seat]) for each in forecasts if each]
    alike = like_cards(card for card in coming.cards if card not in EVENTS)
    characters = [Unseen(same[0], f"×{len(same)}" if len(same) > 1 else "") for same in alike]
    buildings = [Unseen(card, msg("maybe")) for card in coming.buildings]
    lines = to_come_lines(position, era)[:1]
    if buildings:
        count = coming.building_count
        lines.append(msg("And {count} of the {all} buildings.", count=count, all=len(buildings)))
    if events:
        player = Player(position.nicknames[seat], seat)
        lines.append(msg("An event's tag is what it would do to {player} now.", player=player))
    return lines, [*events, *characters, *buildings]
