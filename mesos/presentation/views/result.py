"""The end of a match: the places, the score sheet, the coach's review, and what next."""

from collections.abc import Mapping

from attrs import frozen

from mesos.presentation.actions.model import Action
from mesos.presentation.actions.practice import is_daily
from mesos.presentation.actions.review import moments_with_actions
from mesos.presentation.chart import Chart
from mesos.presentation.listing import Listing
from mesos.presentation.message import (
    Amount,
    Listed,
    Message,
    Ordinal,
    Player,
    msg,
    paragraph,
    plural,
)
from mesos.presentation.review import Grade
from mesos.presentation.state import State
from mesos.presentation.views.screen import Offers, Screen
from mesos.presentation.words.lobbies import names
from mesos.presentation.words.results import (
    ranking_lines,
    result_headline,
    result_sheet_listing,
    scores_chart,
    standings_listing,
)
from mesos.protocol.updates import GameOver
from mesos.rules.guided import GUIDED_DEAL


@frozen(kw_only=True)
class Standing:
    seat: int
    nickname: str
    place: int
    prestige: int
    food: int
    ranking: tuple[Message, ...]
    """Where the score stands among the best, and the new rating."""
    won: bool
    mine: bool


@frozen
class ReviewLine:
    lines: list[Message]
    action: Action


@frozen(kw_only=True)
class ResultView(Screen):
    name = "result"
    over: GameOver
    headline: Message
    standings: tuple[Standing, ...]
    """The winner first. Empty for an abandoned match."""
    listing: Listing
    """The standings as a table."""
    sheet: Listing
    scores: Chart | None
    """After each round. None while the match's history is not known."""
    review: tuple[ReviewLine, ...]
    chart: Chart | None
    """Everyone's chances of winning, once a review has begun."""
    review_note: Message | None
    """How far the review has got, or that it found no mistake."""
    tally: Mapping[Grade, Message]
    """How many of the player's moves have each grade."""
    share: Message | None
    """After a named deal, a line for friends who would try the same cards."""
    status: Message | None
    """Who offers a rematch, or is still at the table."""

    @property
    def tally_line(self) -> Message | None:
        grades = Listed(self.tally.values(), "comma")
        return msg("Your choices: {grades}.", grades=grades) if self.tally else None


def result_view(state: State, over: GameOver, offers: Offers) -> ResultView:
    match, me, review = state.model.match, state.model.nickname, state.review
    standings = [
        Standing(
            seat=seat,
            nickname=result.nickname,
            place=result.place,
            prestige=result.prestige,
            food=result.food,
            ranking=tuple(ranking_lines(over, result)),
            won=result.place == 1,
            mine=result.nickname == me,
        )
        for seat, result in enumerate(over.standings)
    ]
    own_seat = match.seat if match else None
    return ResultView(
        title=msg("Results"),
        actions=offers.own,
        over=over,
        headline=result_headline(over, own_seat),
        standings=tuple(sorted(standings, key=lambda standing: standing.place)),
        listing=standings_listing(over, own_seat),
        sheet=result_sheet_listing(over, match.history if match else ()),
        scores=scores_chart(match.history, match.position.nicknames) if match else None,
        review=tuple(
            ReviewLine(moment.lines, action) for moment, action in moments_with_actions(state)
        ),
        chart=review.chart() if review else None,
        review_note=_review_note(state),
        tally=review.tally if review else {},
        share=_share(state, over),
        status=state.busy or _offer(state) or _forfeit_note(state, over) or _company(state),
    )


def _review_note(state: State) -> Message | None:
    review = state.review
    if review is None or (review.next_turn is None and review.faulted):
        return None
    if review.next_turn and not review.running:
        return msg("The review was cut short. Ask for it again, and it goes on from there.")
    if not (review.progress or review.grades):
        return msg("You made no choice for the coach to look at.")
    return review.progress or msg("The coach finds no costly choice. Well played.")


def _share(state: State, over: GameOver) -> Message | None:
    match = state.model.match
    if match is None or match.seat is None or over.ending != "played" or match.id == state.retried:
        return None
    name, own, players = match.settings.deal, over.standings[match.seat], len(over.standings)
    if name is None or name == GUIDED_DEAL:
        return None
    score, place = Amount(own.prestige, "prestige"), Ordinal(own.place)
    if is_daily(match):
        return msg(
            "Mesos, deal of the day {date}: {score}, {place} of {players}. Can you beat it?",
            date=name,
            score=score,
            place=place,
            players=players,
        )
    return msg(
        "Mesos, deal “{name}”: {score}, {place} of {players}. Can you beat it?",
        name=name,
        score=score,
        place=place,
        players=players,
    )


def _offer(state: State) -> Message | None:
    offer = state.model.rematch
    return msg("{player} offers a rematch.", player=Player(offer.nickname)) if offer else None


def _forfeit_note(state: State, over: GameOver) -> Message | None:
    """Why the match was cut short, and why winning it may have earned nothing."""
    match = state.model.match
    if over.ending != "forfeit" or match is None:
        return None
    notes = []
    if resigned := [match.position.nicknames[seat] for seat in match.resigned]:
        notes.append(
            plural(
                "{players} resigned.", "{players} resigned.", len(resigned), players=names(resigned)
            )
        )
    unrewarded = any(r.place == 1 and not r.rating_change for r in over.standings)
    if unrewarded and not over.practice:
        notes.append(
            msg(
                "A forfeit earns no rating in round 1, "
                "or against someone who has never finished a match."
            )
        )
    return paragraph(*notes) if notes else None


def _company(state: State) -> Message | None:
    model = state.model
    if model.after is None or model.match is None:
        return None
    absent = (model.nickname, *model.after.away, *model.match.bots)
    present = [member for member in model.after.members if member not in absent]
    return msg("Still at the table: {players}.", players=names(present)) if present else None
