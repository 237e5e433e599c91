"""The frame of every page, and the pages that need no core."""

from collections.abc import Mapping
from functools import lru_cache, partial
from html import escape
from types import SimpleNamespace
from typing import Any

from attrs import field, frozen
from markupsafe import Markup

from mesos.frontends.web.files import FILES
from mesos.frontends.web.http.guard import Rejection
from mesos.frontends.web.pages import labels
from mesos.frontends.web.pages.pieces import face
from mesos.frontends.web.pages.templates import environment, macros
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.catalogues import language_name
from mesos.presentation.message import Message, msg
from mesos.protocol.text import MAX_NICKNAME
from mesos.rules import CHARACTERS

_ILLUSTRATION = [
    next(card.id for card in CHARACTERS.values() if card.type == kind)
    for kind in ("gatherer", "inventor", "builder", "shaman", "hunter")
]

_REJECTIONS = {
    Rejection.MALFORMED: msg("That request made no sense."),
    Rejection.UNKNOWN_HOST: msg(
        "This server does not know itself by that name. Its host can add the name with --url."
    ),
    Rejection.CLEAR_HTTP: msg(
        "This connection is not encrypted, so the server takes it only from its own network. "
        "Ask the host for an https link: the option --tunnel gives them one."
    ),
    Rejection.OTHER_SITE: msg(
        "That request seems to come from another site, so nothing was done. "
        "If this server is behind a proxy, its host must give the option --url."
    ),
    Rejection.NOT_FOUND: msg("There is no such page. Check that the link is whole."),
    Rejection.WRONG_METHOD: msg("That request made no sense."),
    Rejection.TOO_FREQUENT: msg("Too many requests. Wait a moment."),
    Rejection.FULL: msg("This server is full. Try again soon."),
    Rejection.FAULT: msg("Something went wrong in the server. Try again."),
}


@frozen(kw_only=True)
class Welcome:
    """A page before the sign-in. With a `button`, it has a form that posts to `url`."""

    url: str
    heading: Message
    button: Message | None = None
    nickname: str = ""
    asks_name: bool = False
    secret: str = ""
    at_once: bool = False
    """Whether the script sends the form without waiting for a tap."""
    problem: Message | None = None
    way_back: bool = False
    language_urls: Mapping[str, str] = field(factory=dict)


def render(template: str, writer: Writer, state: Mapping[str, object], **context: Any) -> str:
    """`state` is what the script reads from the page's root element."""
    usual = {"edition": FILES.edition, "seen": "", "depth": 0, "version": "", "staged": ""}
    state = usual | dict(state)
    return (
        environment()
        .get_template(template)
        .render(
            {"news": None} | context,
            w=writer,
            say=labels,
            said=_said(writer),
            face=partial(face, writer),
            head=_head(writer, context.get("your_turn", False)),
            attributes=_attributes(state),
            state=state,
        )
    )


@lru_cache(32)
def _head(writer: Writer, your_turn: bool) -> Markup:
    return macros(writer, "head.html").head(your_turn, FILES.scripts)


@lru_cache(16)
def _said(writer: Writer) -> SimpleNamespace:
    """The labels as text, for templates to reach as `said.NAME`."""
    messages = {name: value for name, value in vars(labels).items() if isinstance(value, Message)}
    return SimpleNamespace(**{name: writer.text(value) for name, value in messages.items()})


def _attributes(state: Mapping[str, object]) -> Markup:
    given = [(name, str(value)) for name, value in state.items() if value is not None]
    return Markup(" ".join([f'data-{name}="{escape(value)}"' for name, value in given]))


def welcome_page(writer: Writer, root: str, welcome: Welcome) -> str:
    return render(
        "welcome.html",
        writer,
        {"url": welcome.url, "screen": "welcome"},
        title=writer.text(welcome.heading),
        root=root,
        welcome=welcome,
        cards=_ILLUSTRATION,
        longest_name=MAX_NICKNAME,
        language_name=language_name,
    )


def rejection_page(writer: Writer, rejection: Rejection, root: str) -> str:
    """It must read well bare, since some visitors are refused the style sheet too."""
    template = environment().get_template("rejection.html")
    return template.render(w=writer, say=labels, root=root, reason=_REJECTIONS[rejection])
