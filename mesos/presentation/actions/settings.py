"""The player's settings, and the pages that can be opened from anywhere."""

from collections.abc import Callable, Iterator

from mesos.presentation.actions.model import (
    HOMES,
    PAGES,
    Action,
    ActionType,
    Field,
    Option,
    Request,
    on_off,
)
from mesos.presentation.catalogues import language_name, languages
from mesos.presentation.message import Message, msg
from mesos.presentation.pages import PlainPage, ReplayPage
from mesos.presentation.state import ScreenName, State


def setting(
    id: str,
    summary: Message,
    ask: Callable[[State], Field],
    change: Callable[[State, str], None],
    needs_pictures: bool = False,
) -> ActionType:
    def offer(state: State, screen: ScreenName) -> Iterator[Action]:
        if state.pictures or not needs_pictures:
            field = ask(state)
            yield Action(
                id,
                field.label,
                fields=(field,),
                instant=True,
                help=field.note,
            )

    def run(state: State, request: Request) -> None:
        if request.given:
            change(state, request[id])

    return ActionType(
        id, summary, "settings", (*HOMES, "settings"), offer, run, drawn_on=("settings",)
    )


def _language(state: State) -> Field:
    options = tuple(Option(code, language_name(code)) for code in languages())
    return Field("language", msg("Language"), state.translator.language, options)


def _planning(state: State) -> Field:
    return Field(
        "planning",
        msg("Moves"),
        "on" if state.preferences.current.confirm_picks else "off",
        (Option("on", msg("Confirm first")), Option("off", msg("Send at once"))),
        msg("Plan a turn, undo freely and confirm, or send each choice at once."),
    )


def _bell(state: State) -> Field:
    note = msg("A sound when your turn comes.")
    return on_off("bell", msg("Turn bell"), state.preferences.current.bell, note)


def _animation(state: State) -> Field:
    return Field(
        "animation",
        msg("Animations"),
        state.preferences.current.display.animation,
        (
            Option("off", msg("Off")),
            Option("fast", msg("Fast")),
            Option("normal", msg("Normal", context="speed")),
            Option("slow", msg("Slow")),
        ),
        msg("They never hold up your next move."),
    )


def _sound(state: State) -> Field:
    on = not state.preferences.current.display.muted
    return on_off("sound", msg("Sound"), on, msg("Turns, picks, events and victory."))


def _volume(state: State) -> Field:
    volume = state.preferences.current.display.volume
    options = tuple(Option(str(step), step) for step in sorted({20, 40, 70, 100, volume}))
    return Field("volume", msg("Volume"), str(volume), options, numbers=range(101))


def _tips(state: State) -> Field:
    note = msg("Switch them off and on to see them all again.")
    return on_off("tips", msg("First-game tips"), state.preferences.current.display.prompts, note)


def _offer_guide(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action("guide", msg("How to play"), group="menu", icon="help")


def _offer_settings(state: State, screen: ScreenName) -> Iterator[Action]:
    yield Action("settings", msg("Settings"), group="menu", icon="settings")


def _offer_back(state: State, screen: ScreenName) -> Iterator[Action]:
    if isinstance(state.page, ReplayPage) and state.page.recap:
        yield Action("back", msg("To the match"), style="primary", icon="fast")
    else:
        yield Action("back", msg("Back"), icon="back")


def _offer_reconnect(state: State, screen: ScreenName) -> Iterator[Action]:
    label = msg("Try now") if state.model.link.status == "rejoining" else msg("Reconnect")
    yield Action("reconnect", label)


ACTIONS = (
    ActionType(
        "guide",
        msg("how to play"),
        "other",
        HOMES,
        _offer_guide,
        lambda state, _: state.open(PlainPage("guide")),
    ),
    ActionType(
        "settings",
        msg("your settings"),
        "settings",
        HOMES,
        _offer_settings,
        lambda state, _: state.open(PlainPage("settings")),
    ),
    ActionType(
        "back",
        msg("close this page"),
        "other",
        PAGES,
        _offer_back,
        lambda state, _: state.close_page(),
    ),
    ActionType(
        "reconnect",
        msg("try the server again now"),
        "other",
        HOMES,
        _offer_reconnect,
        lambda state, _: state.client.reconnect(),
        drawn_on=(),
    ),
    setting(
        "language",
        msg("the language of all that you read"),
        _language,
        lambda state, value: state.change_settings(language=value),
    ),
    setting(
        "planning",
        msg("whether your moves wait to be confirmed"),
        _planning,
        lambda state, value: state.change_settings(confirm_picks=value == "on"),
    ),
    setting(
        "animation",
        msg("the speed of animations"),
        _animation,
        lambda state, value: state.change_display(animation=value),
        needs_pictures=True,
    ),
    setting(
        "sound",
        msg("whether to play sounds"),
        _sound,
        lambda state, value: state.change_display(muted=value == "off"),
        needs_pictures=True,
    ),
    setting(
        "volume",
        msg("how loud the sounds are"),
        _volume,
        lambda state, value: state.change_display(volume=int(value)),
        needs_pictures=True,
    ),
    setting(
        "bell",
        msg("whether to ring when your turn comes"),
        _bell,
        lambda state, value: state.change_settings(bell=value == "on"),
    ),
    setting(
        "tips",
        msg("whether a first game shows tips"),
        _tips,
        lambda state, value: state.change_display(prompts=value == "on", prompts_seen=()),
        needs_pictures=True,
    ),
)
