"""Getting in, and who a browser is."""

from functools import partial

import pytest

from mesos.frontends.web.cookies import Cookies, Credentials
from mesos.frontends.web.http.limits import WebLimits
from mesos.protocol.updates import Shutdown
from mesos.storage import names
from tests.frontends.web.rig import HOST
from tests.support.clients import finish


def test_a_name_is_all_that_an_invitation_asks_for(web):
    host, guest = web.lobby()
    assert guest.screen == "lobby" and "New to Mesos" not in guest.text
    assert "Ben" in host.refresh().text


def test_a_first_visitor_is_offered_the_guided_game_until_they_decline(web):
    tab = web.browser().enter("Ada")
    offer = tab.page.one(id="first-start").all("button")
    assert [button["data-action"] for button in offer] == ["guided", "no-guide"]
    assert tab.page.all(id="public")
    assert tab.post("no-guide:").screen == "tables"
    assert not tab.open().page.all(id="first-start")


def test_no_notice_covers_the_first_lesson(web):
    tab = web.browser().enter("Ada").post("guided:")
    assert (tab.screen, tab.notices) == ("match", [])


def test_fetching_an_invitation_takes_no_seat_and_makes_no_core(web):
    [host] = web.lobby(["Ada"])
    code = host.state("version")
    known = web.browser().enter("Ben")
    web.world.advance(300)
    host.refresh()
    web.world.advance(301)
    for tab in (web.browser(), known):
        assert tab.open(f"/t/{code.lower()}").screen == "welcome"
    assert web.cores == 1
    assert "Ben" not in host.refresh().text


def test_a_known_browser_is_not_asked_its_name_again(web):
    [host] = web.lobby(["Ada"])
    guest = web.browser().enter("Ben").open(f"/t/{host.state('version')}")
    assert guest.page.one("form")["data-arrival"] == "now"
    assert guest.page.one(name="nickname")["type"] == "hidden"


def test_an_invitation_to_no_table_still_signs_in_and_says_so(web):
    tab = web.browser().enter("Ada", "/t/ZZZZ")
    assert tab.screen == "tables"
    assert tab.notices == ["There is no table with the code ZZZZ."]


@pytest.mark.parametrize("ending", ["/", ".", ")!", "%20"])
def test_an_invitation_works_with_what_a_chat_app_adds(web, ending):
    [host] = web.lobby(["Ada"])
    assert web.browser().enter("Ben", f"/t/{host.state('version')}{ending}").screen == "lobby"


def test_a_browser_that_keeps_no_cookie_is_told(web):
    tab = web.browser().enter("Ada")
    tab.cookies.clear()
    assert "cookie" in tab.refresh().page.one(id="problem").text


@pytest.mark.parametrize(("access", "screen"), [("public", "match"), ("private", "tables")])
def test_a_latecomer_is_told_and_watches_if_the_table_is_public(web, access, screen):
    host, _ = web.lobby(access=access)
    path = f"/t/{host.state('version')}"
    host.post("start:")
    late = web.browser().open(path)
    assert "has started" in late.page.one("h1").text
    assert ("Watch" in late.page.one("button").text) == (access == "public")
    late.enter("Cy", path)
    assert late.screen == screen
    assert "That table has started playing." in late.notices


def test_an_invitation_leads_its_player_back_to_the_match(web):
    tabs = web.lobby()
    path = f"/t/{tabs[0].state('version')}"
    tabs[0].post("start:")
    assert tabs[1].refresh().post("leave:").screen == "tables"
    assert tabs[1].enter("Ben", path).screen in ("match", "replay")


def test_knowing_a_nickname_gives_nothing(web):
    ada, _ = web.match()
    impostor = web.browser().enter("ADA")
    assert impostor.screen == "welcome"
    assert "belongs to another player" in impostor.page.one(id="problem").text
    impostor.cookies |= Cookies(web.world.store.server_id).of_credentials(Credentials("Ada", "x"))
    assert impostor.open().screen == "welcome"
    assert not any(impostor.cookies.values())
    assert ada.refresh().screen == "match"


@pytest.mark.parametrize("nickname", ["", "  ", "x" * 25, "Moss (bot)", "a\u202eb", "a\nb"])
def test_a_bad_name_is_asked_for_again_with_the_reason(web, nickname):
    tab = web.browser().enter(nickname)
    assert tab.page.one(id="problem").text
    assert web.cores == 0


def test_the_form_can_be_sent_again_if_its_reply_was_lost(web):
    tab = web.browser().open()
    form = {"nickname": "Ada", "secret": tab.page.one(name="secret")["value"]}
    tab.request("/", form)
    assert tab.show(tab.request("/", form)).screen == "tables"
    assert web.browser().request("/", form).status == 200  # Asked again: the secret is spent.


def test_a_browser_whose_new_cookie_was_lost_on_the_way_is_still_itself(web):
    tab = web.browser().enter("Ada")
    old = dict(tab.cookies)
    web.world.advance(601)
    assert tab.refresh().cookies != old  # A nickname that holds nothing is given a new token.
    tab.refresh().cookies.update(old)
    assert tab.refresh().screen == "tables"
    assert tab.cookies != old


def test_the_cookie_follows_a_change_of_nickname(web):
    tab, _ = web.match(["Ivy", "Ben"])
    old = tab.credentials.nickname
    renamed = partial(web.world.server.forget_nickname, farewell=Shutdown(renamed=True))
    finish(names.rename(web.world.store, old, "Iris", renamed), web.settle)
    web.world.advance(5)
    assert tab.refresh().credentials.nickname == "Iris"
    assert tab.refresh().screen == "match" and web.cores == 2


@pytest.mark.parametrize(("scheme", "secure"), [("http", False), ("https", True)])
def test_the_cookie_is_hidden_from_scripts_and_other_sites(web, scheme, secure):
    tab = web.browser("127.0.0.1", x_forwarded_proto=scheme, origin=f"{scheme}://{HOST}")
    cookie = tab.request("/", {"nickname": "Ada"}).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert ("Secure" in cookie) == secure


def test_no_page_holds_the_token(web):
    tab = web.browser().enter("Ada")
    token = Cookies(web.world.store.server_id).credentials(tab.cookies).token
    assert token not in tab.request("/").text


@pytest.mark.parametrize("value", ["", "!!", "e30", "W10", "WzEsMl0", "bnVsbA", "Ig", "\xe9"])
def test_damaged_cookies_count_as_missing(web, value):
    tab = web.browser().enter("Ada").post("language:it")
    tab.cookies |= dict.fromkeys(tab.cookies, value)
    assert tab.open().screen == "welcome"


def test_a_link_code_signs_another_browser_in_once(web):
    code = web.world.sign_in("Ada").ask("LINK_DEVICE")["code"]
    first, second = web.browser(), web.browser()
    for tab in (first, second):
        assert tab.open("/link?name=Ada").page.one("form")["data-arrival"] == "now"
        tab.show(tab.request("/link?name=Ada", {"secret": code}))
    assert first.screen == "tables" and "Ada" in first.text
    assert "has been used" in second.page.one(id="problem").text


def test_a_link_without_its_secret_makes_no_player(web):
    tab = web.browser()
    assert tab.show(tab.request("/link?name=Ada", {"secret": ""})).screen == "welcome"
    assert web.cores == 0


def test_a_strangers_link_does_not_replace_an_identity_unasked(web):
    tab = web.browser().enter("Ada").open("/link?name=Mallory")
    assert not tab.page.one("form")["data-arrival"]
    assert "signed in as Ada" in tab.page.one(id="problem").text


def test_signing_out_forgets_the_player(web):
    tab = web.browser().enter("Ada").post("sign-out:")
    assert tab.screen == "welcome"
    assert web.cores == 0


def test_an_invite_only_server_takes_the_key_from_the_link(web):
    web.world.server.invite_only = True
    web.world.store.add_invitation("open-sesame", False)
    web.settle()
    assert "by invitation" in web.browser().enter("Ada").page.one(id="problem").text
    assert web.browser().enter("Ada", "/?key=open-sesame").screen == "tables"


def test_the_language_is_the_browsers_until_the_player_chooses(web):
    tab = web.browser(accept_language="de-DE,it-CH;q=0.8,en;q=0.5").open()
    assert "Il tuo nome" in tab.text
    assert "Your name" in tab.open("/?language=en").text
    assert "Public tables" in tab.enter("Ada").text
    tab.post("language:it")
    web.crash()
    tab.headers.clear()
    assert "Tavoli pubblici" in tab.open().text


def test_a_full_server_lets_go_of_a_sleeping_browser_but_of_no_other(make_web):
    web = make_web(limits=WebLimits(cores=2))
    sleeper, awake = web.browser().enter("Ada"), web.browser().enter("Ben")
    assert web.browser().request("/", {"nickname": "Cy"}).status == 503
    web.world.advance(60)
    awake.refresh()
    assert web.browser().enter("Cy").screen == "tables"
    assert sleeper.request("/").status == 503
    assert awake.refresh().screen == "tables"
