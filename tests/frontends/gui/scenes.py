"""Every screen in turn, at its fullest, reached as a player would reach it."""

import pygame

from mesos.protocol.text import MAX_NICKNAME
from mesos.protocol.values import OVER_DAYS
from mesos.rules import BUILDINGS

LONGEST = [
    name[:MAX_NICKNAME]
    for name in (
        "Maria Antonietta Rossi",
        "Wolfgang Amadeus M",
        "Дмитрий Иванович Мендел",
        "Gianfrancesco Mammì",
        "Hildegard von Bingen",
    )
]


def tour(gui):
    """Yields a name for each thing on show."""
    yield from _before_signing_in(gui)
    guests = [gui.world.sign_in(nickname) for nickname in LONGEST[1:]]
    yield from _setting_a_table(gui, guests)
    yield from _a_match_of_five(gui, guests)
    yield from _afterwards(gui, guests)
    yield from _against_bots(gui)


def _before_signing_in(gui):
    yield "title"
    gui.click("How to play")
    for number, _ in enumerate(gui.screen.topics.items):
        yield f"guide-{number}"
        gui.press(pygame.K_DOWN)
    gui.click("Back")
    gui.click("Settings")
    yield "settings"
    gui.click("Back")
    gui.click("Join a server")
    gui.click("Advanced")
    gui.shell.dialog.rows["nickname"].control.value = "Bo (bot)"
    gui.click("Join a server")
    yield "connect"
    gui.click("Cancel")


def _setting_a_table(gui, guests):
    world = gui.world
    gui.click("Host for friends")
    gui.shell.dialog.rows["nickname"].control.value = LONGEST[0]
    gui.click("Host for friends")
    yield "tables-empty"
    world.match(3, ["Bea", "Cyd", "Дима"], clock=60)
    world.lobby(["Eve", "Finn"], players=5)
    gui.click("Quick match")
    gui.click("Quick match")
    world.clock.advance(10)
    yield "quick-match"
    gui.click("Leave")
    gui.click("Create a table")
    gui.click("Live")
    gui.click("2 min")
    yield "table-form"
    gui.click("Create a table")
    for guest in guests[:3]:
        guest.ask("JOIN_LOBBY", lobby=gui.model.lobby.lobby)
    guests[0].ask("SAY", text="Shall we wait for one more, or add a bot and get going?")
    yield "lobby"
    guests[3].ask("JOIN_LOBBY", lobby=gui.model.lobby.lobby)
    gui.click("Start")


def _a_match_of_five(gui, guests):
    match = gui.model.match
    gui.world.sign_in("Gus").ask("WATCH", match=match.id)
    gui.play_until(lambda match: match.my_turn, guests)
    gui.press(pygame.K_SPACE)
    yield "first-turn"
    gui.click(gui.screen.spots[match.legal[-1]])
    yield "tile-staged"
    gui.display(prompts=False)
    gui.play_until(
        lambda m: m.position.round == 9 and m.my_turn and m.position.phase == "pick", guests
    )
    gui.advance(12)
    gui.press(pygame.K_SPACE)
    board = gui.screen
    gui.hover(board.spots[next(iter(board.scene.outlook()))])
    yield "event-tip"
    gui.hover(board.places.slots[-1])
    yield "slot-tip"
    gui.click(board.spots[next(card for card in match.legal if card not in BUILDINGS)])
    yield "pick-staged"
    gui.press(pygame.K_s)
    for tab in ("Score sheet", "Ledger", "Still to come", "Whole log"):
        gui.click(tab)
        yield f"sheet-{tab}"
    gui.press(pygame.K_ESCAPE, pygame.K_m)
    yield "menu"
    gui.click("Resign")
    yield "question"
    gui.press(pygame.K_ESCAPE, pygame.K_F2)
    yield "turn-banner"
    gui.press(pygame.K_ESCAPE)
    gui.play_until(lambda match: match.result, guests)
    while board.playback.waiting[0].lead.kind != "scoring":
        gui.clock.rightNow += 0.01
        board.tick(gui.clock.seconds())
    yield "events"
    gui.press(pygame.K_SPACE)
    gui.advance(2)
    yield "counting-up"
    gui.advance(2.6)
    yield "winner"
    gui.advance(12)


def _afterwards(gui, guests):
    guests[1].ask("SAY", text="gg")
    guests[0].ask("REMATCH")
    gui.click("Review the game")
    yield "results"
    gui.click(next(widget for widget in gui.widgets if hasattr(widget, "line")))
    yield "replay"
    gui.press(pygame.K_ESCAPE, pygame.K_F3)
    for tab in ("Best scores", "Daily deal", "Skill ratings", "Wins", "Online", "Your matches"):
        gui.click(tab)
        yield f"rankings-{tab}"
    gui.click(gui.screen.rows.row_rect(0))
    gui.click("Save the match")
    gui.click("Back")
    for guest in guests[2:]:
        code = guest.ask("CREATE_LOBBY", players=2, patience=OVER_DAYS)["lobby"]
        gui.do("join", code)
        guest.ask("START_LOBBY")
        if guest.to_move:
            guest.move()
        gui.do("tables")
    gui.advance(12)
    yield "tables"
    gui.click("Settings")
    yield "settings-online"
    gui.do("link")
    yield "device-link"
    gui.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    gui.dialer.link.lose(cleanly=False)
    yield "lost"
    gui.advance(12)
    gui.click("More")
    yield "more"
    gui.press(pygame.K_ESCAPE)
    gui.do("record")
    yield "record"
    gui.click("Back")
    gui.click("Stop hosting")
    gui.click("Stop hosting")
    gui.click("Replays")
    gui.press(pygame.K_DOWN)
    yield "replays"
    gui.click("Back")


def _against_bots(gui):
    gui.display(animation="off")
    gui.practise(players=3, nickname="Zoe")
    gui.play_until(lambda match: match.position.round == 5 and match.position.phase == "pick")
    gui.press(pygame.K_h)
    yield "hint"
    gui.do("disconnect")
    yield "title-resumable"
    gui.do("guided")
    yield "guided"
