"""A browser's requests to a real server, as the page's script makes them."""

import re
from http.cookiejar import CookieJar
from io import BytesIO
from urllib.parse import urlencode

from twisted.web.client import Agent, CookieAgent, FileBodyProducer, readBody
from twisted.web.http_headers import Headers

from tests.frontends.web.rig import parse


class HttpBrowser:
    def __init__(self, reactor, site):
        self._agent = CookieAgent(Agent(reactor), CookieJar())
        self._site = site
        self.pages = 0

    def state(self, name):
        """Only the page's own tag is parsed, since a whole page costs more than to draw it."""
        tag = re.search(r'<div id="page"[^>]*>', self.html)[0]
        return parse(f"{tag}</div>").one(id="page").attributes.get(f"data-{name}")

    async def enter(self, nickname):
        await self._request("/")
        form = parse(self.html).one("form")
        secret = form.one(name="secret")["value"]
        await self._request(form["action"], {"nickname": nickname, "secret": secret})
        return self

    async def act(self, action, leads_to, **values):
        form = {"action": action, "version": self.state("version"), "staged": self.state("staged")}
        form |= {f"value-{name}": value for name, value in values.items()}
        await self._request(self._scripted(), form)
        assert self.state("refused") is None, self.html
        while self.state("screen") != leads_to:  # A busy server answers before it is done.
            await self.poll()

    async def poll(self):
        await self._request(self._scripted(poll="wait"))

    def _scripted(self, **more):
        url, query = self.state("url"), urlencode({"tab": 1, "seen": self.state("seen"), **more})
        return f"{url}{'&' if '?' in url else '?'}{query}"

    async def _request(self, path, form=None):
        method, body = b"GET", None
        if form is not None:
            method, body = b"POST", FileBodyProducer(BytesIO(urlencode(form).encode()))
        headers = Headers({"origin": [self._site]})
        response = await self._agent.request(method, f"{self._site}{path}".encode(), headers, body)
        text = (await readBody(response)).decode()
        if response.code == 303:
            await self._request(response.headers.getRawHeaders("location")[0])
        elif response.code != 204:
            assert response.code == 200, text
            self.html = text
            self.pages += 1
