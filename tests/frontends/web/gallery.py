"""Every screen and sheet of the browser client, as whole pages from an in-memory server."""

from contextlib import contextmanager
from random import Random

from mesos.frontends.web.files import FILES
from mesos.rules import EVENTS
from tests.frontends.web.rig import HOST, Web
from tests.support.world import World

_RIVALS = ("Ben", "Maria Antonietta", "Cy", "Dita")
_FRAME = '<!doctype html><link rel="stylesheet" href="mesos.css">'
_SHOW = """async (html) => {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    window.icons ??= await (await fetch("icons.svg")).text();
    fresh.querySelector("noscript")?.remove();
    fresh.getElementById("symbols")?.insertAdjacentHTML("beforeend", icons);
    document.title = fresh.title;
    document.documentElement.lang = fresh.documentElement.lang;
    document.body.replaceWith(fresh.body);
}"""


def every_page(folder, language):
    """The HTML of each screen, by a name."""
    world = World(folder / f"{language}.db")
    web = Web(world)
    try:
        return dict(_Tour(web, language).pages())
    finally:
        web.stop()
        world.stop()


@contextmanager
def viewer(browser):
    """Gives a function that shows some HTML in a tab of Chromium, with no server and no script.

    One page is loaded and its body is replaced, which is many times quicker than loading each.
    """

    def answer(route):
        if file := FILES.find(route.request.url.rpartition("/")[2]):
            route.fulfill(body=file.body, content_type=file.content_type)
        else:
            route.fulfill(body=_FRAME, content_type="text/html")

    def show(html):
        page.evaluate(_SHOW, html)
        return page

    page = browser.new_page(reduced_motion="reduce")
    page.route("**/*", answer)
    page.goto(f"http://{HOST}/")
    yield show
    page.close()


def _whole(tab, query=None):
    reply = tab.request(tab.state("url") if query is None else f"/?{query}")
    reply.close()
    return reply.text


def _is_picking(tab):
    return len(tab.moves[0]) > 1


def _round(tab):
    return len(tab.page.one(of_class="pips").all(of_class="past")) + 1


def _play(tab, programs=(), until=lambda: False):
    """Make random moves until the match is over, or `until` holds on the tab's turn."""
    random = Random(0)
    while True:
        while mover := next((program for program in programs if program.to_move), None):
            mover.move(random.choice(mover.update["legal"]))
        if not tab.refresh().moves or until():
            return
        if tab.move(random.choice(tab.moves)).screen != "match":
            return  # Another page would not have the news of the ending.


class _Tour:
    def __init__(self, web, language):
        self._web = web
        self._language = language
        self._visitors = 0

    def pages(self):
        ada = self._browser()
        yield from self._arriving(ada)
        yield from self._learning(ada)
        rivals = yield from self._gathering(ada)
        yield from self._playing(ada, rivals)
        yield from self._hurrying()
        yield from self._browsing(ada)

    def _browser(self):
        self._visitors += 1
        return self._web.browser(f"192.168.1.{10 + self._visitors}", accept_language=self._language)

    def _arriving(self, ada):
        yield "name", _whole(ada, "")
        yield "not-found", ada.request("/nothing").text
        yield "tables-new", _whole(ada.enter("Ada"))
        yield "name-taken", self._browser().request("/", {"nickname": "Ada"}).text
        yield "tables-menu", _whole(ada, "sheet=menu")
        for form in ("create", "solo"):
            yield form, _whole(ada, f"sheet=ask&ask={form}:")

    def _learning(self, ada):
        yield "lesson-tile", _whole(ada.post("guided:").refresh())
        yield "hint-tile", _whole(ada.post("hint:").refresh())
        yield "lesson-tile-staged", _whole(ada.post("select:C"))
        yield "lesson-cards", _whole(ada.post("confirm:").refresh())
        yield "lesson-card-staged", _whole(ada.post(f"select:{ada.moves[0]}"))
        _play(ada.post("undo:"), until=lambda: _round(ada) == 3)
        yield "lesson-food", _whole(ada)
        _play(ada.post("no-lessons:"), until=lambda: _round(ada) == 6 and _is_picking(ada))
        yield "board-of-two", _whole(ada)
        yield "half-a-turn", _whole(ada.post(f"select:{ada.moves[0]}"))
        ada.post("undo:")
        _play(ada)
        yield "result-solo", _whole(ada)
        yield "replay", _whole(ada.post("replay:").post("go-to:", move=30))
        yield "result-review", _whole(ada.post("review:").refresh().post("back:"))
        yield "review", _whole(ada.post("mistake:1"))
        yield "review-chart", _whole(ada.post("go-to:", move=12))
        ada.post("back:").post("tables:").post("tips:", tips="off")

    def _gathering(self, ada):
        ada.post("create:", players=5, access="public", hints="on")
        yield "lobby-empty", _whole(ada)
        path = ada.page.one(id="link").text.partition(HOST)[2]
        yield "invitation", self._browser().request(path).text
        guest = self._browser().enter("Eli", path)
        yield "lobby-guest", _whole(guest)
        yield "tables-public", _whole(guest.post("leave:"))
        rivals = [self._web.world.sign_in(nickname) for nickname in _RIVALS]
        for rival in rivals:
            rival.ask("JOIN_LOBBY", lobby=ada.state("version"))
        rivals[0].ask("SAY", text="Ready when you are!")
        rivals[1].ask("SAY", text="One minute, the kettle is on")
        yield "lobby-full", _whole(ada.refresh())
        return rivals

    def _playing(self, ada, rivals):
        code = ada.state("version")
        _play(ada.post("start:"), rivals, until=lambda: True)
        yield "board-early", _whole(ada)
        yield "to-come", _whole(ada, "sheet=to-come")
        yield "tile-staged", _whole(ada.post(f"select:{ada.moves[-1]}"))
        yield "board-waiting", _whole(ada.post("confirm:"))
        _play(ada, rivals, until=lambda: "-scene" in ada.html.partition('class="happenings"')[2])
        yield "round-end", ada.html
        _play(ada, rivals, until=lambda: _round(ada) == 10)
        _play(ada.move(ada.moves[1]), rivals, until=lambda: True)
        yield "board-late", _whole(ada)
        cards = [piece["data-preview"] for piece in ada.page.all("li", data_preview=True)]
        yield "preview-event", _whole(ada, f"look={next(c for c in cards if c in EVENTS)}")
        yield "preview-card", _whole(ada.post(f"select:{ada.moves[-1]}"))
        ada.post("undo:")
        yield "rival", _whole(ada, f"sheet=tribe&seat={rivals[1].seat}")
        for sheet in ("tribe", "talk", "score", "ledger", "log", "menu"):
            yield sheet, _whole(ada, f"sheet={sheet}")
        yield "resign", _whole(ada, "sheet=ask&ask=resign:")
        yield "hint", _whole(ada.post("hint:").refresh())
        yield "watching", _whole(self._browser().enter("Flo").post(f"watch:{code}"))
        yield "seats", _whole(ada.post("tables:"))
        _play(ada.post(f"open:{code}"), rivals)
        yield "result", ada.html
        rivals[0].ask("REMATCH")
        yield "rematch", _whole(ada.refresh())
        ada.post("tables:")

    def _hurrying(self):
        first, second = (self._browser().enter(nickname) for nickname in ("Gil", "Hana"))
        yield "lobby-quick", _whole(first.post("quick:", players=2))
        second.post("quick:", players=2)
        mover = first if first.refresh().moves else second.refresh()
        yield "clock", _whole(mover)

    def _browsing(self, ada):
        for action in ("ranking", "ratings", "matches", "who", "record", "settings", "guide"):
            yield action, _whole(ada.post(f"{action}:").refresh())
            ada.visit("/")
        yield "lost-link", _whole(ada).replace('role="alert" hidden', 'role="alert"')
        yield "device-link", _whole(ada.post("link:"))
        path, _, secret = ada.page.one(id="link").text.partition(HOST)[2].partition("#")
        self._browser().request(path, {"secret": secret})
        yield "signed-in-elsewhere", _whole(ada.refresh(), "")
