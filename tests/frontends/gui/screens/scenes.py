"""Every screen in turn, at its fullest, reached as a player would reach it."""

import pygame

from mesos.protocol.text import MAX_NICKNAME

LONGEST = ["W" * (MAX_NICKNAME - 1) + letter for letter in "ABCDE"]


def finish_match(gui, rival):
    """The window's player, at the table list, plays a match out against `rival`."""
    code = rival.ask("CREATE_LOBBY", players=2)["lobby"]
    gui.run(gui.client.join(code))
    rival.ask("START_LOBBY")
    gui.client.preferences.override(confirm_picks=False)
    while not gui.model.result:
        if rival.to_move:
            rival.move()
        else:
            gui.client.attempt(gui.client.turn.choose(gui.model.match.legal[0]))
            gui.world.settle()
    gui.app.leave_results()
    gui.settle()


def tour(gui):
    """Yields a name for each thing on show."""
    world = gui.world
    yield "title"
    gui.click("How to play")
    for topic in gui.screen.topics.items:
        yield f"guide-{topic}"
        gui.press(pygame.K_DOWN)
    gui.click("Back")
    gui.click("Settings")
    yield "settings"
    gui.click("Back")
    gui.screen.nickname.value = LONGEST[0]
    gui.click("Join a server")
    yield "connect"
    gui.click("Back")
    gui.click("Host for friends")
    yield "tables-empty"
    world.match(3, ["Bea", "Cyd", "Дима"], clock=60)
    world.lobby(["Eve", "Finn"], players=5)
    world.sign_in("Gus").ask("QUICK_MATCH", players=3)
    guests = [world.sign_in(nickname) for nickname in LONGEST[1:]]
    finish_match(gui, guests[0])
    gui.advance(12)
    gui.click(gui.screen.tables.row_rect(0))
    yield "tables"
    gui.click("Rankings")
    for tab in ("Best scores", "Skill ratings", "Online", "My matches"):
        gui.click(tab)
        yield f"rankings-{tab}"
    gui.click(gui.screen.rows.row_rect(0))
    gui.click("Save replay")
    gui.app.open("replays")
    gui.press(pygame.K_DOWN)
    yield "replays"
    gui.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    gui.advance(12)
    gui.click("Create a table")
    gui.click("5")
    gui.click("2 min")
    gui.click("Normal")
    gui.click("On")
    yield "terms"
    gui.click("Create")
    for guest in guests[:2]:
        guest.ask("JOIN_LOBBY", lobby=gui.model.lobby.lobby)
    guests[0].ask("SAY", text="Shall we wait for one more, or add a bot and get going?")
    gui.settle()
    gui.click(gui.screen.parts["seat3_action"])
    yield "lobby"
    gui.click("Leave")
    gui.click("Find a match")
    gui.advance(31)
    yield "quick-match"
    gui.dialer.link.lose(cleanly=False)
    gui.settle()
    yield "lost"
