"""Each screen but the board, and the parts around the board, as lines for either console."""

from mesos.frontends.text.render.labels import card_labels, move_labels
from mesos.frontends.text.render.lines import BLANK, Line, styled, wrap_all
from mesos.frontends.text.render.offers import (
    explained,
    in_one_line,
    meaning,
    next_line,
    offers,
    open_actions,
    usage,
)
from mesos.frontends.text.render.table import table
from mesos.frontends.text.render.writer import Writer, short_name
from mesos.presentation.invitation import Invitation
from mesos.presentation.listing import Listing
from mesos.presentation.message import Card, Listed, Ordinal, Player, msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.views.match import LessonView, MatchView
from mesos.presentation.views.pages import RankingsView
from mesos.presentation.views.report import ReportView
from mesos.presentation.views.result import ResultView
from mesos.presentation.views.screen import Screen, SettingsView, TitleView
from mesos.presentation.views.tables import LobbyView, TablesView
from mesos.presentation.words.game.hints import hint_lines
from mesos.presentation.words.game.previews import plan_lines

BRIEF_OFFERS = 3
"""The lines that a screen's commands take when they are only named."""


def screen_lines(presenter: Presenter, view: Screen, width: int, height: int = 999) -> list[Line]:
    """What a screen shows, and what may be typed there. Long lists are cut to suit `height`."""
    writer = Writer(presenter.translator)
    actions = [*view.actions, *(each for each in presenter.offered() if each.group == "row")]
    match view:
        case TitleView():
            title = writer.line(msg("Mesos: grow a Stone Age tribe, in ten rounds."), style="title")
            return [
                title,
                *([writer.line(view.status)] if view.status else offers(writer, actions)),
            ]
        case TablesView() if view.status:
            return [writer.line(view.status, style="title")]
        case TablesView():
            lines = _tables(writer, view, width, height - BRIEF_OFFERS)
            in_full = [*lines, BLANK, *offers(writer, actions)]
            if len(wrap_all(in_full, width)) <= height:
                return in_full
            return [*lines, next_line(writer, actions)]
        case LobbyView():
            return [*_lobby(writer, view), BLANK, *offers(writer, actions)]
        case ResultView():
            return _result(writer, view, width, height)
        case RankingsView():
            lines = table(writer, view.listing, width)
            lines.append(writer.line(view.span or view.empty, style="dim"))
            of_rows = [action for row in view.rows for action in row.actions]
            return [*lines, next_line(writer, [*of_rows, *view.actions])]
        case SettingsView():
            return _settings(writer, view)
        case ReportView():
            return [*_report(writer, view, width), next_line(writer, view.actions)]
    return [writer.line(view.title, style="title"), *offers(writer, view.actions)]


def _report(writer: Writer, view: ReportView, width: int) -> list[Line]:
    lines = [writer.line(view.title, style="title"), *writer.lines(view.lines)]
    lines += invitation_lines(writer, view.invitation)
    for listing in (*view.listings, *(chart.listing for chart in view.charts)):
        lines += [BLANK, *table(writer, listing, width)]
    return lines


def _tables(writer: Writer, view: TablesView, width: int, height: int) -> list[Line]:
    lines = [writer.line(view.last, style="title")] if view.last else []
    lines += invitation_lines(writer, view.invitation)
    lines += seats_lines(writer, view, width) if view.seats else []
    if not view.tables:
        return [*lines, writer.line(view.empty, style="title")]
    tables = table(writer, view.tables_listing, width)
    tables[0] += [("", ": "), *writer.line(view.summary, style="dim")]
    return lines + tables[: max(3, height - len(lines))]


def seats_lines(writer: Writer, view: TablesView, width: int) -> list[Line]:
    lines = table(writer, view.seats_listing, width)
    for line, seat in zip(lines[2:], view.seats, strict=True):
        line[:] = [("staged", text) for _, text in line] if seat.your_turn else line
    return lines


def _lobby(writer: Writer, view: LobbyView) -> list[Line]:
    settings, *terms = view.terms
    title = writer.line(msg("Table {code}", code=view.code), style="title")
    lines = [[*title, ("", ": "), *writer.line(settings)], writer.line(*terms)]
    for number, seat in enumerate(view.seats, 1):
        taken = msg("{player} ({role})", player=seat.name, role=seat.role)
        name = writer.line(seat.name, style="dim") if seat.kind == "free" else writer.line(taken)
        lines.append([("", f"  {number}. "), *name])
    return [*lines, writer.line(view.status), *invitation_lines(writer, view.invitation)]


def invitation_lines(writer: Writer, invitation: Invitation | None) -> list[Line]:
    if invitation is None:
        return []
    lines = writer.lines(invitation.lines)
    if invitation.url:
        advice = writer.line(msg("Type qr to see it as a QR code."), style="dim")
        lines += [styled(invitation.url, "command"), advice]
    return lines


def _result(writer: Writer, view: ResultView, width: int, height: int) -> list[Line]:
    """Where there is no room for both, the places go into the score sheet's headings."""
    notes = writer.lines(line for line in (view.share, view.status) if line)
    sheet = table(writer, view.sheet, width) if view.standings else []
    in_full = [*table(writer, view.listing, width), *notes, *sheet]
    if not sheet or len(wrap_all(in_full, width)) <= height:
        return in_full
    rankings = [
        msg(
            "{player}: {text}",
            player=Player(each.nickname, each.seat),
            text=Listed(each.ranking, "comma"),
        )
        for each in view.standings
        if each.ranking
    ]
    return [*table(writer, _short_sheet(view), width), *notes, *writer.lines(rankings)]


def _short_sheet(view: ResultView) -> Listing:
    """With one row for the bonuses of all buildings."""
    places = {standing.seat: Ordinal(standing.place) for standing in view.standings}
    headings = [
        Listed(
            [places[player.seat or 0], Player(short_name(player.nickname), player.seat)], "space"
        )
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


def review_lines(writer: Writer, view: ResultView, width: int) -> list[Line]:
    """As far as the coach has got."""
    lines = [writer.line(view.review_note or msg("Your costliest choices"), style="title")]
    for remark in view.review:
        command = usage(remark.action) if remark.action else ""
        advice = writer.line(msg("To see it: {command}", command=command), style="command")
        lines.append([*writer.line(*remark.lines), ("", " "), *advice])
    more = msg("Type replay to see the grade of each move, and to play on from any.")
    chances = table(writer, view.chart.listing, width) if view.chart else []
    return [*lines, writer.line(more, style="command"), BLANK, *chances]


def _settings(writer: Writer, view: SettingsView) -> list[Line]:
    rows = [
        (usage(action), action.fields[0].statement if action.instant else meaning(action))
        for action in open_actions(view.actions)
    ]
    return [writer.line(view.title, style="title"), *explained(writer, rows)]


# Around the board


def hint_line(writer: Writer, view: MatchView) -> Line:
    assert view.hint is not None
    [label] = move_labels(view.board, [view.hint.move])
    reasons = writer.line(*hint_lines(view.hint.hint, card_labels(view.board)))
    return [
        *writer.line(msg("Hint:"), style="title"),
        ("command", f" {label}"),
        ("", " — "),
        *reasons,
    ]


def lesson_line(writer: Writer, lesson: LessonView) -> Line:
    return [*writer.line(lesson.title, style="title"), ("", " "), *writer.line(lesson.text)]


def plan_panel(writer: Writer, view: MatchView, on_screen: bool) -> list[Line]:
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
    return [
        writer.line(first, style="staged"),
        writer.line(*rest),
        writer.line(advice, style="command"),
    ]


def table_offers(presenter: Presenter, view: MatchView) -> Line:
    """What the player may do besides moving, such as play on or go to another table."""
    topics = {kind.id: kind.topic for kind in presenter.action_types}
    main = [each for each in view.actions if each.group == "main" and topics[each.id] != "moves"]
    return in_one_line(Writer(presenter.translator), main)
