"""A player's other devices, and being told of a turn while they are away."""

from collections.abc import Iterator

from mesos.presentation.actions.model import SIGNED_IN, Action, ActionType, Field, Request
from mesos.presentation.invitation import Invitation
from mesos.presentation.message import Listed, Message, Player, msg
from mesos.presentation.pages import ReportPage
from mesos.presentation.state import ScreenName, State
from mesos.protocol import commands, updates
from mesos.transports.dialing.address import link_url

_MAX_CODE = 100
_MAX_URL = 500


def _on_a_server(state: State) -> bool:
    return state.model.place != "outside" and not state.solo


def link_page(title: Message, url: str, *lines: Message) -> ReportPage:
    how = msg("Scan it or open it in a browser, or paste it into Mesos in place of a server.")
    return ReportPage(title, lines, invitation=Invitation(url, None, (how,)))


def _offer_link(state: State, screen: ScreenName) -> Iterator[Action]:
    if _on_a_server(state):
        yield Action(
            "link",
            msg("Add a device"),
            icon="link",
            help=msg("Play under this nickname on your phone or on another computer."),
        ).unless(None if state.site_url else msg("This server has no web address to link to."))


async def _link(state: State, request: Request) -> None:
    site, nickname = state.site_url, state.model.nickname
    assert site is not None
    reply = await state.client.ask(commands.LinkDevice(), updates.LinkCode)
    warning = msg(
        "Whoever opens this link becomes {player}, so keep it to yourself. "
        "It works once, for ten minutes.",
        player=Player(nickname),
    )
    code = "".join(filter(str.isprintable, reply.code[:_MAX_CODE]))
    state.open(link_page(msg("Add a device"), link_url(site, code, nickname), warning))


def _offer_sign_out_others(state: State, screen: ScreenName) -> Iterator[Action]:
    if _on_a_server(state):
        yield Action(
            "sign-out-others",
            msg("Sign out other devices"),
            question=msg("Sign out your other devices? Each will need a new link from this one."),
            style="danger",
            icon="lock",
        )


async def _sign_out_others(state: State, request: Request) -> None:
    await state.client.request(commands.SignOutDevices())
    state.note(msg("Your other devices are signed out."))


def _offer_notify(state: State, screen: ScreenName) -> Iterator[Action]:
    if _on_a_server(state):
        hosts = state.model.invitation.notify_hosts if state.model.invitation else ()
        note = msg(
            "Your own ntfy topic or Discord webhook, at {hosts}. Leave it empty to stop.",
            hosts=Listed(hosts, "or"),
        )
        yield Action(
            "notify",
            msg("Notify me of my turn"),
            fields=(Field("url", msg("Web address"), note=note, limit=_MAX_URL),),
            icon="sound",
        ).unless(None if hosts else msg("This server sends no notifications."))


async def _notify(state: State, request: Request) -> None:
    url = request["url"].strip()
    url = "" if url.lower() == "off" else url
    language = state.translator.language
    await state.client.request(commands.SetNotifications(url=url or None, language=language))
    told = msg("You will be told when a table has waited a minute for you.")
    state.note(told if url else msg("You will get no notifications."))


_SCREENS: tuple[ScreenName, ...] = (*SIGNED_IN, "settings")

ACTIONS = (
    ActionType(
        "link",
        msg("use this nickname on another device too"),
        "other",
        _SCREENS,
        _offer_link,
        _link,
        drawn_on=("settings",),
    ),
    ActionType(
        "sign-out-others",
        msg("sign out your other devices"),
        "other",
        _SCREENS,
        _offer_sign_out_others,
        _sign_out_others,
        drawn_on=("settings",),
    ),
    ActionType(
        "notify",
        msg("be told of your turn through ntfy or Discord; off stops it"),
        "other",
        _SCREENS,
        _offer_notify,
        _notify,
        drawn_on=("settings",),
    ),
)
