"""The script and the style sheet, in a real browser against a real server."""

from contextlib import closing

import pytest

from tests.frontends.web.chromium import LAPTOP, OPEN_MOVE, Host, Phone
from tests.frontends.web.relay import Relay

pytestmark = pytest.mark.programs

# Notes each call of what a headless browser has no way to show.
SPIES = """
    window.calls = [];
    const spy = (name, owner, method) => {
        const real = owner[method];
        owner[method] = function (...given) {
            calls.push(name);
            return real.apply(this, given);
        };
    };
    spy("tone", OscillatorNode.prototype, "start");
    spy("buzz", navigator, "vibrate");
    spy("stay awake", WakeLock.prototype, "request");
    spy("motion", Element.prototype, "animate");
"""
SHOW_A_PANEL = """async () => {
    const stage = document.querySelector("script[type=module]").src.replace("main.js", "stage.js");
    const panel = Object.assign(document.createElement("div"), { className: "happenings" });
    panel.style.height = "80px";
    (await import(stage)).showing(panel, 0).play();
}"""


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("host"))
    yield host
    host.close()


@pytest.fixture
def new_phone(browser, host):
    phones = []

    def new_phone(**options):
        phones.append(Phone(browser, **options))
        phones[-1].context.add_init_script(SPIES)
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
        assert not phone.faults


@pytest.fixture
def pair(host, new_phone):
    """Two phones at a new match, the one to move first."""
    ada = new_phone().enter(host.url)
    ada.do("create", players=2)
    ben = new_phone().enter(ada.page.inner_text("#link"))
    ada.do("start")
    for phone in (ada, ben):
        phone.page.wait_for_selector("#match")
    return (ada, ben) if ada.page.locator(OPEN_MOVE).count() else (ben, ada)


def test_a_phone_plays_a_whole_match_of_five_beside_lines_and_pb_players(host, new_phone):
    phone = new_phone(locale="it").enter(host.url)
    page = phone.page
    phone.do("create", players=5, hints="on")
    page.wait_for_selector("#lobby")
    programs = [host.seat_program(phone.state("version"), each) for each in ("tcp", "pb")]
    page.wait_for_selector(".seats :text('tcp')")
    page.wait_for_selector(".seats :text('pb')")
    phone.do("fill", level="easy")
    phone.do("start")
    phone.play_to_the_end()
    assert page.locator("#result ol > li").count() == 5
    assert [program.wait(60) for program in programs] == [0, 0]


def test_a_plan_and_half_a_line_of_chat_outlast_whatever_a_phone_does(host, pair):
    mover, other = pair
    page, tile = mover.page, mover.select()
    page.tap("a[href*='sheet=talk']")
    page.fill("#say [type=text]", "half a tho")

    def check_all_is_kept():
        page.wait_for_selector("#lost", state="hidden")
        page.wait_for_selector(f"#page[data-staged='{tile}']")
        assert page.input_value("#say [type=text]") == "half a tho"

    other.page.tap("a[href*='sheet=talk']")
    other.page.fill("#say [type=text]", "hello")
    other.page.keyboard.press("Enter")
    page.wait_for_selector("#chat :text('hello')")
    assert page.evaluate("document.activeElement.name") == "value-text"
    assert other.page.input_value("#say [type=text]") == ""
    check_all_is_kept()

    page.reload()
    check_all_is_kept()

    mover.context.set_offline(True)
    page.wait_for_selector("#lost")
    mover.context.set_offline(False)
    check_all_is_kept()

    core = mover.state("seen").partition(".")[0]
    host.crash()
    page.wait_for_selector("#lost")
    host.start()
    page.wait_for_selector(f"#page:not([data-seen^='{core}'])")
    check_all_is_kept()

    page.go_back()
    page.wait_for_selector("#page[data-sheet='']")
    second = mover.new_tab()
    second.goto(host.url)
    second.tap("button[data-action=confirm]")
    page.wait_for_selector("#page[data-staged='']")
    other.page.wait_for_selector(OPEN_MOVE, state="attached")


def test_a_changed_network_costs_one_failed_request_and_not_one_for_each_connection(host, pair):
    mover, roamer = pair
    page, failed = roamer.page, []
    with closing(Relay(int(host.ports["browsers"]))) as relay:
        page.goto(relay.url, wait_until="load")
        page.wait_for_selector("#symbols svg", state="attached")
        relay.change_network()
        mover.select()
        mover.confirm()
        page.on("requestfailed", lambda request: failed.append(request.url))
        page.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for_selector(OPEN_MOVE)
    assert sum("poll=now" in url for url in failed) <= 1


def test_a_frozen_page_wakes_to_its_turn_and_tells_of_it_in_every_way(pair):
    mover, sleeper = pair
    page = sleeper.page
    assert "stay awake" in page.evaluate("calls.splice(0)")
    assert "window-icon" in page.get_attribute("#icon", "href")
    lifecycle = sleeper.context.new_cdp_session(page)
    lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
    mover.select()
    mover.confirm()
    lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
    page.wait_for_selector(OPEN_MOVE)
    assert page.title().startswith("● Your turn")
    assert "turn-icon" in page.get_attribute("#icon", "href")
    assert {"tone", "buzz"} <= set(page.evaluate("calls"))
    assert "Your turn" not in mover.page.title()


def test_a_tip_comes_by_a_mouse_or_a_tap_and_leaves_the_rows_in_view(pair):
    page = pair[0].page
    page.tap(".slot >> nth=-1")
    page.wait_for_selector("#tip:has-text('costs')")
    page.tap(".slot >> nth=-1")
    page.wait_for_selector("#tip", state="hidden")
    page.set_viewport_size(LAPTOP)
    page.hover(".upper .card")
    page.wait_for_selector("#tip h2")
    tip, row = (page.locator(part).bounding_box() for part in ("#tip", ".row.lower"))
    assert tip["y"] >= row["y"] + row["height"]


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_pieces_move_unless_motion_is_unwanted_and_the_keyboard_can_play(pair, motion, moves):
    page = pair[0].page
    page.emulate_media(reduced_motion=motion)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    page.wait_for_selector("button[data-action=confirm]")
    page.keyboard.press("Enter")
    page.wait_for_selector(".tile [data-piece]")
    assert ("motion" in page.evaluate("calls")) == moves


def test_a_tap_that_ends_a_rounds_events_presses_no_button_behind_them(host, new_phone):
    phone = new_phone(reduced_motion="reduce").enter(host.url)
    page = phone.page
    phone.do("guided")
    page.wait_for_selector("div.lesson")
    # The panel is the test's own, since a real one would leave by itself.
    page.evaluate(SHOW_A_PANEL)
    box = page.locator("[data-action=no-lessons]").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 8)
    page.wait_for_selector("#stage > *", state="detached")
    phone.select()
    page.tap("details.lesson summary")
    assert page.is_visible("details.lesson p")


def test_the_link_is_shared_or_else_copied_and_seats_a_known_browser(host, new_phone):
    ada, ben = (new_phone(permissions=["clipboard-read"]).enter(host.url) for _ in range(2))
    ada.do("create")
    ada.page.tap("[data-share]")
    ada.page.wait_for_selector(".notice:text('Copied')")
    link = ada.page.evaluate("navigator.clipboard.readText()")
    ada.page.evaluate("() => { navigator.share = async (what) => calls.push(what); }")
    ada.page.tap("[data-share]")
    assert ada.page.evaluate("calls.pop()") == {"url": link}

    ben.page.goto(link)
    ada.page.wait_for_selector(f".seats :text('{ben.nickname}')")
    ben.page.wait_for_url(f"{host.url}/")


def test_a_tap_on_the_arrow_under_the_details_shows_more_of_them(pair):
    page = pair[0].page
    page.wait_for_selector(".notice, #stage > *", state="detached")
    details = page.locator(".info-body")
    details.evaluate("box => (box.appendChild(document.createElement('p')).style.height = '90vh')")
    box = details.bounding_box()
    details.tap(position={"x": box["width"] / 2, "y": box["height"] - 7})
    assert details.evaluate("box => box.scrollTop") > box["height"] / 2
