"""The page of a signed-in browser: the presenter's screen, with whatever its tab has open."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve, frozen

from mesos.frontends.web.core import Core, News
from mesos.frontends.web.pages import figures, labels
from mesos.frontends.web.pages.address import Address
from mesos.frontends.web.pages.board import Table
from mesos.frontends.web.pages.controls import Controls, shown_chat
from mesos.frontends.web.pages.document import render
from mesos.frontends.web.pages.fragments import Fragments, fragments_of
from mesos.frontends.web.pages.news import Report, report
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.message import msg
from mesos.presentation.pages import ReplayPage
from mesos.presentation.presenter import Presenter, View
from mesos.presentation.views.board import Board
from mesos.presentation.views.match import MatchView
from mesos.presentation.views.pages import ReplayView
from mesos.presentation.views.screen import Banner
from mesos.presentation.words.game.cards import glossary
from mesos.presentation.words.game.guide import GUIDE, LEGEND
from mesos.rules import CARDS

_PICTURES = {
    "goal": "hunter-1a",
    "round": "builder-1a",
    "characters": "shaman-1a",
    "events": "hunt-1",
    "buildings": "set-food",
    "scoring": "artist-1a",
    "strategy": "gatherer-1a",
}
"""The card that is shown beside a topic of the guide."""
# The tribe and the log are missing: on a large screen they are panels of the board.
_SHEETS = {
    "menu": labels.menu,
    "score": labels.score,
    "ledger": labels.ledger,
    "to-come": labels.to_come,
    "log": labels.log,
}


_MARK = "\0"
"""Stands for the core's mark, which is all that differs between two spectators' pages."""

BoardView = MatchView | ReplayView


@frozen(kw_only=True)
class _Page:
    """All that a page shows, but for the chat and an open sheet."""

    view: View
    address: Address
    state: dict[str, object]
    """What the script reads."""
    news: Report
    banner: Banner | None
    unread: int
    waited_for: bool
    asked: bool


def version_of(presenter: Presenter) -> str:
    """The table that the player is at and, after a dot, the version of its position."""
    lobby, match = presenter.model.lobby, presenter.model.live_match
    if match:
        return f"{match.id}.{match.version}"
    return lobby.lobby if lobby else ""


def shown_board(presenter: Presenter) -> Board | None:
    view = presenter.screen
    return view.board if isinstance(view, BoardView) else None


def screen_page(
    writer: Writer,
    core: Core,
    address: Address,
    news: Sequence[News],
    *,
    refused: bool,
    asked: bool,
) -> str:
    """`asked` is whether it answers something that the player did, and not a poll."""
    presenter = core.presenter
    view = presenter.screen
    address = _fitted(address, presenter, view, turn_came="turn" in news)
    if address.sheet == "talk" or view.name in ("lobby", "result"):
        core.unread_chat = 0
    table = view.board.position.nicknames if isinstance(view, BoardView) else None
    fragments = core.fragments = fragments_of(writer, table)
    page = _Page(
        view=view,
        address=address,
        state=_script_state(presenter, view, address, refused),
        news=_news(presenter, view, address, news, asked),
        banner=presenter.banner,
        unread=core.unread_chat,
        waited_for=_is_waited_for(presenter),
        asked=asked,
    )
    draw = partial(_draw, fragments, presenter, page)
    if isinstance(view, MatchView) and view.board.seat is None and not address.sheet:
        # The clock's fractions of a second would make each spectator's page differ.
        alike = evolve(page, view=evolve(view, clock=view.clock and round(view.clock)))
        html = fragments.for_spectators((alike, shown_chat(presenter)), draw)
    else:
        html = draw()
    return html.replace(_MARK, core.mark, 1)


def _draw(fragments: Fragments, presenter: Presenter, page: _Page) -> str:
    writer, view, address, news = fragments.writer, page.view, page.address, page.news
    controls = Controls(fragments, presenter, view.actions, address)
    if isinstance(view, BoardView):
        saved = presenter.page.match if isinstance(presenter.page, ReplayPage) else None
        table = Table(fragments, view, address)
        template, context = "board.html", {"table": table, "saved_match": saved}
        if page.asked and not address.sheet:
            news = evolve(news, spoken=[*news.spoken, *table.spoken()])
    else:
        template, context = f"{view.name}.html", _page_context(presenter, view)
    question = controls.question
    sheet_title = question.label if question else _SHEETS.get(address.sheet)
    return render(
        template,
        writer,
        page.state,
        title=writer.text(msg("● Your turn") if page.waited_for else view.title),
        your_turn=page.waited_for,
        view=view,
        here=address,
        c=controls,
        banner=page.banner,
        unread=page.unread,
        news=news,
        figures=figures,
        covered=sheet_title is not None,
        sheet_title=sheet_title,
        **context,
    )


def _script_state(
    presenter: Presenter, view: View, address: Address, refused: bool
) -> dict[str, object]:
    match, display = presenter.model.live_match, presenter.preferences.current.display
    return {
        "seen": _MARK,
        "url": address,
        "screen": view.name,
        "sheet": address.sheet + address.ask,
        "depth": len(presenter.pages) + bool(address.sheet),
        "version": version_of(presenter),
        "staged": " ".join(match.staged) if match else "",
        "pace": display.pace,
        "volume": 0 if display.muted else display.volume / 100,
        "previews": f"{address.root}/preview",
        "refused": "" if refused else None,
        "auto": _automatic_action(view, address),
    }


def _news(
    presenter: Presenter, view: View, address: Address, news: Sequence[News], asked: bool
) -> Report:
    told = report(news, chat_in_view=address.sheet == "talk")
    if not isinstance(view, BoardView):
        told.steps = []
    if isinstance(view, MatchView) and "turn" in news:
        told.spoken.append(view.prompt)
    if view.name == "result" and "over" in news:
        told.spoken += [entry.text for entry in told.notices]  # The page's headline says it.
        told.notices = []
    if view.name == "lobby" and told.notices and not asked:
        told.alerts.append("chat")  # Someone has come or gone, and the host may be in another tab.
    if not presenter.preferences.current.bell:
        told.alerts = [alert for alert in told.alerts if alert != "turn"]
    return told


def _is_waited_for(presenter: Presenter) -> bool:
    """Here or at another table."""
    match = presenter.model.live_match
    if match and match.my_turn and not match.paused:
        return True
    return any(seat.your_turn for seat in presenter.model.other_seats)


def _fitted(address: Address, presenter: Presenter, view: View, turn_came: bool) -> Address:
    """Without what the address asks for that this screen does not have."""
    address = address.but(page=presenter.page.name if presenter.page else "")
    if address.sheet == "ask" and Controls.asked(presenter, address.ask) is None:
        address = address.closed
    if not isinstance(view, BoardView):
        address = address.but(seat="", look="", play="")
        return address if address.sheet in ("menu", "ask") else address.closed
    position = view.board.position
    gone = address.look in CARDS and address.look not in position.upper + position.lower
    running = isinstance(view, ReplayView) and view.cursor.number < view.cursor.last
    return address.but(
        look="" if gone or turn_came else address.look,
        seat=address.seat if address.seat and int(address.seat) in position.seats else "",
        play=address.play if running else "",
    )


def _automatic_action(view: View, address: Address) -> str | None:
    """What the script posts by itself once the pieces have come to rest."""
    if not isinstance(view, ReplayView) or not (view.recap or address.play):
        return None
    return "step:" if view.cursor.number < view.cursor.last else "back:"


def _page_context(presenter: Presenter, view: View) -> dict[str, Any]:
    if view.name == "tables":
        return {"welcome": presenter.welcome, "solo": presenter.solo}
    if view.name == "lobby":
        return {"goal": GUIDE[0], "pictures": _PICTURES}
    if view.name == "guide":
        return {"topics": GUIDE, "legend": LEGEND, "glossary": glossary(), "pictures": _PICTURES}
    return {}
