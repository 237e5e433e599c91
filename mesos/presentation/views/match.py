"""A match as its player or a spectator sees it."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import field, frozen

from mesos.bots.coach import Hint
from mesos.client.state.match_state import MatchState
from mesos.client.state.plan import Plan
from mesos.presentation.actions.model import Action
from mesos.presentation.actions.moves import objection
from mesos.presentation.actions.practice import is_daily
from mesos.presentation.message import Amount, Duration, Message, msg
from mesos.presentation.selection import after_tap, choosable
from mesos.presentation.state import State
from mesos.presentation.views.board import Board
from mesos.presentation.views.screen import Offers, Screen, Tone
from mesos.presentation.words import turns
from mesos.presentation.words.game.hints import hint_lines
from mesos.presentation.words.game.log import Entry
from mesos.presentation.words.game.previews import plan_lines, plan_outcome
from mesos.presentation.words.results import result_headline
from mesos.rules import TILES
from mesos.rules.guided import GUIDED_DEAL

URGENT_SECONDS = 10
_LONG_WAIT = 10 * 60


@frozen
class HintView:
    hint: Hint

    @property
    def move(self) -> str:
        return self.hint.move

    @property
    def hoped(self) -> tuple[str, ...]:
        """The cards that it names as the ones to take next."""
        return self.hint.advice.then

    @property
    def lines(self) -> list[Message]:
        return hint_lines(self.hint)


@frozen
class LessonView:
    title: Message
    text: Message
    target: str | None
    """A card's id, or a part of the board: see `Lesson`."""
    actions: tuple[Action, ...]


@frozen(kw_only=True)
class MatchView(Screen):
    name = "match"
    match: MatchState = field(eq=False, repr=False)
    version: int
    board: Board
    choosable: tuple[str, ...]
    """The moves that `select` would stage or put back."""
    why_not: Callable[[str], Message | None] = field(eq=False, repr=False)
    """Why `select` would refuse a move."""
    prompt: Message
    """What is asked of the player, or what they are waiting for."""
    tone: Tone
    clock: float | None
    """Seconds until a move is made for the seat to move."""
    notes: tuple[Message, ...]
    """A pause, and who is late, away or would end the match. The weightiest is first."""
    absences: Mapping[int, Message]
    """For each seat whose player is not there, a few words without the name."""
    watchers: Message | None
    table: Message | None
    """The table's code or the deal's name, to tell this match from the player's others."""
    deal: Message | None
    """Its name, if the player chose it by one."""
    hint: HintView | None
    lesson: LessonView | None
    thinking: bool
    missed: int
    """How many moves were made since the player's last, while they were away."""
    default: Action | None
    """What Enter means. It never sends half a turn."""

    def warning(self, move: str) -> Message | None:
        """For a preview: why the move is closed. Cards may be studied while totems are placed."""
        timely = (move in TILES) == (self.match.position.phase == "place")
        return self.why_not(move) if self.choosable and timely else None

    @property
    def plan(self) -> list[Message]:
        """The staged moves, and where they would leave the player."""
        return plan_lines(self.board.plan) if self.board.plan else []

    @property
    def outcome(self) -> Message | None:
        """Where a whole turn of picks leaves the player, which the figures on the board count."""
        plan = self.board.plan
        whole = plan and plan.complete and plan.start.phase != "place"
        return plan_outcome(plan) if plan and whole else None

    @property
    def missed_log(self) -> list[Entry]:
        versions = self.match.missed
        return self.board.narration.entries(versions.start, versions.stop)


def match_view(state: State, match: MatchState, offers: Offers) -> MatchView:
    now, turn = state.model.now, state.client.turn
    absences = {seat: turns.absence_text(match, seat, now) for seat in match.position.seats}
    complete = match.plan is not None and match.plan.complete
    return MatchView(
        title=turns.round_text(match.position),
        actions=offers.own,
        match=match,
        version=match.version,
        board=Board(
            position=match.position,
            rows=match.rows,
            seat=match.seat,
            version=len(match.history) - 1,
            narration=state.narration(match),
            plan=match.plan,
        ),
        choosable=choosable(turn, match),
        why_not=lambda move: objection(partial(after_tap, turn, move)),
        prompt=prompt(match),
        tone=tone(match, now),
        clock=match.clock_left(now),
        notes=_notes(match, now),
        absences={seat: text for seat, text in absences.items() if text},
        watchers=turns.watchers_text(match.watchers) if match.live else None,
        table=_deal_name(match) or _table_name(state, match),
        deal=_deal_name(match),
        hint=HintView(state.hint) if state.hint else None,
        lesson=_lesson(state),
        thinking=state.thinking,
        missed=0 if state.retrying else len(match.missed),
        default=offers.get("follow") or (offers.get("confirm") if complete else None),
    )


def _deal_name(match: MatchState) -> Message | None:
    name = match.settings.deal
    if name is None or name == GUIDED_DEAL:
        return None
    if is_daily(match):
        return msg("Deal of the day, {date}", date=name)
    return msg("Deal “{name}”", name=name)


def _table_name(state: State, match: MatchState) -> Message | None:
    return msg("Table {code}", code=match.lobby) if match.lobby and not state.solo else None


def _lesson(state: State) -> LessonView | None:
    if (lesson := state.lesson) is None:
        return None
    if lesson.last:
        return LessonView(lesson.title, lesson.text, lesson.target, (Action("dismiss", msg("OK")),))
    # A guided lesson is finished by doing what it says.
    read = () if lesson.guided else (Action("dismiss", msg("OK")),)
    stop = Action("no-lessons", msg("Skip the lessons") if lesson.guided else msg("No more tips"))
    return LessonView(lesson.title, lesson.text, lesson.target, (*read, stop))


def prompt(match: MatchState) -> Message:
    if match.result:
        return result_headline(match.result, match.seat)
    if not match.live:
        return msg("You have left this table.")
    if match.paused:
        return msg("Play is on hold.")
    if match.sending:
        return msg("Sending your move…")
    if match.plan and match.plan.complete:
        return _before_confirming(match.plan)
    return turns.turn_text(match.planned, match.seat)


def _before_confirming(plan: Plan) -> Message:
    if plan.start.phase == "place":
        return msg("Confirm your tile, or choose another.")
    if better := plan.better_order():
        more = Amount(better.food_from_cards - plan.food_from_cards, "food")
        return msg("In another order they save {food}.", food=more)
    return msg("Confirm your picks, or undo.")


def tone(match: MatchState, now: float) -> Tone:
    if match.paused:
        return "trouble"
    if not match.my_turn:
        return "calm"
    left = match.clock_left(now)
    return "urgent" if left is not None and left <= URGENT_SECONDS else "turn"


def _notes(match: MatchState, now: float) -> tuple[Message, ...]:
    if not match.live:
        return ()
    notes = [turns.pause_text(match, now), turns.late_text(match), turns.abandoning_text(match)]
    if match.seat not in match.stand_ins:
        notes.append(turns.played_for_you_text(match))
    for seat in match.position.seats:
        # At a patient table an absence matters only while the table waits for that player.
        if not match.settings.patience or seat == match.position.turn or seat in match.stand_ins:
            notes.append(turns.absence_line(match, seat, now))
    waited = match.waited(now)
    if waited and waited >= _LONG_WAIT and not match.my_turn:
        notes.append(msg("The table has waited {time}.", time=Duration(waited)))
    return tuple(note for note in notes if note)
