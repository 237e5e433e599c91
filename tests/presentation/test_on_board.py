"""The kinds of action that a match's screen does not ask for."""


def test_a_match_draws_every_action_that_is_shown_there(club):
    def check(presenters):
        for presenter in presenters:
            shown = [action for action in presenter.offered() if action.shown]
            assert list(presenter.screen.actions) == shown

    players = club.match(hints="on")
    check(players)
    club.play(players, turns=5)
    check(players)
    club.do(players[0], "resign")
    club.do(players[1], "board")
    check(players[1:])
