"""Every screen, from signing in to the rematch, as a front end would go through them."""

from collections.abc import Mapping

from attrs import fields, has

from mesos.presentation.message import Message
from mesos.presentation.translator import Translator
from tests.support.presenters import drawn, text


def words_in(value):
    """Every message in a view, worded. It raises for one that lacks an argument."""
    if isinstance(value, Message):
        return [Translator("it").text(value)]
    if isinstance(value, Mapping):
        value = list(value.values())
    elif has(type(value)) and type(value).__module__.startswith("mesos.presentation"):
        value = [getattr(value, field.name) for field in fields(type(value)) if field.repr]
    return [w for item in value for w in words_in(item)] if isinstance(value, list | tuple) else []


def test_each_screen_follows_the_last_and_has_its_words(club):
    seen = []

    def look(presenter):
        assert words_in(presenter.screen) and words_in(presenter.offered())
        if presenter.screen.name not in seen:
            seen.append(presenter.screen.name)

    look(club.desktop().presenter)
    look(club.sign_in("Visitor"))
    host, *_ = members = club.lobby()
    look(host)
    club.do(host, "start")
    while mover := club.mover(members):
        look(mover)
        view = mover.home
        assert words_in(view.board.preview(view.choosable[0]))
        club.do(mover, "select", view.choosable[0])
        assert words_in(mover.home.plan)
        club.do(mover, "confirm")
    look(host)
    assert " with " in text(host.home.headline)
    for id in "replay", "ranking", "settings", "guide":
        club.do(host, id)
        look(host)
        club.do(host, drawn(host.screen)["back"].id)
    club.do(host, "rematch")

    assert host.screen.name == "lobby"
    assert " ".join(seen) == "title tables lobby match result replay rankings settings guide"
