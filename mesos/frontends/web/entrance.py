"""Getting in: by a name, by an invitation to a table, or by a link from another device."""

from secrets import token_hex
from urllib.parse import urlencode

from mesos.client.client import Client
from mesos.frontends.web.cookies import Credentials
from mesos.frontends.web.core import Core
from mesos.frontends.web.cores import Arrival, Cores
from mesos.frontends.web.http.guard import Reply
from mesos.frontends.web.own_actions import OWN_ACTIONS
from mesos.frontends.web.pages.document import Welcome, welcome_page
from mesos.frontends.web.tab import Tab
from mesos.frontends.web.visit import Visit, accepted_languages
from mesos.presentation.catalogues import languages
from mesos.presentation.message import Message, Player, msg
from mesos.presentation.preferences import MemoryPreferences
from mesos.presentation.presenter import Presenter
from mesos.presentation.problem import Problem
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.text import clean_nickname, nickname_key, printable

_SECRET_BYTES = 20
_LONGEST_ECHO = 100


async def open_core(
    visit: Visit, cores: Cores, credentials: Credentials, single_use: bool = False
) -> Core:
    """Raises `Refusal`."""

    def make_presenter() -> Presenter:
        presenter = Presenter(
            Client(visit.host.clock),
            MemoryPreferences(visit.preferences),
            visit.host.advisor_for(visit.call.visitor.address),
            languages=accepted_languages(visit.call.languages),
            site=visit.site_url,
            extra=OWN_ACTIONS,
        )
        presenter.has_title = False
        visit.host.on_browser(presenter)
        return presenter

    arrival = Arrival(
        credentials=credentials,
        single_use=single_use,
        address=visit.call.visitor.address,
        invitation=visit.field("key") or None,
        make_presenter=make_presenter,
    )
    return await cores.open(arrival)


async def front_door(visit: Visit, cores: Cores) -> Reply:
    if visit.call.method == "POST" and "nickname" in visit.call.fields:
        return await _enter(visit, cores)
    if visit.field("seen"):
        return _ask(visit, problem=msg("This browser has lost its cookie, or does not keep any."))
    return _ask(visit)


async def invitation(visit: Visit, cores: Cores, code: str) -> Reply:
    """Only a POST takes the seat, since chat apps fetch a link to show what it is."""
    if visit.call.method == "POST":
        return await _enter(visit, cores, code)
    return _ask(visit, table=code, at_once=visit.credentials is not None)


async def link(visit: Visit, cores: Cores) -> Reply:
    """The secret is in the address's fragment, so it is the script that posts it."""
    nickname, known = printable(visit.field("name")[:_LONGEST_ECHO]), visit.credentials
    if visit.call.method == "POST":
        try:
            if not visit.field("secret"):
                raise Problem(msg("This link is cut short. Copy the whole of it."))
            linked = Credentials(clean_nickname(nickname), visit.field("secret"))
            core = await open_core(visit, cores, linked, single_use=True)
        except Refusal as refusal:
            return _link_failed(visit, refusal)
        if (earlier := cores.find(known)) and earlier is not core:
            cores.close(earlier)
        return await Tab(visit, core).arrive()
    # Anyone can send such a link, so it never replaces another identity without asking.
    warning = None
    if known and nickname_key(known.nickname) != nickname_key(nickname):
        warning = msg(
            "This browser is signed in as {player}. If you go on it forgets that nickname, "
            "which you keep only if another device has it.",
            player=Player(known.nickname),
        )
    welcome = Welcome(
        url=_url(visit),
        heading=msg("Play here as {player}", player=Player(nickname)),
        button=msg("Sign in"),
        nickname=nickname,
        at_once=warning is None,
        problem=warning,
        way_back=warning is not None,
    )
    return visit.page(welcome_page(visit.writer(), visit.root, welcome))


def turned_away(visit: Visit, refusal: Refusal, table: str | None = None) -> Reply:
    """For a browser whose cookie did not get it in."""
    if refusal.code not in (Code.NICKNAME_TAKEN, Code.BAD_NICKNAME):
        return _ask(visit, table=table, problem=explain(refusal))
    visit.credentials = None
    problem = msg(
        "This browser has been signed out. Choose a name, or open a link from another device."
    )
    return _ask(visit, table=table, problem=problem)


async def _enter(visit: Visit, cores: Cores, table: str | None = None) -> Reply:
    known = visit.credentials
    try:
        core = await open_core(visit, cores, known or _newcomer(visit), single_use=not known)
    except Refusal as refusal:
        if known:
            return turned_away(visit, refusal, table)
        return _ask(visit, table=table, problem=explain(refusal))
    return await Tab(visit, core).arrive(table)


def _newcomer(visit: Visit) -> Credentials:
    """The form's secret lets the same form be sent again if the first reply is lost."""
    secret = visit.field("secret")
    if len(secret) != 2 * _SECRET_BYTES:
        secret = token_hex(_SECRET_BYTES)
    return Credentials(clean_nickname(visit.field("nickname")), secret)


def _link_failed(visit: Visit, refusal: Refusal) -> Reply:
    spent = msg("This link has been used or has run out. Ask for a new one.")
    welcome = Welcome(
        url=_url(visit),
        heading=msg("Mesos"),
        problem=spent if refusal.code == Code.NICKNAME_TAKEN else explain(refusal),
        way_back=True,
    )
    return visit.page(welcome_page(visit.writer(), visit.root, welcome))


def _ask(
    visit: Visit, *, table: str | None = None, problem: Message | None = None, at_once: bool = False
) -> Reply:
    """The page that asks for a name, or that offers to go on under the cookie's."""
    known = visit.credentials
    heading, button = _offer(visit, table)
    welcome = Welcome(
        url=_url(visit),
        heading=heading,
        button=msg("Go on as {player}", player=Player(known.nickname)) if known else button,
        nickname=known.nickname if known else printable(visit.field("nickname")[:_LONGEST_ECHO]),
        asks_name=known is None,
        secret=token_hex(_SECRET_BYTES),
        at_once=at_once,
        problem=problem,
        language_urls={code: _url(visit, language=code) for code in languages()},
    )
    return visit.page(welcome_page(visit.writer(), visit.root, welcome))


def _offer(visit: Visit, table: str | None) -> tuple[Message, Message]:
    """A heading, and the button under it. A browser with a cookie may have a seat in the match."""
    if table is None:
        return msg("Grow a Stone Age tribe in ten rounds."), msg("Play")
    match None if visit.credentials else visit.host.match_access(table):
        case "public":
            return msg("Table {code} has started. You can watch.", code=table), msg("Watch")
        case "private":
            heading = msg("Table {code} has started, and takes no more players.", code=table)
            return heading, msg("See the other tables")
    return msg("You are invited to table {code}.", code=table), msg("Take my seat")


def _url(visit: Visit, **more: str) -> str:
    kept = {name: visit.field(name) for name in ("key", "name") if visit.field(name)}
    query = urlencode(kept | more)
    return visit.root + visit.call.path + (f"?{query}" if query else "")
