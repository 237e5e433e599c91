"""Who owns a nickname, and what waits for them."""

import pytest
from zope.interface.verify import verifyObject

from mesos.server.interfaces import IStore
from mesos.server.stored import Account, LookAlike, NoticeAddress, StoreError
from tests.storage.tables import dealt, results_of, with_record


def test_the_store_has_the_whole_interface(keeper):
    assert verifyObject(IStore, keeper.store)


def test_a_new_token_replaces_the_old_and_its_spelling(keeper):
    keeper.save_token("ada", "ada", b"old")
    keeper.save_token("ada", "ADA", b"new")
    assert keeper.find_account("ada") == Account(
        nickname="ADA",
        token_hashes={b"new"},
        owned=False,
        last_table=None,
        missed_results=(),
    )


@pytest.mark.parametrize("how", ["release", "restart"])
def test_only_a_seat_or_a_result_keeps_a_nickname(keeper, how):
    keeper.play({"Ada": 1, "Bo": 2})
    keeper.seat("Cy", "Di")
    keeper.close_match(keeper.seat("Ada", "Ed").id)
    keeper.save_token("flo", "Flo", b"hash")
    keys = ["ada", "bo", "cy", "di", "ed", "flo"]
    for key in keys:
        keeper.release(key) if how == "release" else keeper.restart()
    assert [key for key in keys if keeper.find_account(key)] == ["ada", "bo", "cy", "di"]


def test_freeing_a_nickname_keeps_its_seat(keeper):
    match = keeper.seat("Ada", "Bo")
    assert keeper.free_nickname("ada")
    account = keeper.find_account("ada")
    assert (account.token_hashes, account.owned, account.last_table) == (set(), True, match.id)
    assert not keeper.free_nickname("nobody")


def test_a_seat_needs_an_account(keeper):
    keeper.save_token("ada", "Ada", b"hash")
    with pytest.raises(StoreError):
        keeper.create_match(dealt("Ada", "Bo"))
    assert not keeper.find_account("ada").owned


def test_a_result_waits_until_it_is_confirmed(keeper):
    over = keeper.play({"Ada": 1, "Bo": 2})
    keeper.confirm_result("ada")
    keeper.restart()
    assert keeper.missed("ada") == []
    assert keeper.find_account("bo").missed_results == (over,)
    assert keeper.find_account("bo").last_table is None


def test_each_missed_result_waits_through_later_matches(keeper):
    ids = [keeper.play({"Ada": 1, "Bo": 2}).match for _ in range(3)]
    keeper.seat("Ada", "Cy")
    keeper.confirm_result("ada", ids[1])
    assert keeper.missed("ada") == [ids[0], ids[2]]


def test_one_who_resigned_plays_elsewhere_and_still_gets_a_result(keeper):
    old = with_record(keeper.seat("Ada", "Bo", "Cy"), resigned=(0,))
    keeper.save_match(old)
    keeper.restart()
    account = keeper.find_account("ada")
    assert (account.owned, account.last_table, keeper.seats("ada")) == (True, None, ())

    new = keeper.seat("Ada", "Di")
    keeper.save_match(old)
    over = keeper.finish_match(old, "played", results_of(old, [1, 2, 3]))
    account = keeper.find_account("ada")
    assert (account.last_table, account.missed_results) == (new.id, ())
    assert keeper.missed("bo") == [over.match]
    assert [(m.match, m.place) for m in keeper.past_matches("ada", 0, 9).results] == [(old.id, 3)]


def test_the_resignation_that_ends_a_match_leaves_nothing_to_miss(keeper):
    match = with_record(keeper.seat("Ada", "Bo"), resigned=(0,), forfeit_winner=1)
    over = keeper.finish_match(match, "forfeit", results_of(match, [0, 1]))
    assert [keeper.missed(key) for key in ("ada", "bo")] == [[], [over.match]]


def test_text_that_looks_like_sql_or_json_stays_text(keeper):
    names = ["'); DROP TABLE x;--", '"],["\\', "007", "李\u0301🦣"]
    keeper.play(dict(zip(names, [4, 3, 2, 1], strict=True)))
    assert [row.nickname for row in keeper.ranking(4, False, 0, 9).results] == names
    assert [row.nickname for row in keeper.ratings(0, 9).results] == names
    assert keeper.past_matches("007", 0, 9).results[0].players == tuple(names)


def test_a_new_nickname_may_not_look_like_one_in_use(keeper):
    keeper.save_token("ada", "Ada", b"hash")
    with pytest.raises(LookAlike) as refusal:
        keeper.save_token("\u0430da", "\u0410da", b"hash")
    assert (refusal.value.nickname, keeper.find_account("\u0430da")) == ("Ada", None)
    keeper.release("ada")
    keeper.save_token("\u0430da", "\u0410da", b"hash")


def test_an_invitation_or_a_notice_address_keeps_a_nickname(keeper):
    address = NoticeAddress(url="https://ntfy.example/bo", language="it")
    keeper.save_token("ada", "Ada", b"hash", keep=True)
    keeper.save_token("bo", "Bo", b"hash")
    keeper.set_notices("bo", address)
    keeper.restart()
    assert (keeper.find_account("ada").free, keeper.find_account("bo").notices) == (False, address)
    keeper.set_notices("bo", None)
    assert keeper.find_account("bo").notices is None
