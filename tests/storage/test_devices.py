"""Tokens, link codes and invitations."""

import pytest

from mesos.server.stored import MAX_DEVICES


@pytest.fixture
def ada(keeper):
    keeper.save_token("ada", "Ada", b"laptop")
    keeper.save_token("bo", "Bo", b"bo's")
    keeper.save_link_code("ada", b"code", 600)


def test_a_link_code_adds_one_device_to_its_own_account(keeper, ada):
    keeper.restart()
    assert keeper.find_link_code(b"code") == "Ada"
    assert not keeper.use_link_code("bo", b"code", b"phone")
    assert not keeper.use_link_code("ada", b"guess", b"phone")
    assert keeper.use_link_code("ada", b"code", b"phone")
    assert not keeper.use_link_code("ada", b"code", b"tablet")
    assert keeper.find_account("ada").token_hashes == {b"laptop", b"phone"}


def test_a_link_code_runs_out_while_the_server_is_down(keeper, clock, ada):
    keeper.store.crash()
    clock.advance(600)
    keeper.restart()
    assert keeper.find_link_code(b"code") is None
    assert not keeper.use_link_code("ada", b"code", b"phone")


def test_signing_the_others_out_ends_a_waiting_code_too(keeper, ada):
    keeper.use_link_code("ada", b"code", b"phone")
    keeper.save_link_code("ada", b"second", 600)
    keeper.end_other_tokens("ada", b"phone")
    assert keeper.find_account("ada").token_hashes == {b"phone"}
    assert keeper.find_link_code(b"second") is None
    assert keeper.find_account("bo").token_hashes == {b"bo's"}


def test_one_device_too_many_ends_the_oldest(keeper, ada):
    tokens = {bytes([number]) for number in range(MAX_DEVICES)}
    for token in tokens:
        keeper.save_link_code("ada", b"code", 600)
        keeper.use_link_code("ada", b"code", token)
    assert keeper.find_account("ada").token_hashes == tokens


def test_revoking_ends_only_the_earlier_invitations(keeper):
    keeper.add_invitation("b")
    keeper.add_invitation("a")
    assert keeper.invitations() == ("b", "a")
    keeper.add_invitation("c", revoke=True)
    keeper.restart()
    assert keeper.invitations() == ("c",)
