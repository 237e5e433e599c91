"""The web port of an in-memory server, and browsers that speak HTTP to it as the script does."""

import gzip
import re
from html import unescape
from html.parser import HTMLParser
from http.client import parse_headers
from http.cookies import SimpleCookie
from io import BytesIO
from itertools import count
from random import Random
from urllib.parse import urlencode

import orjson
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.error import ConnectionDone
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from mesos.frontends.web.cookies import Cookies
from mesos.frontends.web.front import WebFront
from mesos.server.rate_limits import AddressLimiter
from mesos.transports.websocket import WebSocketFactory
from tests.support.clients import QuickAdvisor, finish

HOST = "192.168.1.2:7470"
_VOID = {"meta", "link", "img", "input", "br"}


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def __getitem__(self, name):
        return self.attributes[name]

    def __iter__(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child

    @property
    def text(self):
        return "".join(c if isinstance(c, str) else c.text for c in self.children)

    def all(self, tag=None, of_class=None, **wanted):
        """`data_move=True` asks only that the attribute be there."""
        wanted = {name.replace("_", "-"): value for name, value in wanted.items()}
        return [
            element
            for element in self
            if tag in (None, element.tag)
            and (of_class is None or of_class in (element.attributes.get("class") or "").split())
            and all(
                name in element.attributes and value in (True, element[name])
                for name, value in wanted.items()
            )
        ]

    def one(self, tag=None, **wanted):
        [element] = self.all(tag, **wanted)
        return element


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, attributes)
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parse(html):
    parser = _Parser()
    parser.feed(html)
    [root] = parser.open
    ids = [element["id"] for element in root.all(id=True)]
    assert len(ids) == len(set(ids))
    return root


# These two do not parse the whole page, which takes longer than to draw it.


def state_of(html):
    """What the script reads from the page's root element."""
    root = re.search(r'<div id="page"[^>]*>', html)[0]
    return {name: unescape(value) for name, value in re.findall(r'data-(\w+)="([^"]*)"', root)}


def open_moves(html):
    buttons = re.findall(r'<button [^>]*data-move="([^"]+)"([^>]*)>', html)
    return [move for move, rest in buttons if not rest.endswith(" disabled")]


class Socket:
    """One connection. `status` is None until a reply has come."""

    def __init__(self, web, address):
        self._web = web
        peer = (IPv6Address if ":" in address else IPv4Address)("TCP", address, 50000)
        self.transport = StringTransport(peerAddress=peer)
        self._protocol = web.front.factory.buildProtocol(peer)
        self._protocol.makeConnection(self.transport)
        web.sockets.add(self)

    def send(self, data):
        self._protocol.dataReceived(data)
        self._web.settle()
        return self

    def close(self):
        if self in self._web.sockets:
            self._web.sockets.remove(self)
            self._protocol.connectionLost(Failure(ConnectionDone()))

    @property
    def status(self):
        return int(self.transport.value()[9:12]) if self.transport.value() else None

    @property
    def headers(self):
        return parse_headers(BytesIO(self.transport.value().partition(b"\r\n")[2]))

    @property
    def text(self):
        body = self.transport.value().partition(b"\r\n\r\n")[2]
        return (gzip.decompress(body) if self.headers["content-encoding"] else body).decode()


class PatchedPage:
    """A page in lines, as the script keeps it."""

    name, lines, html = "", (), ""

    def apply(self, json):
        patch = orjson.loads(json)
        self.name = patch["name"]
        self.lines = [self.lines[n] if isinstance(n, int) else n for n in patch["lines"]]
        self.html = "\n".join(self.lines)
        return self.html


class Tab:
    """Tabs made by `another` share their cookies."""

    _numbers = count()

    def __init__(self, web, address, cookies, headers):
        self.web, self.address, self.cookies, self.headers = web, address, cookies, headers
        self.id = str(next(self._numbers))
        self.html = ""
        self.base = PatchedPage()
        self._parsed = None

    @property
    def credentials(self):
        return Cookies(self.web.world.store.server_id).credentials(self.cookies)

    def another(self):
        return Tab(self.web, self.address, self.cookies, self.headers)

    def request(self, url, form=None, **headers):
        """Send one request on a new connection, and leave the page as it is."""
        body = urlencode(form or {}).encode()
        sent = {"host": HOST, "accept-encoding": "gzip"}
        if form is not None:
            sent |= {"origin": f"http://{HOST}", "content-length": len(body)}
        sent["cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        sent |= self.headers | {name.replace("_", "-"): value for name, value in headers.items()}
        lines = [f"{'GET' if form is None else 'POST'} {url} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in sent.items() if value]
        return Socket(self.web, self.address).send("\r\n".join([*lines, "", ""]).encode() + body)

    def show(self, reply):
        for header in reply.headers.get_all("set-cookie", []):
            self.cookies |= {name: crumb.value for name, crumb in SimpleCookie(header).items()}
        reply.close()
        if reply.status == 303:
            return self.open(reply.headers["location"])
        if reply.status != 204:
            assert reply.status == 200, reply.text
            patch = reply.headers["content-type"] == "application/json"
            self.html = self.base.apply(reply.text) if patch else reply.text
            self._parsed = None
        return self

    @property
    def page(self):
        self._parsed = self._parsed or parse(self.html)
        return self._parsed

    def open(self, url="/"):
        return self.show(self.request(url))

    def enter(self, nickname, url="/"):
        """Type a name and send the form, as a browser without the script does."""
        form = self.open(url).page.one("form")
        fields = {"nickname": nickname, "secret": form.one(name="secret")["value"]}
        return self.show(self.request(form["action"], fields))

    def state(self, name):
        return state_of(self.html).get(name)

    def _scripted(self, url, **more):
        shown = {"tab": self.id, "seen": self.state("seen"), "base": self.base.name}
        query = urlencode(shown | more)
        return f"{url}{'&' if '?' in url else '?'}{query}"

    def visit(self, url):
        return self.show(self.request(self._scripted(url)))

    def post(self, action, **values):
        form = {"action": action, "version": self.state("version"), "staged": self.state("staged")}
        form |= {f"value-{name}": value for name, value in values.items()}
        return self.show(self.request(self._scripted(self.state("url")), form))

    def poll(self, **more):
        """Begin to wait. Give the result to `show` once it has a status."""
        return self.request(self._scripted(self.state("url"), poll="wait", **more))

    def refresh(self):
        return self.show(self.request(self._scripted(self.state("url"), poll="now")))

    @property
    def screen(self):
        return self.state("screen")

    @property
    def text(self):
        return self.page.one(id="page").text

    @property
    def notices(self):
        return [notice.text for notice in self.page.all(of_class="notice")]

    @property
    def moves(self):
        return open_moves(self.html)

    def move(self, move=None):
        self.post(f"select:{move or self.moves[0]}").post("confirm:")
        assert self.state("refused") is None, self.notices
        return self


class Web:
    def __init__(self, world, **options):
        self.world = world
        self.sockets = set()
        self._options = options
        self.start()

    def start(self):
        world = self.world
        self.front = WebFront(
            world.clock,
            server=world.server,
            server_id=lambda: world.store.server_id,
            addresses=AddressLimiter(world.clock, world.config.limits),
            websockets=WebSocketFactory(world.clock, world.server),
            advisor_for=lambda address: QuickAdvisor(),
            match_access=world.server.match_access,
            **self._options,
        )

    def settle(self):
        clock = self.world.clock
        self.world.settle()
        while any(call.getTime() <= clock.seconds() for call in clock.getDelayedCalls()):
            self.world.settle()

    def crash(self):
        self.sockets.clear()
        self.world.crash()
        self.start()

    def stop(self):
        for socket in list(self.sockets):
            socket.close()
        finish(self.front.stop(), self.settle)

    @property
    def cores(self):
        return self.front.status()["browsers"]

    def browser(self, address="192.168.1.50", **headers):
        return Tab(self, address, {}, {k.replace("_", "-"): v for k, v in headers.items()})

    def lobby(self, nicknames=("Ada", "Ben"), **fields):
        """The first creates a table, and the others come by its link."""
        host = self.browser().enter(nicknames[0]).post("create:", **fields)
        path = host.page.one(id="link").text.partition(HOST)[2]
        return [host, *(self.browser().enter(nickname, path) for nickname in nicknames[1:])]

    def match(self, nicknames=("Ada", "Ben"), **fields):
        """The players of a new match, the one to move first."""
        tabs = self.lobby(nicknames, **fields)
        tabs[0].post("start:")
        return sorted((tab.refresh() for tab in tabs), key=lambda tab: not tab.moves)


def play(tabs, until=lambda tab: False):
    """Make moves until the match is over, or `until` holds for the tab that is to move."""
    random = Random(0)
    while mover := next((tab for tab in tabs if tab.refresh().moves), None):
        if until(mover):
            return mover
        mover.move(random.choice(mover.moves))
    return None
