"""What `mesos play` makes of its options, and which commands have a language."""

import pytest
from click.testing import CliRunner

from mesos.cli import main
from mesos.cli.commands import play
from mesos.presentation.actions.practice import rival_levels


@pytest.fixture
def dealt(monkeypatch):
    games = []
    monkeypatch.setattr(
        "mesos.cli.browser.run_in_browser", lambda game, language: games.append(game)
    )
    monkeypatch.setattr(play, "time", lambda: 1_800_000_000)
    return games


@pytest.mark.parametrize(
    ("options", "levels", "deal"),
    [
        (["--level", "Easy, hard"], ["easy", "hard"], None),
        (["--level", "mixed", "--players", "5"], ["hard", "easy", "normal", "hard"], None),
        (
            ["--level", "hard", "--players", "2", "--deal", " Friday\tnight "],
            ["hard"],
            "Friday night",
        ),
        (["--daily"], ["normal", "normal"], "2027-01-15"),
    ],
)
def test_the_options_name_the_bots_and_the_deal(dealt, options, levels, deal):
    assert CliRunner().invoke(play.command, ["--web", *options]).exit_code == 0
    [game] = dealt
    assert (rival_levels(game.level, game.players), game.deal) == (levels, deal)


@pytest.mark.parametrize(
    "options",
    [
        ["--level", "easy,brutal"],
        ["--level", "easy,easy,easy,easy,easy"],
        ["--level", "easy,hard", "--players", "4"],
        ["--deal", " "],
        ["--deal", "x" * 61],
        ["--daily", "--players", "4"],
        ["--daily", "--deal", "mine"],
        ["--text"],
    ],
)
def test_options_that_make_no_game_are_refused(dealt, options):
    assert (CliRunner().invoke(play.command, ["--web", *options]).exit_code, dealt) == (2, [])


def test_every_command_that_a_player_reads_takes_a_language():
    for name in "play", "gui", "text", "replay", "review", "ranking", "bot", "identity":
        assert "language" in [option.name for option in main.get_command(None, name).params]
    result = CliRunner().invoke(main, ["identity", "--language", "it"])
    assert "Qui non c'è un'identità" in result.output
