"""Performing actions: only what is on offer, with checked values, and always with a reason."""

from contextlib import suppress
from random import Random

import pytest

from mesos.presentation.actions.model import Action, ActionType, Field, Option
from mesos.presentation.actions.registry import STANDARD
from mesos.presentation.message import msg
from mesos.presentation.problem import Problem
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Refusal
from mesos.protocol.reasons import Reason
from tests.support.presenters import Club, drawn, text

GARBAGE = ["", " ", "0", "-1", "9" * 5000, "²", "٣", "{x}", "\x1b[2J", "skip", "pass", "A", "all"]


def test_no_two_actions_share_an_id(club):
    desktop = club.desktop().presenter
    assert len({kind.id for kind in STANDARD}) == len(STANDARD) < len(desktop.action_types)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_asked_for_is_done_or_refused_in_words(make_world, seed):
    club, random, screens = Club(make_world(seed=seed)), Random(seed), set()
    players = club.lobby(3, players=4) if seed % 2 else club.match(3)
    kinds = [kind.id for kind in STANDARD]
    for _ in range(150):
        player = random.choice(players)
        action = random.choice(player.offered())
        id, argument, values = action.id, action.argument, {}
        for field in action.fields + action.typed_fields:
            if random.random() < 0.5:
                values[field.name] = random.choice([o.value for o in field.options] or GARBAGE)
        if random.random() < 0.3:
            id, argument = random.choice([id, *kinds, "__class__"]), random.choice(GARBAGE)
        if id in kinds or id == "__class__":
            with suppress(Refusal):
                club.run(player.perform(id, argument, values))
        club.play(players, turns=random.choice([0, 0, 3]))
        club.advance(0.5)
        screens.add(player.screen.name)
    assert len(screens) >= 4
    club.close()


@pytest.mark.parametrize(
    ("id", "reason"),
    [
        ("start", "You are not waiting at a table."),
        ("confirm", "You are not playing a match."),
        ("more", "No list is open."),
        ("leave", "You are not at a table."),
        ("say", "You are not at a table."),
        ("close", "There is no action “close”."),
    ],
)
def test_an_action_out_of_place_says_why(club, id, reason):
    with pytest.raises(Problem) as refused:
        club.do(club.sign_in("Ada"), id)
    assert text(explain(refused.value)) == reason


@pytest.mark.parametrize(
    ("typed", "accepted"),
    [
        ("hard", "hard"),
        (" HARD ", "hard"),
        ("har", "hard"),
        ("ha", None),
        ("", None),
        ("7", "7"),
        ("10", None),
    ],
)
def test_an_option_is_taken_by_any_unmistakable_start(typed, accepted):
    options = Option("hard", ""), Option("hasty", "")
    field = Field("level", msg("Level"), options=options, numbers=range(10))
    if accepted:
        assert field.accept(typed) == accepted
    else:
        with pytest.raises(Problem):
            field.accept(typed)


def test_a_new_lobby_action_needs_only_its_definition(club, monkeypatch):
    done = []
    wave = ActionType(
        "wave",
        msg("wave"),
        "talk",
        ("lobby",),
        lambda state, screen: [
            Action("wave", msg("Wave"), name, group="row") for name in state.model.lobby.members
        ],
        lambda state, request: done.append(request.argument),
    )
    monkeypatch.setattr("mesos.presentation.presenter.STANDARD", (*STANDARD, wave))
    _, guest = club.lobby()
    [action] = guest.home.seats[0].actions
    club.do(guest, action.id, action.argument)
    assert done == [guest.model.lobby.host]
    assert "wave" not in drawn(guest.home)


def test_two_clients_in_one_process_read_one_refusal_in_their_own_languages(club):
    ada, bo = club.sign_in("Ada"), club.sign_in("Bo", languages=["fr", "it_CH.UTF-8"])
    for player in ada, bo:
        club.run(_attempt(player, "join", "zzzz"))
    assert [player.translator.text(player.log[-1].text) for player in (ada, bo)] == [
        "There is no table with the code ZZZZ.",
        "Non c'è nessun tavolo con il codice ZZZZ.",
    ]
    club.do(bo, "language", "en")
    assert bo.translator.text(bo.log[-1].text) == "There is no table with the code ZZZZ."


async def _attempt(player, *request):
    await player.attempt(player.perform(*request))


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (Refusal("X", "From a later server.\x1b", "unheard_of"), "From a later server.\ufffd"),
        (Refusal("X", "Details are missing.", "not_host"), "Details are missing."),
        (Refusal("X", "Not the link's own.", "not_connected"), "Not the link's own."),
        (Reason.NOT_HOST.refusal(player="{0}\x07"), "Only the host, {0}\ufffd, can do that."),
        (
            Reason.NO_RECORD.refusal(match=12345),
            "There is no finished match 12345 that you may see.",
        ),
    ],
)
def test_a_servers_refusal_is_worded_safely(refusal, words):
    assert text(explain(refusal)) == words
