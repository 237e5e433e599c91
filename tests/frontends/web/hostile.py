"""Bad requests to the web port, for the seeded test and for the fuzzer."""

from urllib.parse import parse_qsl, urlencode

from tests.frontends.web.rig import HOST, Socket

COOKIES = b"@COOKIES"
"""Stands for the signed-in browser's cookies, so that a changed request still gets past them."""

_VISITS = [
    "/",
    "/t/WTMHN?key=abc",
    "/link?name=Ada",
    "/health",
    "/s/0/main.js",
    "/record?match=1",
    "/preview?of=hunter-1a",
    "/?tab=1&seen=0&base=0&poll=now&looking=no",
    "/?tab=1&page=rankings&sheet=ask&ask=create:&seat=1&look=B&play=on",
]


def _request(url, body=None):
    lines = [
        f"{'GET' if body is None else 'POST'} {url} HTTP/1.1",
        f"Host: {HOST}",
        f"Origin: http://{HOST}",
        "Accept-Language: it-IT,it;q=0.9,en;q=0.8",
        "Accept-Encoding: gzip",
        "X-Forwarded-For: 192.168.1.9",
        f"Cookie: {COOKIES.decode()}",
        *([] if body is None else [f"Content-Length: {len(body)}"]),
    ]
    return "\r\n".join([*lines, "", body or ""]).encode()


REQUESTS = [
    *map(_request, _VISITS),
    _request("/t/WTMHN", "nickname=Zo%C3%AB&secret=x"),
    _request("/link", "name=Ada&secret=abc"),
    _request("/?tab=1", "action=say%3A&value-text=hi&version=0&staged="),
]

FORMS = [
    urlencode({"action": action} | {f"value-{name}": value for name, value in values.items()})
    for action, values in [
        ("create:", {"players": 3, "pace": "tonight", "hints": "on", "deal": "x"}),
        ("join:", {"code": "WTMHN"}),
        ("leave:", {}),
        ("deal:", {"deal": "x", "players": 2, "level": "easy"}),
        ("go-to:", {"move": 3}),
        ("retry:", {"match": 1, "moves": 2}),
        ("period:", {"since": "2027-01-01", "until": "2027-01-31"}),
        ("notify:", {"url": "https://ntfy.example/x"}),
        ("volume:", {"volume": 5}),
        ("fill:", {"level": "easy"}),
        ("start:", {}),
        ("select:B", {}),
        ("select:hunter-1a", {}),
        ("confirm:", {}),
        ("undo:", {}),
        ("say:", {"text": "<b>hi</b>"}),
        ("resign:", {}),
        ("rematch:", {}),
        ("open:1", {}),
        ("watch:1", {}),
    ]
]


def send_bytes(tab, data):
    """Send anything on a connection of its own, and give the status of any reply."""
    cookies = "; ".join(f"{name}={value}" for name, value in tab.cookies.items())
    socket = Socket(tab.web, tab.address).send(data.replace(COOKIES, cookies.encode()))
    return _hang_up(socket)


def send_form(tab, text):
    """Post any fields with the page's own version, so that they reach the action that they name.

    A field `pick` chooses among the actions that the page offers, which leads deep into a match.
    """
    fields = dict(parse_qsl(text, keep_blank_values=True))
    if tab.open().page.all(id="page"):
        fields = {name: tab.state(name) or "" for name in ("version", "staged")} | fields
    offered = tab.page.all(name="action", value=True)
    if offered and "pick" in fields:
        fields["action"] = offered[sum(fields.pop("pick").encode()) % len(offered)]["value"]
    return _hang_up(tab.request("/", fields))


def _hang_up(socket):
    status = socket.status
    socket.close()
    return status
