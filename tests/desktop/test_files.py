import json
import re

import pytest

from mesos.client.tokens import Identity
from mesos.desktop.files import config_folder
from mesos.desktop.language import user_translator
from mesos.desktop.preferences import PreferenceFile
from mesos.desktop.records import replay_folder
from mesos.desktop.tokens import Tokens
from mesos.presentation.preferences import Preferences
from mesos.protocol.errors import Refusal
from tests.support.presenters import refused, said, text
from tests.support.systems import is_private

ADA = Identity(host="example.org", server="s1", nickname="Ada L", token="t-1")


def test_a_token_is_private_and_goes_to_one_host_server_and_nickname():
    Tokens().keep(ADA)
    [path] = Tokens().folder.iterdir()
    assert is_private(path) and is_private(path.parent)
    assert Tokens().find("example.org", "s1", "ada  l") == "t-1"
    assert Tokens().find("example.com", "s1", "Ada L") is None
    assert Tokens().find("example.org", "s2", "Ada L") is None


def test_a_token_that_cannot_be_kept_is_reported_and_still_serves_for_rejoining(club):
    folder = Tokens().folder
    folder.parent.mkdir(parents=True)
    folder.touch()
    ada = club.sign_in("Ada", tokens=Tokens())
    club.do(ada, "solo")
    club.drop(ada)
    club.advance(1)
    assert any("Cannot keep your token" in line for line in said(ada))
    assert (ada.model.link.status, ada.model.place) == ("online", "playing")


def test_two_clients_keep_each_others_preferences():
    one, other = PreferenceFile(), PreferenceFile()
    one.change(bell=False)
    other.change(gui={"volume": 0.5})
    assert PreferenceFile().current == Preferences(bell=False, gui={"volume": 0.5})


def stored_preferences(data):
    config_folder().mkdir(parents=True)
    path = config_folder() / "preferences.json"
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (b'{\n"nickname": "Ada",\n"bell": false,\n}', "near line [34]"),
        (b"[]", "near line 1"),
        ('{"bell": false}'.encode("utf-16"), "not saved as UTF-8"),
    ],
)
def test_unreadable_preferences_are_reported_and_never_written_over(club, damage, cause):
    path = stored_preferences(damage)
    presenter = club.desktop(preferences=PreferenceFile()).presenter
    [line] = said(presenter)
    assert str(path) in line and re.search(cause, line)
    club.do(presenter, "planning", "off")
    assert not presenter.preferences.current.confirm_picks
    assert path.read_bytes() == damage


def test_a_bad_preference_costs_only_itself():
    path = stored_preferences(b'\xef\xbb\xbf{"practice_players": 9, "nickname": "Ada", "later": 1}')
    preferences = PreferenceFile()
    assert preferences.current == Preferences(nickname="Ada")
    assert text(preferences.problem).endswith("practice_players.")
    preferences.change(bell=False)
    assert json.loads(path.read_bytes()) == {
        "practice_players": 9,
        "nickname": "Ada",
        "later": 1,
        "bell": False,
    }


def test_an_empty_preferences_file_is_no_problem():
    stored_preferences(b"")
    assert PreferenceFile().problem is None


@pytest.mark.parametrize(
    ("given", "saved", "system", "language"),
    [
        (None, "", "it_IT.UTF-8", "it"),
        (None, "en", "it_IT", "en"),
        ("it", "en", "en", "it"),
        (None, "xx", "C", "en"),
    ],
)
def test_the_language_is_the_given_then_the_saved_then_the_systems(
    monkeypatch, given, saved, system, language
):
    monkeypatch.setenv("LANGUAGE", system)
    PreferenceFile().change(language=saved)
    assert user_translator(given).language == language


def test_a_saved_record_replays_and_overwrites_nothing(club):
    ada, _ = players = club.match()
    club.play(players)
    for _ in range(2):
        club.do(ada, "save")
    first, _ = replay_folder().iterdir()
    club.do(ada, "load", str(first))
    assert ada.screen.cursor.steps[-1].position == ada.model.match.position
    with pytest.raises(Refusal, match="exists"):
        club.do(ada, "save", path=f'"{first}"')


def test_saved_matches_are_listed_and_other_folders_can_be_reached(club):
    ada, _ = players = club.match()
    club.do(ada, "load")
    assert ada.screen.choices == ()
    assert text(ada.screen.lines[0]).startswith("There are no replays here.")
    club.play(players)
    club.do(ada, "save")
    (replay_folder() / "old").mkdir()
    (replay_folder() / "old" / "notes.json").write_text("{}")
    club.do(ada, "load")
    (_, _, names, moves), _ = ada.screen.listings[0].rows
    assert (text(names), moves) == (
        ", ".join(ada.model.match.position.nicknames),
        ada.model.match.version,
    )
    club.do(ada, "load", ada.screen.choices[1].argument)
    with refused("Cannot replay notes.json"):
        club.do(ada, "load", ' "notes.json" ')
    club.do(ada, "load", drawn_by_label(ada.screen)["Up a folder"].argument)
    club.do(ada, "load", ada.screen.choices[0].argument)
    assert ada.screen.cursor.last == moves


def drawn_by_label(view):
    return {text(action.label): action for action in view.actions}
