"""Games against bots from the title, on the real private server."""

import pytest
import pytest_twisted
from twisted.internet import reactor

from mesos.cli.browser import make_browser_desktop, open_for_browser
from mesos.cli.wiring import make_desktop
from mesos.desktop.wanted_game import WantedGame
from mesos.protocol import commands, updates
from tests.support.games import random_record
from tests.support.http_browser import HttpBrowser
from tests.support.presenters import drawn, refused, text
from tests.transports.peers import until


@pytest_twisted.ensureDeferred
async def test_a_first_start_offers_the_guided_game_which_a_later_run_resumes():
    first = make_desktop(reactor)
    try:
        assert first.welcome(WantedGame(players=4)) is None
        welcome = first.welcome(WantedGame())
        [name] = welcome.fields
        await first.presenter.perform(welcome.accept.id, values={name.name: "Ada"})
        rows = first.presenter.home.board.rows
        # As `mesos play --web` does, which makes the server keep the nickname.
        await first.client.ask(commands.LinkDevice(), updates.LinkCode)
    finally:
        await first.close()

    later = make_desktop(reactor)
    presenter = later.presenter
    try:
        assert (later.welcome(WantedGame()), later.opening(WantedGame())) == (None, "ask")
        with refused("Add --resume, or --new"):
            later.opening(WantedGame(players=4), can_ask=False)
        assert all(drawn(presenter.home)[id].question for id in ("play", "guided", "daily"))

        await presenter.perform("record")
        assert text(presenter.screen.lines[0]).startswith("Finish a game")
        assert (presenter.home.name, list(presenter.log)) == ("title", [])
        await presenter.perform("back")

        await presenter.perform("resume")
        assert (presenter.model.nickname, presenter.home.board.rows) == ("Ada", rows)
        await until(lambda: presenter.model.match.my_turn)  # The bot is first.
        assert presenter.home.lesson
        await presenter.perform("resign")
        await presenter.perform("disconnect")
        assert "resume" not in drawn(presenter.home)
    finally:
        await later.close()


@pytest.mark.filterwarnings("ignore:Using readBody")
@pytest.mark.parametrize(("answer", "players"), [("guided", 2), ("no-guide", 3)])
@pytest_twisted.ensureDeferred
async def test_a_first_start_in_the_browser_asks_there_and_is_remembered_here(answer, players):
    first = make_browser_desktop(reactor)
    try:
        site = (await open_for_browser(first, WantedGame())).removesuffix("/")
        browser = await HttpBrowser(reactor, site).enter("Ada")
        assert "New to Mesos?" in browser.html and "Create a table" not in browser.html
        await browser.act(f"{answer}:", leads_to="match")
    finally:
        await first.close()

    later = make_browser_desktop(reactor)
    try:
        assert later.presenter.preferences.current.nickname == "Ada"
        assert "/link?name=Ada#" in await open_for_browser(later, WantedGame())
        assert len(later.client.model.match.position.seats) == players
    finally:
        await later.close()


@pytest_twisted.ensureDeferred
async def test_a_saved_file_is_played_on_from_with_no_server_running():
    desktop, record = make_desktop(reactor), random_record(2, seed=1)
    presenter = desktop.presenter
    try:
        presenter.open_replay(record)
        await presenter.perform("go-to", "20")
        then = presenter.screen.board.position
        [seat] = drawn(presenter.screen)["from-here"].fields
        assert seat.value == then.nicknames[then.turn]
        await presenter.perform("from-here", values={"nickname": "Zoe"})
        now = presenter.screen.board.position
        assert (now.tribes, now.upper, now.nicknames[now.turn]) == (then.tribes, then.upper, "Zoe")
        assert (presenter.screen.name, desktop.unfinished()) == ("match", "Zoe")
    finally:
        await desktop.close()
