"""One request, with what its cookies say, and the replies that can be made to it."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Literal

from attrs import evolve, frozen
from twisted.internet.interfaces import IReactorTime
from twisted.web import http

from mesos.frontends.web.cookies import Cookies
from mesos.frontends.web.core import Core
from mesos.frontends.web.files import FILES
from mesos.frontends.web.http.guard import JSON, Call, Reply
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.catalogues import languages
from mesos.presentation.interfaces import IAdvisor
from mesos.presentation.presenter import Presenter
from mesos.presentation.translator import translator_for

PAGE_HEADERS = {"mesos-page": "1"}
"""Tells the script that a reply is a page to show, and not a proxy's or the guard's refusal."""

_MOST_LANGUAGES = 10


@frozen
class Host:
    """What the site needs of the server that it runs in."""

    clock: IReactorTime
    server_id: Callable[[], str]
    advisor_for: Callable[[str], IAdvisor]
    """The coach for the visitors at an address, who share its time with other addresses."""
    match_access: Callable[[str], Literal["public", "private"] | None]
    """Of the match that is being played at the table with a code, if there is one."""
    url: Callable[[], str | None]
    share_url: Callable[[], str | None]
    health: Callable[[], Mapping[str, Any]]
    on_browser: Callable[[Presenter], object]


class Visit:
    """`credentials` and `preferences` go back into the cookies with the reply, if they change."""

    def __init__(self, call: Call, host: Host) -> None:
        self.call = call
        self.host = host
        self.root = call.visitor.root
        self.by_script = "tab" in call.fields
        self._cookies = Cookies(host.server_id())
        self.credentials = self._presented = self._cookies.credentials(call.cookies)
        self.preferences = self._presented_preferences = self._cookies.preferences(call.cookies)
        if (language := self.field("language")) in languages():
            self.preferences = evolve(self.preferences, language=language)

    def field(self, name: str) -> str:
        return self.call.fields.get(name, "")

    @property
    def site_url(self) -> str:
        """The address to give to friends."""
        visitor = self.call.visitor
        shared = self.host.share_url() if visitor.on_this_machine else None
        return self.host.url() or shared or visitor.origin + self.root

    def writer(self) -> Writer:
        """For a browser that has no core."""
        wanted = self.preferences.language, *accepted_languages(self.call.languages)
        return writer_for(translator_for(*wanted).language, self.root)

    def follow(self, core: Core) -> None:
        """Have the reply bring the browser's cookies up to date with its core."""
        self.credentials = core.credentials
        self.preferences = core.presenter.preferences.current

    def page(self, html: str, status: int = http.OK) -> Reply:
        return Reply(html.encode(), status=status, headers=PAGE_HEADERS, cookies=self._changes())

    def patch(self, json: bytes) -> Reply:
        return Reply(json, JSON, headers=PAGE_HEADERS, cookies=self._changes())

    def redirect(self, url: str) -> Reply:
        return Reply(status=http.SEE_OTHER, headers={"location": url}, cookies=self._changes())

    def nothing_new(self, retry_after: int = 0) -> Reply:
        headers = {"retry-after": str(retry_after)} if retry_after else {}
        return Reply(status=http.NO_CONTENT, headers=headers, cookies=self._changes())

    def _changes(self) -> dict[str, str]:
        changes: dict[str, str] = {}
        # Each whole page renews the identity, so that a player who keeps coming never loses it.
        if self.credentials != self._presented or (self.credentials and not self.by_script):
            changes |= self._cookies.of_credentials(self.credentials)
        if self.preferences != self._presented_preferences:
            changes |= self._cookies.of_preferences(self.preferences)
        return changes


def accepted_languages(header: str) -> list[str]:
    """The tags of an Accept-Language header, which browsers give in order of preference."""
    return [item.partition(";")[0].strip() for item in header.split(",")[:_MOST_LANGUAGES]]


@lru_cache(16)
def writer_for(language: str, root: str) -> Writer:
    return Writer(language, f"{root}/s/{FILES.edition}")
