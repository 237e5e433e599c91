"""Playing on the board by mouse."""

from random import Random

from twisted.internet.task import deferLater

from mesos.rules import PASS
from tests.frontends.gui.driver import Gestures


def click_move(hands, move):
    hands.click("Pass" if move == PASS else hands.screen.spots[move])


def click_next(hands, random):
    """One click of a turn: skip to it, choose at random, or confirm."""
    board = hands.screen
    if board.playback.beat:
        hands.click("Skip (Space)")
    elif board.scene.legal:
        click_move(hands, random.choice(board.scene.legal))
    else:
        hands.click("Confirm")


async def play_by_mouse(reactor, window, until):
    """In real time, against a real server."""
    hands, random, match = Gestures(window), Random(1), window.app.presenter.model.match
    board = hands.screen
    for _ in range(20_000):
        hands.settle()
        if until(match):
            return
        if match.my_turn and not match.sending and hands.screen is board:
            click_next(hands, random)
        await deferLater(reactor, 0.002)
    raise AssertionError("the match has stalled")
