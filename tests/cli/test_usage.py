import pytest
from click.testing import CliRunner

from mesos.cli import main
from mesos.desktop.preferences import PreferenceFile

PLAYERS_COMMANDS = ["play", "gui", "text", "replay", "review", "ranking", "identity"]


def run(*arguments, **environment):
    return CliRunner().invoke(main, arguments, prog_name="mesos", env=environment)


@pytest.mark.parametrize("command", PLAYERS_COMMANDS)
def test_help_is_in_the_language_asked_for(command):
    english, italian = run(command, "--help"), run(command, "--help", "--language", "it")
    assert english.stdout.startswith(f"Usage: mesos {command} ")
    assert italian.stdout.startswith(f"Uso: mesos {command} ")
    assert "Mostra questo messaggio" in italian.stdout
    assert not {"the", "default:", "Options:"} & set(italian.stdout.replace("[", "").split())


def test_help_follows_the_saved_language_and_then_the_systems():
    assert "Gioca contro i bot" in run("--help", LANGUAGE="it_IT").stdout
    PreferenceFile().change(language="en")
    assert "Play against bots" in run("--help", LANGUAGE="it_IT").stdout


@pytest.mark.parametrize(
    ("line", "english", "italian"),
    [
        ("paly", "There is no command “paly”. Did you mean play?", "Intendevi play?"),
        ("zzz", "There is no command “zzz”.", "non esiste."),
        ("play --player 3", "There is no option --player. Did you mean --players?", "Intendevi"),
        ("play --zzzzzzzz", "There is no option --zzzzzzzz.", "non esiste."),
        ("play --players", "--players needs a value.", "vuole un valore."),
        ("play --new=yes", "--new takes no value.", "non vuole un valore."),
        ("play --players six", "--players takes a whole number from 2 to 5.", "da 2 a 5."),
        ("play --transport udp", "--transport takes tcp or pb.", "tcp o pb."),
        ("play --level wise", "--level takes easy, normal, hard or mixed", "oppure fino a"),
        ("play --nickname Ada Lovelace", "“Lovelace” was not expected.", "tra virgolette."),
        ("play --web --text", "does not go with --text", "non si usa con --text"),
        ("replay", "FILE is missing.", "Manca FILE."),
        ("replay a.json --move -1", "--move takes a whole number, 0 or more.", "da 0 in su."),
        ("review a.json --seconds 99", "--seconds takes a number from 0 to 60.", "da 0 a 60."),
        ("identity host:0", "A port is a number from 1 to 65535", "65535, non"),
    ],
)
def test_a_mistake_is_explained_in_the_players_language(line, english, italian):
    for language, expected in (("en", english), ("it", italian)):
        result = run(*line.split(), LANGUAGE=language)
        assert result.exit_code == 2
        assert result.stderr.splitlines()[-1].startswith("Error: ")
        assert expected in result.stderr


def test_the_language_is_found_after_a_mistake():
    assert "non esiste" in run("play", "--zzzzzzzz", "--LANGUAGE=IT").stderr


def test_what_was_typed_cannot_control_the_terminal():
    assert "\x1b" not in run("play", "\x1b]0;title\x07").stderr
