"""Polls, sleeping pages, stale pages and several tabs of one browser."""

from tests.frontends.web.rig import play


def test_a_poll_waits_for_a_change_and_brings_what_happened(web):
    mover, other = web.match()
    poll = other.poll()
    assert poll.status is None
    tile = mover.moves[0]
    mover.move(tile)
    step = other.show(poll).page.one(data_step=True)
    assert step["data-step"] == "place"
    assert other.page.one(data_alert="turn") and other.page.one("title").text.startswith("●")
    assert "turn-icon" in other.page.one(id="icon")["href"]
    assert tile not in other.moves


def test_a_poll_with_nothing_to_say_ends_before_a_proxy_would_cut_it(web):
    poll = web.browser().enter("Ada").poll()
    web.world.advance(25)
    assert poll.status == 204


def test_a_tabs_next_request_ends_its_poll(web):
    tab = web.browser().enter("Ada")
    poll = tab.poll()
    tab.post("create:")
    assert poll.status == 204


def test_a_browser_holds_only_a_few_polls(web):
    tab = web.browser().enter("Ada")
    polls = [each.poll() for each in [tab.another().open() for _ in range(5)]]
    assert [poll.status for poll in polls] == [204, None, None, None, None]
    assert polls[0].headers["retry-after"]
    polls[1].close()
    assert web.front.status()["waiting_polls"] == 3


def test_players_hear_of_a_move_before_its_spectators_do(web):
    tabs = web.lobby(access="public")
    code = tabs[0].state("version")
    tabs[0].post("start:")
    crowd = [web.browser().enter(f"Eye {n}").post(f"watch:{code}") for n in range(3)]
    other, mover = sorted(tabs, key=lambda tab: bool(tab.refresh().moves))
    polls, answered = [tab.refresh().poll() for tab in (*crowd, other)], []
    for poll in polls:
        poll.transport.writeSequence = lambda data, poll=poll: answered.append(poll)
    mover.move()
    assert set(answered) == set(polls)
    assert polls[-1] in answered[:2]


def test_a_long_list_of_tables_is_drawn_less_often_than_it_changes(web):
    def open_table(number):
        web.world.sign_in(f"Host {number}").ask("CREATE_LOBBY", players=2)
        web.world.advance(0.3)

    for number in range(40):
        open_table(number)
    tab = web.browser().enter("Ada")
    assert "Host 39" in tab.text
    poll = tab.poll()
    open_table(40)
    open_table(41)
    assert poll.status is None
    web.world.advance(1)
    assert "Host 41" in tab.show(poll).text


def test_two_tabs_show_one_plan(web):
    first, _ = web.match()
    second = first.another().open()
    first.post(f"select:{first.moves[0]}")
    assert second.refresh().state("staged") == first.state("staged") != ""
    assert web.cores == 2


def test_a_page_that_shows_another_plan_does_not_confirm_this_one(web):
    first, _ = web.match()
    second = first.post(f"select:{first.moves[0]}").another().open()
    second.post(f"select:{second.moves[1]}")
    version = first.state("version")
    assert first.post("confirm:").notices == ["This page was out of date. Look again."]
    assert first.state("version") == version


def test_a_page_that_shows_an_earlier_position_makes_no_move(web):
    tabs = web.match()
    stale = tabs[0].another().open()
    play(tabs, until=lambda tab: tab is tabs[0] and "Round 2" in tab.text)
    assert stale.post(f"select:{tabs[0].moves[0]}").state("refused") is not None
    assert stale.state("staged") == ""


def test_a_page_of_another_match_does_not_resign_this_one(web):
    tab = web.browser().enter("Ada").post("solo:")
    stale = tab.another().open()
    tab.post("leave:").post("solo:")
    assert stale.post("resign:").state("refused") is not None
    assert stale.screen == "match"


def is_away(watcher):
    return bool(watcher.refresh().page.all("a", of_class="away"))


def stay(tab, seconds):
    for _ in range(seconds // 5):
        tab.web.world.advance(5)
        tab.refresh()


def test_the_table_sees_who_is_not_looking_and_the_plan_outlasts_the_sleep(web):
    sleeper, other = web.match()
    staged = sleeper.post(f"select:{sleeper.moves[0]}").state("staged")
    stay(other, 5)
    assert not is_away(other)
    stay(other, 10)
    assert is_away(other)
    stay(other, 560)
    assert sleeper.refresh().state("staged") == staged
    assert not is_away(other)


def test_a_waiting_poll_counts_as_looking_unless_its_page_is_hidden(web):
    tab, other = web.match()
    poll = tab.refresh().poll()
    stay(other, 15)
    assert not is_away(other)
    poll.close()
    tab.refresh().poll(looking="no")
    stay(other, 15)
    assert is_away(other)


def test_a_core_ends_after_ten_minutes_and_its_cookie_brings_the_match_back(web):
    tab, _ = web.match()
    version, moves = tab.state("version"), tab.moves
    web.world.advance(601)
    assert web.cores == 0
    assert (tab.refresh().state("version"), tab.moves) == (version, moves)


def test_a_hidden_page_does_not_sign_in_again(web):
    tab = web.browser().enter("Ada")
    web.crash()
    assert tab.poll(looking="no").headers["retry-after"]
    assert web.cores == 0


def test_a_restart_comes_back_to_the_same_position(web):
    tabs = web.match()
    mover = play(tabs, until=lambda tab: "Round 2" in tab.text)
    version, moves = mover.state("version"), mover.moves
    web.crash()
    assert (mover.refresh().state("version"), mover.moves) == (version, moves)


def test_tabs_that_wake_together_share_one_sign_in(web):
    tab, _ = web.match()
    web.crash()
    settle, web.settle = web.settle, lambda: None
    polls = [tab.poll(), tab.poll()]
    web.settle = settle
    web.settle()
    assert [tab.show(poll).screen for poll in polls] == ["match", "match"]
    assert web.world.server.status()["connections"] == 1


def test_a_browser_that_another_device_has_replaced_waits_to_be_asked(web):
    desk = web.world.sign_in("Ada")
    code = desk.ask("LINK_DEVICE")["code"]
    tab = web.browser()
    tab.show(tab.request("/link?name=Ada", {"secret": code}))
    desk = web.world.rejoin(desk)
    assert "somewhere else" in tab.refresh().page.one(id="banner").text
    assert "primary" in tab.page.one(data_action="reconnect")["class"]
    assert desk.open
    assert tab.post("reconnect:").screen == "tables"


def test_the_address_says_which_page_is_open_so_that_back_closes_it(web):
    tab = web.browser().enter("Ada").post("guide:")
    assert (tab.state("url"), tab.state("depth")) == ("/?page=guide", "1")
    assert tab.visit("/").screen == "tables"
    assert tab.visit("/?page=settings").screen == "settings"
