"""What is worth a notice in the difference between two states of a table."""

from mesos.client.news import Notice
from mesos.client.state.match_state import MatchState
from mesos.protocol.updates import Lobby


def lobby_notices(before: Lobby, after: Lobby) -> list[Notice]:
    bots = before.bots | after.bots
    notices = [
        Notice("joined" if nickname in after.members else "left", nickname)
        for nickname in dict.fromkeys(before.members + after.members)
        if (nickname in before.members) != (nickname in after.members) and nickname not in bots
    ]
    declined = (nickname for nickname in after.declined if nickname not in before.declined)
    notices += [Notice("rematch-declined", nickname) for nickname in declined]
    if before.settings != after.settings:
        notices.append(Notice("new-settings"))
    if before.host != after.host and not after.quick:
        notices.append(Notice("new-host", after.host))
    return notices


def presence_notices(before: MatchState, after: MatchState, now: float) -> list[Notice]:
    nicknames, turn = after.position.nicknames, after.position.turn
    notices = []
    was_timed = after.settings.clock or before.clock_left(now) is not None
    if not was_timed and after.clock_left(now) is not None and turn is not None:
        notices.append(Notice("clock-started", nicknames[turn]))
    for seat, nickname in enumerate(nicknames):
        old, new = before.away.get(seat), after.away.get(seat)
        if new and new.resigned and not (old and old.resigned):
            notices.append(Notice("away", nickname))
        # At a patient table people come and go all the time, and it changes nothing.
        elif not after.settings.patience and seat != after.seat and bool(old) != bool(new):
            notices.append(Notice("away" if new else "back", nickname))
        if seat == after.late and seat != before.late:
            notices.append(Notice("late", nickname))
        if after.settings.patience and seat in after.stand_ins and seat not in before.stand_ins:
            notices.append(Notice("standing-in", nickname))
        if seat in after.abandoning and seat not in before.abandoning:
            notices.append(Notice("wants-to-abandon", nickname))
    if before.paused != after.paused:
        notices.append(Notice("paused" if after.paused else "resumed"))
    return notices
