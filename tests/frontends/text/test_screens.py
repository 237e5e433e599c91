"""Every screen of the terminal at 80×24, in each translation and in a language 40% longer.

Run with -s to look at them.
"""

from itertools import takewhile
from types import SimpleNamespace

import pytest
from twisted.internet.defer import succeed

from mesos.frontends.text.consoles.stepper import stepper_lines
from mesos.frontends.text.main_loop import make_shell
from mesos.frontends.text.render.lines import text_of
from mesos.frontends.text.render.screen import Screen
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.catalogues import PSEUDO, languages
from mesos.presentation.message import msg

ANSWERS = ("help", "key", "tribe", "forecast", "score", "ledger", "rounds", "coming", "moves")

every_language = pytest.mark.parametrize("language", [*languages()[1:], PSEUDO])


class Window:
    """Types commands, and checks the screen that each one leaves."""

    def __init__(self, club, presenter, language):
        self._club, self.presenter = club, presenter
        presenter.preferences.override(language=language)
        self.screen = screen = Screen(presenter)
        console = SimpleNamespace(
            width=80,
            encoding="utf-8",
            plain=False,
            scripted=False,
            show=screen.show,
            present=lambda: screen.show([]),
            until=lambda condition: succeed(None),
            changed=lambda topic: screen.follow(),
            logged=screen.follow,
            moved=lambda *move: None,
            alerted=lambda alert: None,
        )
        self._shell = make_shell(presenter, console)

    def type(self, *lines, paged=False):
        for line in lines:
            self.screen.show([])
            self.screen.news.fresh.clear()
            self._club.run(self._shell.execute(line))
            shown = self.look(paged=paged)
        return shown

    def look(self, typed="", paged=False):
        shown = "\n".join(text_of(line).rstrip() for line in self.screen.lines(80, 23, typed))
        print(shown, "=" * 80, sep="\n")
        assert not cut_short(shown, self.presenter)
        assert paged or self.presenter.translator.text(msg("PgDn shows the rest")) not in shown
        return shown


def cut_short(shown, presenter):
    """The words that end in an ellipsis, but for nicknames and those that are written so."""
    names = " ".join(presenter.model.match.position.nicknames) if presenter.model.match else ""
    ends = [word.partition("…")[0] for word in shown.split() if "…" in word]
    return [end for end in ends if end.lstrip("▸") not in names]


@every_language
def test_the_screens_around_a_table_fit(club, language):
    Window(club, club.desktop().presenter, language).look()
    bo = club.sign_in("Bo")
    club.do(bo, "create", players=3)
    ada = Window(club, club.sign_in("Ada"), language)
    ada.type("help", "create 5 days", "bot", "help", "help set", "tables", "seats", "who")
    ada.type("settings", "ranking", "record", "back", f"join {bo.home.code}")
    club.do(bo, "start")
    ada.type("say hello", "resign", "yes")
    club.do(bo, "rematch")
    ada.look()
    ada.type("tables", "rematch")


def test_no_end_of_a_line_is_left_under_the_gist_of_a_long_round(club):
    ada, gists = Window(club, club.sign_in("Ada"), "en"), 0
    ada.type("deal screens 5 normal")
    while ada.presenter.model.live_match:
        ada.screen.news.fresh.clear()
        club.play([ada.presenter], turns=1)
        for height in range(23, 32):
            lines = [text_of(line) for line in ada.screen.lines(80, height)]
            start = next((n for n, line in enumerate(lines) if "PgUp shows all." in line), None)
            if start is not None:
                gists += 1
                rest = takewhile(lambda line: line.startswith(" "), lines[start + 1 :])
                assert not any(" Ada " in line or "Flint" in line for line in rest)
    assert gists


@every_language
def test_each_lesson_is_whole_under_the_whole_board(club, language):
    ada = Window(club, club.sign_in("Ada"), language)
    ada.type("guided")
    while lesson := ada.presenter.home.lesson:
        shown = " ".join(ada.look().split())
        assert ada.presenter.translator.text(lesson.text) in shown
        assert "Flint (bot)" in shown
        club.play([ada.presenter], turns=1)


@every_language
def test_the_screens_of_a_five_player_match_fit(club, language):
    ada = Window(club, club.sign_in("Ada"), language)
    presenter = ada.presenter
    ada.type("deal screens 5 normal")
    club.play([presenter], turns=14)
    ada.look("u1"), ada.look("f")
    ada.type("hint", "select " + presenter.model.match.legal[-1], "cancel", *ANSWERS)
    club.play([presenter])
    totals = [presenter.translator.text(cell) for cell in presenter.home.sheet.rows[-1]]
    assert " ".join(totals) in " ".join(ada.look().split())
    ada.type("help", "review", "mistake 1", "help")
    writer = Writer(presenter.translator)
    stepped = "\n".join(map(text_of, stepper_lines(writer, presenter.screen.cursor, 80, 24)))
    assert not cut_short(stepped, presenter)
    ada.type("ranking", "today", "ratings", "standings", "matches")
    ada.type("record", paged=True)


@pytest.mark.parametrize("language", languages())
def test_no_hint_or_plan_covers_a_tribe_at_a_table_of_five(club, language):
    ada = Window(club, club.sign_in("Ada"), language)
    presenter = ada.presenter
    ada.type("deal screens 5 easy")
    club.play([presenter], turns=15)
    while (match := presenter.model.match).legal:
        for line in "hint", f"select {match.legal[-1]}":
            rows = ada.type(line).splitlines()
            for nickname in match.position.nicknames:
                assert any(row[1:].startswith(f"{nickname} ") for row in rows)
        club.play([presenter], turns=1)


def test_the_result_shows_the_last_rounds_events(club):
    ada = Window(club, club.sign_in("Ada"), "en")
    ada.type("deal screens 2 easy")
    club.play([ada.presenter])
    assert "Sustenance III" in ada.look() and "Final scoring" not in ada.look()
