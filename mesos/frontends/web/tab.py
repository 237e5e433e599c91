"""Answering one request of a signed-in browser: a visit, an action or a poll."""

from contextlib import suppress

from twisted.web import http

from mesos.frontends.web.core import Core, Moved, News
from mesos.frontends.web.http.guard import JSON, Rejected, Rejection, Reply
from mesos.frontends.web.own_actions import SIGN_OUT
from mesos.frontends.web.pages.address import Address
from mesos.frontends.web.pages.screens import screen_page, shown_board, version_of
from mesos.frontends.web.pages.tips import tip
from mesos.frontends.web.polls import PollEnd
from mesos.frontends.web.visit import Visit, writer_for
from mesos.presentation.actions.replay import match_number
from mesos.presentation.message import msg
from mesos.presentation.pages import ReplayPage
from mesos.presentation.problem import Problem
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.reasons import Reason
from mesos.protocol.records import encode_record

_PAGE_OPENERS = {"rankings": "ranking", "settings": "settings", "guide": "guide"}
_VALUE = "value-"
_CROWDED_SECONDS = 10


class Tab:
    """One tab of a browser, for the length of one request."""

    def __init__(self, visit: Visit, core: Core) -> None:
        self._visit = visit
        self._core = core
        self._presenter = core.presenter
        self._address = Address.read(visit.root, visit.call.fields)
        self._seen = visit.field("seen")
        self._news: list[News] = []
        self._refused = False

    async def answer(self) -> Reply:
        visit, core = self._visit, self._core
        with core.serving(looking=visit.field("looking") != "no"):
            if visit.call.method == "GET" and visit.field("poll"):
                return await self._poll()
            core.polls.end(visit.field("tab"))
            if visit.call.method == "POST":
                return await self._act()
            await core.run(self._go_to_page())
            return self._page()

    async def arrive(self, table: str | None = None) -> Reply:
        """The answer to a sign-in, or to an invitation to a table."""
        with self._core.serving(looking=True):
            self._seen = self._core.mark
            if table:
                self._refused = not await self._presenter.attempt(self._join(table))
            return self._after_post()

    def preview(self) -> Reply:
        board = shown_board(self._presenter)
        writer = writer_for(self._presenter.translator.language, self._visit.root)
        html = tip(writer, board, self._visit.field("of")) if board else None
        if html is None:
            raise Rejected(Rejection.NOT_FOUND)
        return Reply(html.encode())

    async def record(self) -> Reply:
        """A finished match, as a file to keep."""
        number = match_number(self._visit.field("match"))
        try:
            record = await self._presenter.client.record(number or 0)
        except Refusal:
            raise Rejected(Rejection.NOT_FOUND) from None
        headers = {"content-disposition": f'attachment; filename="mesos-{number}.json"'}
        return Reply(encode_record(record), JSON, http.OK, headers)

    async def _join(self, table: str) -> None:
        """Someone who comes too late for a seat watches instead, if the table is public."""
        try:
            await self._presenter.perform("join", table)
        except Refusal as refusal:
            if refusal.reason == Reason.TABLE_STARTED.name.lower():
                with suppress(Refusal):
                    await self._presenter.perform("watch", table)
            raise

    async def _poll(self) -> Reply:
        visit, core = self._visit, self._core
        if self._seen == core.mark:
            if visit.field("poll") != "wait":
                return self._nothing_new()
            end = await core.polls.wait(visit.field("tab"), visit.call.dropped)
            if end is not PollEnd.CHANGED:
                return self._nothing_new(_CROWDED_SECONDS if end is PollEnd.CROWDED_OUT else 0)
        await core.turn()
        return self._nothing_new() if visit.call.dropped.called else self._page()

    async def _go_to_page(self) -> None:
        """Open or close the presenter's pages as the address says, as after Back or a reload."""
        presenter, wanted = self._presenter, self._address.page
        if wanted in _PAGE_OPENERS and all(page.name != wanted for page in presenter.pages):
            await presenter.perform(_PAGE_OPENERS[wanted])
        while presenter.page and presenter.page.name != wanted:
            presenter.close_page()

    async def _act(self) -> Reply:
        visit, presenter = self._visit, self._presenter
        id, _, argument = visit.field("action").partition(":")
        self._seen = self._seen or self._core.mark
        replay = presenter.page if isinstance(presenter.page, ReplayPage) else None
        number = replay.cursor.number if replay else 0
        self._refused = not await self._core.run(self._perform(id, argument))
        if replay and replay.cursor.number == number + 1:
            step = replay.cursor.steps[number + 1]
            self._news.append(Moved(step.position.nicknames, step.events))
        if id == SIGN_OUT and not self._refused:
            visit.credentials = None
            return visit.redirect(f"{visit.root}/")
        address = self._address.but(look="")
        stays_open = address.sheet == "talk" or (address.sheet == "ask" and self._refused)
        self._address = address if stays_open else address.closed
        return self._after_post()

    async def _perform(self, id: str, argument: str) -> None:
        visit, presenter = self._visit, self._presenter
        self._refuse_if_stale(id)
        values = {
            name.removeprefix(_VALUE): value
            for name, value in visit.call.fields.items()
            if name.startswith(_VALUE)
        }
        await presenter.perform(id, argument, values)

    def _refuse_if_stale(self, id: str) -> None:
        """An action is for the table on the page, and a move for its very position and plan."""
        visit, presenter = self._visit, self._presenter
        kind = presenter.action_types_by_id.get(id)
        if kind is None or kind.topic not in ("moves", "match", "tables"):
            return
        shown, current = visit.field("version"), version_of(presenter)
        stale = shown.partition(".")[0] != current.partition(".")[0]
        if kind.versioned:
            match = presenter.model.live_match
            staged = " ".join(match.staged) if match else ""
            stale = shown != current or visit.field("staged") != staged
        if stale:
            raise Problem(msg("This page was out of date. Look again."), Code.STALE_VERSION)

    def _after_post(self) -> Reply:
        """A plain form is sent on to an address that is safe to reload, unless it must be told."""
        if self._visit.by_script or self._refused:
            return self._page()
        self._visit.follow(self._core)
        page = self._presenter.page
        return self._visit.redirect(str(self._address.but(page=page.name if page else "")))

    def _nothing_new(self, retry_after: int = 0) -> Reply:
        self._visit.follow(self._core)
        return self._visit.nothing_new(retry_after)

    def _page(self) -> Reply:
        visit, core = self._visit, self._core
        visit.follow(core)
        self._presenter.site = visit.site_url
        writer = writer_for(self._presenter.translator.language, visit.root)
        news = core.news_since(self._seen)
        if self._presenter.page:  # The match goes on beneath it, unseen.
            news = [each for each in news if not isinstance(each, Moved)]
        news += self._news
        asked = not visit.field("poll")
        html = screen_page(writer, core, self._address, news, refused=self._refused, asked=asked)
        if "base" in visit.call.fields:
            return visit.patch(core.sent.patch(html, visit.field("base")))
        return visit.page(html)
