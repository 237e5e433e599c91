"""What each screen says, and in what order, with the parts that go around a board."""

from attrs import evolve

from mesos.presentation.invitation import Invitation
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Card, Listed, Marked, Ordinal, Player, msg
from mesos.presentation.presenter import Presenter, View
from mesos.presentation.prose.blocks import Block, Item, aside, labelled, spaced, title, to_type
from mesos.presentation.prose.labels import card_labels, move_labels
from mesos.presentation.prose.offers import (
    explained,
    in_sentences,
    next_line,
    offers,
    open_actions,
    usage,
)
from mesos.presentation.prose.spoken import spoken_board, spoken_move
from mesos.presentation.views.match import HintView, MatchView
from mesos.presentation.views.pages import RankingsView, ReplayView
from mesos.presentation.views.report import ReportView
from mesos.presentation.views.result import ResultView
from mesos.presentation.views.screen import SettingsView, TitleView
from mesos.presentation.views.tables import LobbyView, TablesView
from mesos.presentation.words.game.hints import hint_lines
from mesos.presentation.words.game.previews import plan_lines
from mesos.protocol.text import BOT_SUFFIX


def screen_blocks(presenter: Presenter, view: View) -> list[Block]:
    """All that a screen shows, and what may be typed there."""
    actions = [*view.actions, *(each for each in presenter.offered() if each.group == "row")]
    match view:
        case TitleView():
            heading = title(msg("Mesos: grow a Stone Age tribe, in ten rounds."))
            return [heading, view.status] if view.status else [heading, *offers(actions)]
        case TablesView() if view.status:
            return [title(view.status)]
        case TablesView():
            return [*_tables(view), "", *offers(actions)]
        case LobbyView():
            return [*_lobby(view), "", *offers(actions)]
        case MatchView():
            return spoken_board(view.board)
        case ReplayView():
            remarks = [spaced(*view.remark)] if view.remark else []
            step = spoken_move(view.board, view.cursor.number)
            return [*step, *remarks, *chances(view), next_line(view.actions)]
        case ResultView():
            return [view.listing, *_result_notes(view), *([view.sheet] if view.standings else [])]
        case RankingsView():
            of_rows = [action for row in view.rows for action in row.actions]
            commands = next_line([*of_rows, *view.actions])
            return [view.listing, aside(view.span or view.empty), commands]
        case SettingsView():
            return [title(view.title), explained(open_actions(view.actions))]
        case ReportView():
            return [*_report(view), next_line(view.actions)]
    return [title(view.title), *offers(view.actions)]


def shortened(presenter: Presenter, view: View, lines: int) -> list[Block]:
    """For a screen that does not fit in so many lines. Only some have a shorter form."""
    if isinstance(view, TablesView) and not view.status:
        return _short_tables(presenter, view, lines)
    if isinstance(view, ResultView) and view.standings:
        rankings = [
            labelled(Player(each.nickname, each.seat), Listed(each.ranking, "comma"))
            for each in view.standings
            if each.ranking
        ]
        return [_short_sheet(view), *_result_notes(view), *rankings]
    return screen_blocks(presenter, view)


def _report(view: ReportView) -> list[Block]:
    blocks = [title(view.title), *view.lines, *_invitation(view.invitation)]
    for listing in (*view.listings, *(chart.listing for chart in view.charts)):
        blocks += ["", listing]
    return blocks


def _tables(view: TablesView) -> list[Block]:
    blocks: list[Block] = [title(view.last)] if view.last else []
    blocks += _invitation(view.invitation)
    blocks += [own_seats(view)] if view.seats else []
    if not view.tables:
        return [*blocks, title(view.empty)]
    listing = view.tables_listing
    return [*blocks, evolve(listing, title=labelled(listing.title, aside(view.summary)))]


def _short_tables(presenter: Presenter, view: TablesView, lines: int) -> list[Block]:
    """Fewer of the public tables, and the commands by name alone."""
    seats = len(view.seats) + 1 if view.seats else 0
    headings, commands = 1, 3
    room = lines - len(_tables(view)) - seats - headings - commands
    rows = [action for action in presenter.offered() if action.group == "row"]
    fewer = evolve(view, tables=view.tables[: max(1, room)])
    return [*_tables(fewer), next_line([*view.actions, *rows])]


def own_seats(view: TablesView) -> Listing:
    """Those that wait for the player stand out."""
    listing = view.seats_listing
    rows = [
        tuple(Marked(cell, "staged") for cell in row) if seat.your_turn else row
        for seat, row in zip(view.seats, listing.rows, strict=True)
    ]
    return evolve(listing, rows=rows)


def _lobby(view: LobbyView) -> list[Block]:
    settings, *terms = view.terms
    blocks: list[Block] = [labelled(title(msg("Table {code}", code=view.code)), settings)]
    blocks.append(spaced(*terms))
    for number, seat in enumerate(view.seats, 1):
        taken = labelled(seat.name, seat.role)
        blocks.append(Item(spaced(f"{number}.", taken if seat.nickname else aside(seat.name))))
    return [*blocks, view.status, *_invitation(view.invitation)]


def _invitation(invitation: Invitation | None) -> list[Block]:
    if invitation is None:
        return []
    advice = aside(msg("Type qr to see it as a QR code."))
    return [*invitation.lines, *([to_type(invitation.url), advice] if invitation.url else [])]


def _result_notes(view: ResultView) -> list[Block]:
    return [note for note in (view.share, view.status) if note]


def _short_sheet(view: ResultView) -> Listing:
    """With the places in its headings, and one row for the bonuses of all buildings."""
    places = {standing.seat: Ordinal(standing.place) for standing in view.standings}
    headings = [
        spaced(places[player.seat or 0], player.nickname.removesuffix(BOT_SUFFIX))
        for player in view.sheet.headings
        if isinstance(player, Player)
    ]
    *rows, total = (row for row in view.sheet.rows if not isinstance(row[0], Card))
    if bonuses := [row[1:] for row in view.sheet.rows if isinstance(row[0], Card)]:
        sums = (
            sum(n for n in column if isinstance(n, int)) for column in zip(*bonuses, strict=True)
        )
        rows.append((msg("Buildings' bonuses"), *sums))
    return Listing(view.headline, ("", *headings), [*rows, total], total=True)


def review_blocks(view: ResultView) -> list[Block]:
    """As far as the coach has got."""
    blocks: list[Block] = [title(view.review_note or msg("Key moments"))]
    for remark in view.review:
        advice = msg("To see it: {command}", command=usage(remark.action))
        blocks.append(spaced(*remark.lines, to_type(advice)))
    more = msg("Type replay to see the grade of each move, and to play on from any.")
    if view.tally_line:
        blocks.append(view.tally_line)
    return [*blocks, to_type(more), "", *([view.chart.listing] if view.chart else [])]


def chances(view: ReplayView) -> list[Argument]:
    """Everyone's chances at this step, once a review has got so far."""
    chart, number = view.chart, view.cursor.number
    if chart is None or any(number >= len(series.values) for series in chart.series):
        return []
    shares = [
        msg("{player} {share}%", player=series.label, share=round(100 * series.values[number]))
        for series in chart.series
    ]
    return [labelled(chart.title, Listed(shares, "comma"))]


# Around the board


def notes(presenter: Presenter, view: View) -> list[Argument]:
    """What goes on at the table, or what can follow a match. It should never scroll away."""
    if isinstance(view, ResultView):
        return [next_line(view.actions)]
    if isinstance(view, ReplayView):  # Paging and going back have keys.
        return in_sentences(a for a in view.actions if a.group != "paging" and a.id != "back")
    if not isinstance(view, MatchView):
        return []
    said = [Marked(note, "notice") for note in view.notes]
    watchers = [aside(view.watchers)] if view.watchers else []
    return [*said[:1], *table_offers(presenter, view), *said[1:], *watchers]


def hint_text(view: MatchView, hint: HintView) -> Argument:
    [label] = move_labels(view.board, [hint.move])
    reasons = hint_lines(hint.hint, card_labels(view.board))
    return spaced(title(msg("Hint:")), to_type(label), "—", *reasons)


def plan_blocks(view: MatchView, on_screen: bool) -> list[Block]:
    """The staged picks' outcome, and what may be typed next. A screen shows its own forecasts."""
    plan = view.board.plan
    assert plan is not None
    first, *rest = plan_lines(plan, with_forecasts=not on_screen)
    if not plan.complete:
        labels = " ".join(move_labels(view.board, plan.legal))
        advice = msg("Add one of {labels}; undo or cancel takes back.", labels=labels)
    elif on_screen:
        advice = msg("Enter or ok confirms; undo or cancel takes back.")
    else:
        advice = msg("ok confirms; undo or cancel takes back.")
    return [Marked(first, "staged"), spaced(*rest), to_type(advice)]


def table_offers(presenter: Presenter, view: MatchView) -> list[Argument]:
    """What the player may do besides moving, such as play on or go to another table."""
    kinds = presenter.action_types_by_id
    main = (each for each in view.actions if each.group == "main")
    return in_sentences(each for each in main if kinds[each.id].topic != "moves")
