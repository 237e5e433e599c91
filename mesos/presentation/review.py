"""The coach's review of a whole game: a grade for each move, and everyone's winning chances."""

from collections import Counter
from typing import Literal, NamedTuple

from mesos.bots import coach
from mesos.bots.chances import ChanceEstimator
from mesos.bots.coach import Mistake
from mesos.bots.review import ChartedMove, MoveReview, Turn, chart_move, turns
from mesos.presentation.chart import Chart, Series, percent
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Message, Player, msg, plural
from mesos.presentation.words.game.hints import (
    FOR_PRACTICE,
    choice_name,
    mistake_lines,
)
from mesos.rules import BUILDINGS, SKIP, Record, legal_moves
from mesos.rules.guided import LEARNER, guided_moves

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

MISTAKES_SHOWN = 3
_LEAST_SWING = 0.15
"""A game in which no move added so much to the winner's chance has no turning point."""
_LEAST_EDGE = 0.1
"""Over an even chance. A move that only brought the winner level is no turning point."""
_FAVOURITE = 0.6
"""A game does not turn towards a player whose chance is already so high."""
_CHANCE_PER_PRESTIGE = 0.002
"""It ranks the mistakes of a game that was already won or lost."""
_LEAST_COSTS: dict[Grade, float] = {"blunder": 8, "mistake": 4, "inaccuracy": 1.5}
"""In prestige. Anything less is within the error of the estimate."""


class Moment(NamedTuple):
    """A move worth looking at again, and what the coach says of it."""

    number: int
    lines: list[Message]
    faulted: bool = False
    """Whether the move was a mistake, and not only the turning point."""


def _asked_for(turn: Turn) -> bool:
    """Whether a lesson of the guided game asked for the move."""
    by_learner = turn.guided and turn.position.turn == LEARNER
    return by_learner and turn.move in guided_moves(turn.position)


def _excuse(turn: Turn) -> list[Message]:
    """For the one move that a lesson asks for though it lowers the learner's chances."""
    return [FOR_PRACTICE] if turn.move in BUILDINGS and _asked_for(turn) else []


class GameReview:
    """It fills in move by move. Moves are numbered from 1.

    With no `seat` every player's moves are graded.
    """

    def __init__(self, record: Record, seat: int | None) -> None:
        self.record = record
        self.seat = seat
        self.running = False
        self.grades: dict[int, Grade] = {}
        self._turns = turns(record)
        self._estimator = ChanceEstimator()
        self._moves: list[ChartedMove] = []
        self._mistakes: dict[int, Mistake] = {}

    @property
    def next_turn(self) -> Turn | None:
        """None once it is complete."""
        return self._turns[len(self._moves)] if len(self._moves) < len(self._turns) else None

    @property
    def turns_left(self) -> list[Turn]:
        return self._turns[len(self._moves) :]

    def add(self, move: MoveReview) -> None:
        turn = self._turns[len(self._moves)]
        self._moves.append(chart_move(self._estimator, turn, move))
        if self.seat in (None, move.seat) and self._was_chosen(turn):
            self.grades[move.number] = self._grade(move)

    def _was_chosen(self, turn: Turn) -> bool:
        """Whether the player had a choice, and made it for its worth."""
        own = turn.move != SKIP and self.record.made_by(turn.number - 1) is None
        return own and len(legal_moves(turn.position)) > 1 and not _excuse(turn)

    def _grade(self, move: MoveReview) -> Grade:
        if move.move == move.best:
            return "best"
        if _asked_for(self._turns[move.number - 1]):
            return "good"
        return next((grade for grade, cost in _LEAST_COSTS.items() if move.cost >= cost), "good")

    def faults_own(self, move: MoveReview) -> bool:
        """Whether a move is the reader's, and had a clearly better alternative."""
        return move.seat == self.seat and self._grade(move) in _LEAST_COSTS

    @property
    def tally(self) -> dict[Grade, Message]:
        """How many moves have each grade. It also serves as the key to their marks."""
        count = Counter(self.grades.values())
        words: dict[Grade, Message] = {
            "best": plural("{count} best move", "{count} best moves", count["best"]),
            "good": plural("{count} good move", "{count} good moves", count["good"]),
            "inaccuracy": plural("{count} inaccuracy", "{count} inaccuracies", count["inaccuracy"]),
            "mistake": plural("{count} mistake", "{count} mistakes", count["mistake"]),
            "blunder": plural("{count} blunder", "{count} blunders", count["blunder"]),
        }
        return {grade: text for grade, text in words.items() if count[grade]}

    @property
    def faulted(self) -> list[int]:
        """The numbers of the moves that had a clearly better alternative."""
        return [number for number, grade in self.grades.items() if grade in _LEAST_COSTS]

    @property
    def moments(self) -> list[Moment]:
        """The turning point and the mistakes that mattered most, in the order of play."""
        if self.next_turn is not None:
            return []
        numbers, turning, moments = self._worst_mistakes(), self._turning_point(), []
        for number in sorted(numbers | {turning.number} if turning else numbers):
            lines = list(turning.lines) if turning and turning.number == number else []
            if mistake := self.mistake(number):
                cost, *advice = mistake_lines(mistake, own=self.seat is not None)
                lines = [cost, *lines, *advice]
            lines += _excuse(self._turns[number - 1])
            moments.append(Moment(number, lines, mistake is not None))
        return moments

    def _worst_mistakes(self) -> set[int]:
        """The one that cost most prestige, and those that cost most of the chance of winning."""
        by_cost = sorted(self.faulted, key=lambda number: -self._moves[number - 1].cost)
        by_harm = sorted(by_cost[1:], key=self._harm, reverse=True)
        return set([*by_cost[:1], *by_harm][:MISTAKES_SHOWN])

    def _harm(self, number: int) -> float:
        move = self._moves[number - 1]
        return move.chance_lost + _CHANCE_PER_PRESTIGE * move.cost

    def _chances(self) -> list[tuple[float, ...]]:
        """Before the first move, and after each."""
        players = len(self.record.players)
        return [(1 / players,) * players, *(move.chances for move in self._moves)]

    def _turning_point(self) -> Moment | None:
        """The move, by anyone, that added most to the final leader's chance, and for good."""
        last = self._chances()[-1]
        leader = last.index(max(last))
        chances = [of_all[leader] for of_all in self._chances()]
        swings = {
            move.number: min(chances[move.number :]) - chances[move.number - 1]
            for move in self._moves[1:]  # Before the first, the chances are only a blind guess.
            if move.move != SKIP and chances[move.number] >= chances[0] + _LEAST_EDGE
        }
        if self.next_turn is not None or max(swings.values(), default=0) < _LEAST_SWING:
            return None
        number = max(swings, key=swings.__getitem__)
        swing = msg(
            "The chances of {player} went from {before} to {after}.",
            player=Player(self.record.players[leader], leader),
            before=percent(chances[number - 1]),
            after=percent(chances[number]),
        )
        was_ahead = chances[number - 1] >= _FAVOURITE
        return Moment(number, [self._cause(number, swings[number], was_ahead), swing])

    def _cause(self, number: int, swing: float, was_ahead: bool) -> Message:
        """A round's new cards first show in the chances after its first move."""
        move, position = self._moves[number - 1], self._turns[number - 1].position
        dealt = self._turns[number - 2].position.round < position.round
        if dealt and move.chance_lost < swing / 2:
            turned = msg("The game turned on the cards of round {number}.", number=position.round)
            grew = msg("The lead grew with the cards of round {number}.", number=position.round)
        elif number in self.faulted:
            turned, grew = msg("The game turned on this move."), msg("The lead grew on this move.")
        else:
            player = Player(self.record.players[move.seat], move.seat)
            chosen = choice_name(position, move.move)
            turned = msg(
                "The game turned in round {number}, when {player} chose {move}.",
                number=position.round,
                player=player,
                move=chosen,
            )
            grew = msg(
                "The lead grew in round {number}, when {player} chose {move}.",
                number=position.round,
                player=player,
                move=chosen,
            )
        return grew if was_ahead else turned

    def mistake(self, number: int) -> Mistake | None:
        if self.grades.get(number) not in _LEAST_COSTS:
            return None
        if number not in self._mistakes:
            turn, *later = self._turns[number - 1 :]
            self._mistakes[number] = coach.mistake(turn, self._moves[number - 1], later)
        return self._mistakes[number]

    def remark(self, number: int) -> list[Message]:
        """What the coach says of a move: its grade, and whether the game turned on it."""
        turning = self._turning_point()
        turned = turning.lines if turning and turning.number == number else []
        return [*self._verdict(number), *turned]

    def _verdict(self, number: int) -> list[Message]:
        if not 0 < number <= len(self._moves):
            return []
        turn, seat = self._turns[number - 1], self._moves[number - 1].seat
        if mistake := self.mistake(number):
            verdict = {
                "inaccuracy": msg("An inaccuracy."),
                "mistake": msg("A mistake."),
                "blunder": msg("A blunder."),
            }[self.grades[number]]
            return [verdict, *mistake_lines(mistake, own=self.seat is not None)]
        player = Player(self.record.players[seat], seat)
        chosen = choice_name(turn.position, turn.move)
        free_choice = turn.position.round == 1 and turn.position.phase == "pick"
        if _asked_for(turn) and not free_choice:
            told = msg("{player} chose {move}, as the lesson asked.", player=player, move=chosen)
            return [told, *_excuse(turn)]
        if number not in self.grades:
            return []
        if self.grades[number] == "best":
            return [msg("{player} chose {move}: the best move.", player=player, move=chosen)]
        return [msg("{player} chose {move}: a good move.", player=player, move=chosen)]

    @property
    def progress(self) -> Message | None:
        if self.next_turn is None:
            return None
        done = len(self._moves) / len(self._turns)
        return msg("The coach is going over the game: {share}", share=percent(done))

    def chart(self, cursor: int | None = None) -> Chart:
        """Point n is the position after n moves."""
        players = [Player(nickname, seat) for seat, nickname in enumerate(self.record.players)]
        chances = self._chances()
        rounds = [turn.position.round for turn in self._turns]
        begins = [n == 0 or round_ != rounds[n - 1] for n, round_ in enumerate(rounds)]
        labels: list[Argument] = [r if new else "" for r, new in zip(rounds, begins, strict=True)]
        ends = [n for n, new in enumerate([*begins, True]) if new and 0 < n < len(chances)]
        title = msg("Chances of winning")
        return Chart(
            title=title,
            kind="line",
            labels=(*labels, ""),
            series=tuple(
                Series(player, tuple(point[seat] for point in chances), seat)
                for seat, player in enumerate(players)
            ),
            listing=Listing(
                title,
                (msg("After round"), *players),
                [(rounds[n - 1], *map(percent, chances[n])) for n in ends],
            ),
            percent=True,
            cursor=cursor,
            names=tuple(
                msg("Round {round}, move {number}", round=round_, number=number)
                for number, round_ in enumerate([1, *rounds])
            ),
        )
