from stat import S_IMODE

import pytest

from mesos.desktop.files import config_folder
from mesos.desktop.preferences import PreferenceFile, Preferences
from mesos.desktop.tokens import Identity, Tokens
from mesos.protocol.errors import Refusal
from mesos.protocol.records import read_record
from mesos.rules import replay
from tests.support.clients import said

ADA = Identity(host="example.org", server="s1", nickname="Ada L", token="t-1")


def test_a_token_is_private_and_goes_to_one_host_server_and_nickname():
    Tokens().keep(ADA)
    [path] = Tokens().folder.iterdir()
    assert (S_IMODE(path.stat().st_mode), S_IMODE(path.parent.stat().st_mode)) == (0o600, 0o700)
    assert Tokens().find("example.org", "s1", "ada  l") == "t-1"
    assert Tokens().find("example.com", "s1", "Ada L") is None
    assert Tokens().find("example.org", "s2", "Ada L") is None


def test_a_token_that_cannot_be_kept_is_reported_and_still_serves_for_rejoining(rig):
    folder = Tokens().folder
    folder.parent.mkdir(parents=True)
    folder.touch()
    ada, _ = rig.match()
    rig.drop(ada)
    rig.advance(1)
    assert any("Cannot keep your token" in text for text in said(ada))
    assert (ada.model.link.status, ada.model.place) == ("online", "playing")


def test_two_clients_keep_each_others_preferences():
    one, other = PreferenceFile(), PreferenceFile()
    one.change(bell=False)
    other.change(gui={"volume": 0.5})
    assert PreferenceFile().current == Preferences(bell=False, gui={"volume": 0.5})


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"practice_players": 9}', b"\xff"])
def test_damaged_preferences_are_the_defaults(damage):
    config_folder().mkdir(parents=True)
    (config_folder() / "preferences.json").write_bytes(damage)
    assert PreferenceFile().current == Preferences()


def test_a_saved_record_replays_and_overwrites_nothing(rig, tmp_path):
    ada, _ = clients = rig.match()
    rig.play(clients)
    match = ada.model.match
    first, second = (rig.run(ada.save_record(match.id, tmp_path)) for _ in range(2))
    assert first != second
    assert replay(read_record(first))[-1].position == match.position
    with pytest.raises(Refusal, match="File exists"):
        rig.run(ada.save_record(match.id, first))
