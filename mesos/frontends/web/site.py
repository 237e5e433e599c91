"""The site's addresses, and what answers at each."""

import re

import orjson
from twisted.web import http

from mesos.frontends.web import entrance
from mesos.frontends.web.cores import Cores
from mesos.frontends.web.files import FILES
from mesos.frontends.web.http.guard import JSON, Call, Rejected, Rejection, Reply
from mesos.frontends.web.pages.document import rejection_page
from mesos.frontends.web.tab import Tab
from mesos.frontends.web.visit import Host, Visit, accepted_languages, writer_for
from mesos.presentation.catalogues import best_language
from mesos.protocol.errors import Refusal

_FILE = re.compile(r"/s/\w+/(?P<name>[\w.-]+)")
# A chat app may take the punctuation after a link for a part of it.
_INVITATION = re.compile(r"/t/(?P<code>[A-Za-z0-9]{1,32})([^A-Za-z0-9].{0,20})?")
_HIDDEN_SECONDS = 60


class Site:
    def __init__(self, host: Host, cores: Cores) -> None:
        self._host = host
        self._cores = cores

    async def answer(self, call: Call) -> Reply:
        if call.method == "GET" and (file := _file(call.path)):
            return file
        visit = Visit(call, self._host)
        if invitation := _INVITATION.fullmatch(call.path):
            return await entrance.invitation(visit, self._cores, invitation["code"].upper())
        match call.path, call.method:
            case "/", _:
                return await self._home(visit)
            case "/link", _:
                return await entrance.link(visit, self._cores)
            case "/preview", "GET" if core := self._cores.find(visit.credentials):
                return Tab(visit, core).preview()
            case "/record", "GET" if core := self._cores.find(visit.credentials):
                return await Tab(visit, core).record()
        raise Rejected(Rejection.NOT_FOUND)

    def explain(self, rejection: Rejection, languages: str, root: str) -> Reply:
        writer = writer_for(best_language(accepted_languages(languages)), root)
        return Reply(rejection_page(writer, rejection, root).encode(), status=rejection.status)

    def health(self) -> Reply:
        health = dict(self._host.health())
        status = http.OK if health["ok"] else http.SERVICE_UNAVAILABLE
        return Reply(orjson.dumps(health), JSON, status)

    async def _home(self, visit: Visit) -> Reply:
        if visit.credentials is None or "secret" in visit.call.fields:
            return await entrance.front_door(visit, self._cores)
        if visit.field("looking") == "no" and not self._cores.find(visit.credentials):
            # A phone in a pocket must not take the player's place from another of their devices.
            return visit.nothing_new(_HIDDEN_SECONDS)
        try:
            core = await entrance.open_core(visit, self._cores, visit.credentials)
        except Refusal as refusal:
            return entrance.turned_away(visit, refusal)
        reply = await Tab(visit, core).answer()
        if visit.credentials is None:
            self._cores.close(core)
        return reply


def _file(path: str) -> Reply | None:
    if path == "/robots.txt":
        return Reply(b"User-agent: *\nDisallow: /\n", "text/plain")
    if path == "/favicon.ico":
        return FILES.find("window-icon.svg")
    named = _FILE.fullmatch(path)
    return FILES.find(named["name"]) if named else None
