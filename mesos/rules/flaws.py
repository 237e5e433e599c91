"""Why a record is refused: a reason, its details, and the English for both."""

from enum import Enum, unique

from mesos.rules.illegal import IllegalMove


@unique
class Flaw(Enum):
    """Each thing that can be wrong with a record, with its English template."""

    TOO_LARGE = "a record is at most {size} KiB"
    NOT_JSON = "not JSON in UTF-8, at line {line}, column {column}"
    NOT_A_RECORD = "not a match record"
    FIELD_MISSING = "not a match record: {field} is missing"
    WRONG_FIELD = "not a match record: {field} must have the form {example}"
    UNKNOWN_FORMAT = "format {found} is unknown; this version reads {known}"
    PLAYER_COUNT = "players: Mesos takes {least} to {most}, not {found}"
    WRONG_SEATS = "resigned and forfeit_winner must name different seats from 0 to {last}"
    WRONG_MARKS = "clock_moves and stand_in_moves must name different moves, counted from 0"
    CARD_TWICE = "deck: {id!r} is there twice"
    CARD_FOREIGN = "deck: {id!r} is not in a deck for {players} players"
    CARD_MISSING = "deck: {id!r} is missing"
    CARD_MISPLACED = (
        "deck: card {number} ({id!r}) is out of place; "
        "the eras go in order, with the final events last"
    )
    ERA_COUNT = "buildings: there must be {eras} lists, one for each era"
    BUILDING_FOREIGN = "buildings: {id!r} is not a building of era {era}"
    BUILDING_COUNT = "buildings: era {era} needs {number} different ones"
    ILLEGAL_MOVE = "move {number} ({move!r}): {why}"
    NEEDLESS_FORFEIT = "a game that was played to its end has no forfeit_winner"
    NOT_UNFINISHED = "its moves or its seats do not fit an unfinished match"


class BadRecord(Exception):
    """A record that is not a game of Mesos. It prints the place and the cause, in English."""

    def __init__(self, flaw: Flaw, **details: str | int | IllegalMove) -> None:
        super().__init__(flaw)
        self.flaw = flaw
        self.details = details

    def __str__(self) -> str:
        return self.flaw.value.format_map(self.details)
