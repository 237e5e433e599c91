"""Talking at a table, and choosing whom to hear."""

from collections.abc import Iterator
from functools import lru_cache

from mesos.presentation.actions.model import SIGNED_IN, Action, ActionType, Field, Option, Request
from mesos.presentation.message import Player, msg
from mesos.presentation.state import ScreenName, State
from mesos.protocol import commands
from mesos.protocol.errors import Refusal
from mesos.protocol.text import BOT_SUFFIX, MAX_CHAT, clean_chat, nickname_key

EVERYONE = "all"


def company(state: State) -> list[str]:
    """The other people at the player's table, and whoever has spoken there."""
    model = state.model
    names = list(model.lobby.members) if model.lobby else []
    if model.match and not model.lobby:
        names += model.match.position.nicknames
    names += [line.nickname for line in model.chat]
    return [n for n in dict.fromkeys(names) if n != model.nickname and not n.endswith(BOT_SUFFIX)]


def can_chat(state: State) -> bool:
    return state.model.place not in ("outside", "tables") or state.model.after is not None


def _chat_shown(state: State, screen: ScreenName) -> bool:
    nobody_left = screen == "result" and not company(state)
    return can_chat(state) and screen != "tables" and not (state.solo or nobody_left)


def _offer_say(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action(
        "say",
        msg("Send"),
        closed=None if can_chat(state) else msg("You are not at a table."),
        fields=(Field("text", msg("Say something"), limit=MAX_CHAT),),
        group="chat",
        shown=_chat_shown(state, screen),
        icon="chat",
    )


async def _say(state: State, request: Request) -> None:
    text = clean_chat(request["text"])
    state.draft = ""
    try:
        await state.client.request(commands.Say(text=text))
    except Refusal:
        state.draft = state.draft or text
        state.changed("chat")
        raise


@lru_cache(64)
def _whom(*nicknames: str) -> tuple[Field]:
    options = Option(EVERYONE, msg("Everyone")), *(Option(n, Player(n)) for n in nicknames)
    return (Field("player", msg("Player"), EVERYONE, options),)


def _offer_mute(state: State, screen: ScreenName) -> Iterator[Action]:
    heard = [nickname for nickname in company(state) if state.hears(nickname)]
    shown = _chat_shown(state, screen) and bool(heard)
    yield Action("mute", msg("Mute"), fields=_whom(*heard), group="chat", shown=shown, icon="mute")


def _mute(state: State, request: Request) -> None:
    nickname = request["player"]
    if nickname == EVERYONE:
        state.all_muted = True
        state.note(msg("All chat is muted."))
    else:
        state.muted[nickname_key(nickname)] = nickname
        state.note(msg("{player} is muted.", player=Player(nickname)))
    state.changed("chat")


def _offer_unmute(state: State, screen: ScreenName) -> Iterator[Action]:
    muted = company(state) if state.all_muted else list(state.muted.values())
    yield Action(
        "unmute",
        msg("Unmute"),
        fields=_whom(*muted),
        group="chat",
        shown=_chat_shown(state, screen),
        icon="chat",
    ).unless(None if state.all_muted or muted else msg("Nobody is muted."))


def _unmute(state: State, request: Request) -> None:
    nickname = request["player"]
    if nickname == EVERYONE:
        state.muted.clear()
        state.note(msg("You hear everyone again."))
    else:
        if state.all_muted:
            state.muted |= {nickname_key(other): other for other in company(state)}
        del state.muted[nickname_key(nickname)]
        state.note(msg("You hear {player} again.", player=Player(nickname)))
    state.all_muted = False
    state.changed("chat")


ACTIONS = (
    ActionType("say", msg("chat with your table"), "talk", SIGNED_IN, _offer_say, _say),
    ActionType(
        "mute", msg("stop hearing one player, or all"), "talk", SIGNED_IN, _offer_mute, _mute
    ),
    ActionType("unmute", msg("hear them again"), "talk", SIGNED_IN, _offer_unmute, _unmute),
)
