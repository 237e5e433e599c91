"""Pages are remembered in fragments and sent as patches. Neither may change what anyone sees."""

import gc
from itertools import cycle
from random import Random

from mesos.frontends.web import tab as tab_module
from mesos.frontends.web.pages import fragments, screens
from mesos.frontends.web.visit import writer_for


def test_patches_make_each_viewers_own_page_through_a_whole_match(web, monkeypatch):
    ada, ben = web.lobby(access="public", hints="on")
    code = ada.state("version")
    ben.post("language:it")
    ada.post("start:")
    eye = web.browser().enter("Eye").post(f"watch:{code}").post("say:", text="<b>1")
    elsewhere = ada.another().open("/?sheet=tribe&seat=1&look=B")
    viewers = cycle([ada, ben, eye, elsewhere, ben])

    def check(tab):
        """Nothing is remembered for a new writer, so its page is drawn from nothing."""
        url = f"{tab.state('url')}{'&' if '?' in tab.state('url') else '?'}poll=now"
        tab.show(tab.request(f"{url}&base={tab.base.name}"))
        with monkeypatch.context() as patched:
            patched.setattr(tab_module, "writer_for", writer_for.__wrapped__)
            assert tab.request(url).text == tab.html

    random = Random(0)
    while mover := next((tab for tab in (ada, ben) if tab.refresh().moves), None):
        eye.refresh()
        if random.random() < 0.1:
            mover.post("hint:")
        mover.post(f"select:{random.choice(mover.moves)}")
        for other in {ada, ben, eye} - {mover}:
            assert not any(own in other.refresh().html for own in ("advised", 'pressed="true"'))
        check(next(viewers))
        mover.post("confirm:")
    for tab in (ada, ben, eye):
        check(tab)
    assert ada.screen == "result"


def test_spectators_share_a_page_only_while_they_are_shown_the_same(web, monkeypatch):
    tabs = web.lobby(access="public")
    code = tabs[0].state("version")
    tabs[0].post("start:")
    crowd = [web.browser().enter(f"Eye {n}").post(f"watch:{code}") for n in range(4)]
    deaf, curious, plain, other = crowd
    deaf.post("mute:")
    curious.visit("/?look=B")
    tabs[0].refresh().post("say:", text="a rude word")
    for tab in crowd:
        tab.refresh()
    next(tab for tab in tabs if tab.refresh().moves).move()

    drawn, draw = [], screens._draw
    monkeypatch.setattr(screens, "_draw", lambda *page: drawn.append(page) or draw(*page))
    assert ["rude" in tab.refresh().text for tab in crowd] == [False, True, True, True]
    assert len(drawn) == 3
    assert curious.page.all(of_class="preview") and not plain.page.all(of_class="preview")
    assert plain.state("seen") != other.state("seen")


def test_a_patch_is_a_small_part_of_its_page(web):
    mover, other = web.match()
    poll = other.poll()
    mover.move()
    assert len(poll.text) < len(other.show(poll).html) / 2


def test_a_patch_of_a_page_that_is_not_known_is_whole(web):
    first, second = web.match()
    for base in ("", "forgotten", second.base.name):
        first.base.name, first.base.lines = base, ()
        assert first.visit("/").screen == "match"


def test_what_was_drawn_for_a_table_goes_with_its_browsers(web):
    gc.collect()
    before = len(fragments._in_use)
    web.match()
    assert len(fragments._in_use) > before
    web.world.advance(601)
    gc.collect()
    assert len(fragments._in_use) == before
