"""Each reason for which the server refuses a request: its name, its code and its English."""

from enum import Enum, unique

from mesos.protocol.errors import Code, Detail, Refusal


@unique
class Reason(Enum):
    """A reason, with its code and the template of its sentence.

    The name in lower case goes on the wire, and never changes. In the details `player` is a
    nickname. The reasons against a move are in `mesos.rules.illegal`, under other names.
    """

    def __init__(self, code: Code, template: str) -> None:
        self.code = code
        self.template = template

    def refusal(self, **details: Detail) -> Refusal:
        return Refusal(self.code, self.template.format_map(details), self.name.lower(), details)

    # Messages
    MESSAGE_TOO_LARGE = Code.TOO_LARGE, "A message is at most {limit} bytes."
    NOT_JSON = Code.MALFORMED, "Not JSON in UTF-8: see column {column}."
    NOT_AN_OBJECT = Code.MALFORMED, "A message is a JSON object."
    BAD_ID = Code.MALFORMED, "An id is a whole number, or a string of up to {limit} characters."
    NO_TYPE = Code.MALFORMED, "A message needs a type, as a string."
    BAD_ENVELOPE = Code.MALFORMED, "A message has only a type, an id and a payload."
    BAD_PAYLOAD = Code.MALFORMED, "In the payload of {type}: {problem}."
    UNKNOWN_TYPE = Code.UNKNOWN_TYPE, "There is no message {type!r}."
    MISSPELT_TYPE = Code.UNKNOWN_TYPE, "There is no message {type!r}. Did you mean {guess}?"
    WRONG_TRANSPORT = Code.MALFORMED, "{problem}"

    # Signing in
    NOT_SIGNED_IN = Code.WRONG_PHASE, "Sign in first, with AUTHENTICATE."
    ALREADY_SIGNED_IN = Code.WRONG_PHASE, "You are signed in as {player}."
    NICKNAME_LENGTH = Code.BAD_NICKNAME, "A nickname has 1 to {limit} characters."
    NICKNAME_INVISIBLE = (
        Code.BAD_NICKNAME,
        "A nickname cannot hold control or invisible characters.",
    )
    NICKNAME_OF_BOT = Code.BAD_NICKNAME, "Only the server's bots end in (bot)."
    NICKNAME_TAKEN = (
        Code.NICKNAME_TAKEN,
        "The nickname {player} belongs to another player here. Choose another. "
        "If it is yours, link this device from one that has it, or ask the host for a new link.",
    )
    NICKNAME_LOOKS_ALIKE = (
        Code.NICKNAME_TAKEN,
        "That nickname looks too much like {player}, who plays here. Choose another.",
    )
    INVITATION_NEEDED = Code.NOT_ALLOWED, "This server is by invitation. Ask its host for a link."
    BANNED = Code.NOT_ALLOWED, "The host has barred you from this server."

    # Phases
    NOT_AT_A_TABLE = Code.WRONG_PHASE, "You are not at a table."
    IN_A_LOBBY = Code.WRONG_PHASE, "You are in a lobby, waiting for a match to start."
    IN_A_MATCH = Code.WRONG_PHASE, "You are in a match."
    MATCH_OVER = Code.WRONG_PHASE, "The match is over for you."
    WATCHING = Code.WRONG_PHASE, "You are watching a match."

    # Lobbies
    NO_SUCH_TABLE = Code.NOT_FOUND, "There is no table with the code {code}."
    TABLE_FULL = Code.LOBBY_FULL, "That table is full."
    TABLE_STARTED = Code.LOBBY_FULL, "That table has started playing."
    ALREADY_PLAYING = Code.LOBBY_FULL, "That table has started playing, and you have a seat at it."
    TABLE_TOO_SMALL = Code.LOBBY_FULL, "More players than that are seated already."
    REMOVED = Code.NOT_ALLOWED, "The host has removed you from that table."
    NOT_HOST = Code.NOT_ALLOWED, "Only the host, {player}, can do that."
    NO_SUCH_MEMBER = Code.NOT_FOUND, "Nobody of that name is at the table."
    REMOVING_YOURSELF = Code.NOT_ALLOWED, "You cannot remove yourself, but you can leave."
    TOO_FEW_PLAYERS = Code.TOO_FEW_PLAYERS, "A match needs two: wait, or add a bot."
    QUICK_TABLE_FIXED = Code.NOT_ALLOWED, "Nobody can change the table of a quick match."
    QUICK_TABLE_WAITS = Code.NOT_ALLOWED, "Others may still come: wait {seconds} s more."
    QUICK_TABLE_MIXED = Code.NOT_ALLOWED, "A quick match seats people or programs, but not both."
    LOBBY_NOT_PATIENT = Code.NOT_ALLOWED, "Only a patient table keeps your seat while you are away."
    MEMBER_AWAY = Code.NOT_ALLOWED, "{player} is away, and a live table would not wait."
    NO_REMATCH = Code.NOT_FOUND, "No match of yours has just ended. Ask for the table's code."
    NO_SUCH_OFFER = Code.NOT_FOUND, "That rematch is not on offer to you."
    TOO_MANY_SEATS = Code.NOT_ALLOWED, "You have {limit} seats already. Finish a match first."

    # Matches
    NO_SUCH_SEAT = Code.NOT_FOUND, "You have no seat in an unfinished match {match}."
    NO_PUBLIC_MATCH = Code.NOT_FOUND, "No public match {match} is being played."
    NO_RECORD = Code.NOT_FOUND, "There is no finished match {match} that you may see."
    PROGRAM_IN_RATED_MATCH = Code.NOT_ALLOWED, "A program cannot take a seat in a rated match."
    STALE_VERSION = Code.STALE_VERSION, "The game has moved on to version {version}."
    NOT_YOUR_TURN = Code.NOT_YOUR_TURN, "It is {player}'s turn."
    PAUSED = Code.PAUSED, "Play is on hold until another player returns."
    NOT_PAUSED = Code.NOT_ALLOWED, "Only a paused match can be abandoned."
    PROGRAM_CANNOT_ABANDON = Code.NOT_ALLOWED, "Only the people in a match can abandon it."
    FORFEIT_AWAITED = (
        Code.NOT_ALLOWED,
        "You left while another player waited for you. Play on, or resign.",
    )
    CLOCK_RUNNING = Code.NOT_ALLOWED, "A clock is running already."
    CLOCK_TOO_SOON = Code.NOT_ALLOWED, "You can start a clock in {seconds} s."
    NO_CLOCK_HERE = Code.NOT_ALLOWED, "A patient table has no clock."
    TABLE_NOT_PATIENT = Code.NOT_ALLOWED, "Only at a patient table can a bot be asked to play on."
    NOT_LATE = Code.NOT_ALLOWED, "{player} is not late yet."
    YOUR_OWN_TURN = Code.NOT_ALLOWED, "The table is waiting for you."
    DAMAGED_MATCH = (
        Code.DAMAGED_MATCH,
        "Your match {match} is damaged and cannot go on. The host's log says why.",
    )
    RETRY_NOT_ALONE = Code.NOT_ALLOWED, "A match with other people can be retried once it is over."
    RETRY_TOO_FAR = Code.NOT_ALLOWED, "That match has no position to play on from at move {moves}."
    RETRY_BAD_RECORD = Code.MALFORMED, "That record is no game of Mesos, or has no such seat."

    # Chat and notifications
    CHAT_CONTROL = Code.BAD_TEXT, "Chat cannot hold control characters."
    CHAT_LENGTH = Code.BAD_TEXT, "A line of chat has 1 to {limit} characters."
    NO_NOTIFICATIONS = Code.NOT_ALLOWED, "This server sends no notifications."
    BAD_NOTIFICATION_URL = Code.NOT_ALLOWED, "Give a web address at {hosts}."

    # Limits
    SERVER_FULL = Code.SERVER_FULL, "This server is full."
    ADDRESS_FULL = Code.SERVER_FULL, "Too many connections come from your address."
    ADDRESS_HAS_TOO_MANY_TABLES = (
        Code.SERVER_FULL,
        "Too many tables from your address are waiting. Start or leave one first.",
    )
    NO_ROOM_FOR_TABLE = Code.SERVER_FULL, "This server has no room for another table."
    NO_ROOM_FOR_SPECTATOR = Code.SERVER_FULL, "That match has no room for another spectator."
    BOTS_BUSY = Code.SERVER_FULL, "All of this server's bots are busy."
    TOO_MANY_REQUESTS = Code.RATE_LIMITED, "Too many requests. Wait a moment."
    TOO_MANY_TABLES = Code.RATE_LIMITED, "Too many new tables. Wait a moment."
    TOO_MUCH_CHAT = Code.RATE_LIMITED, "Too many lines of chat. Wait a moment."
    TOO_MANY_SIGN_INS = Code.RATE_LIMITED, "Too many failed sign-ins. Wait a moment."
    TOO_MANY_WRONG_CODES = Code.RATE_LIMITED, "Too many wrong codes. Wait a moment."
    TOO_MANY_REFUSALS = Code.RATE_LIMITED, "Too many of your messages were refused."
    TOO_MANY_HEARTBEATS = Code.RATE_LIMITED, "Too many heartbeats were sent."
    TOO_MUCH_UNANSWERED = Code.RATE_LIMITED, "Too much was sent without waiting for an answer."
    SILENT = Code.TIMED_OUT, "Nothing was heard from you. Answer each PING."
    SIGN_IN_LATE = Code.TIMED_OUT, "Send AUTHENTICATE within {seconds} s."

    # Faults
    STORAGE_FAILED = (
        Code.STORAGE_FAILED,
        "The server's disk failed, so nothing changed. Try again soon.",
    )
    INTERNAL = Code.INTERNAL, "The server could not do that."
