"""Screens that are one panel of labelled controls: connect, a table's terms, and settings."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from mesos.desktop.preferences import Transport
from mesos.frontends.gui.app import Action, App
from mesos.frontends.gui.kit import Button, Choice, Content, Label, Slider, TextField, Widget, theme
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import LEVEL_NAMES, PLAYER_COUNTS, Menu, ignore
from mesos.frontends.gui.settings import Animation
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.text import MAX_NICKNAME
from mesos.protocol.values import Level, TableSettings

T = TypeVar("T")
W = TypeVar("W", bound=Widget)

_ON_OFF = {False: "Off", True: "On"}
_TRANSPORTS: dict[Transport, str] = {"tcp": "JSON lines", "pb": "Perspective Broker"}
_CLOCKS = {None: "None", 30: "30 s", 60: "60 s", 120: "2 min", 300: "5 min"}
_STAND_INS: dict[Level | None, str] = {None: "None"} | LEVEL_NAMES
_ANIMATIONS: dict[Animation, str] = {
    "off": "Off",
    "fast": "Fast",
    "normal": "Normal",
    "slow": "Slow",
}


class Form(Menu):
    def __init__(self, app: App, heading: str) -> None:
        super().__init__(app, heading)
        self._rows: list[str] = []
        self.message = self.parts["message"] = Label(self.kit)

    def row(self, label: str, note: str, control: W) -> W:
        name = f"row{len(self._rows)}"
        self._rows.append(name)
        self.parts[f"{name}_label"] = Label(self.kit, label, 19, weight="Bold")
        self.parts[f"{name}_note"] = self.note(note)
        self.parts[name] = control
        return control

    def choice(
        self,
        label: str,
        note: str,
        options: Mapping[T, Content],
        value: T,
        on_change: Callable[[T], object] = ignore,
    ) -> Choice[T]:
        return self.row(label, note, Choice(self.kit, options, value, on_change))

    def arrange(self) -> layouts.Layout:
        return layouts.form(self._rows, submit="submit" in self.parts)

    def first_focus(self) -> Widget:
        return self.parts.get("submit") or self.parts[self._rows[0]]


class ConnectScreen(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Join a server")
        chosen = self.client.preferences.current

        def field(value: str, limit: int) -> TextField:
            return TextField(self.kit, value, limit=limit, on_submit=lambda _: self.connect())

        self.address = self.row(
            "Server",
            "The address that your host gave you, as HOST or HOST:PORT.",
            field(chosen.server, 300),
        )
        self.nickname = self.row(
            "Nickname",
            "Use the same one again to get back to your match.",
            field(self.client.practice.default_nickname(), MAX_NICKNAME),
        )
        self.transport = self.choice(
            "Transport",
            "Either will do: both meet at the same tables.",
            _TRANSPORTS,
            chosen.transport,
        )
        self._submit = Button(self.kit, "Connect", self._submitted, kind="primary")
        self.parts["submit"] = self._submit
        self._connecting = False

    def first_focus(self) -> Widget:
        return self.address

    def refresh(self) -> None:
        self._submit.label = "Cancel" if self._connecting else "Connect"
        self._submit.kind = "normal" if self._connecting else "primary"

    def leave(self) -> None:
        if self._connecting:
            self.app.attempt(self.client.disconnect())
        super().leave()

    def connect(self) -> None:
        if not self._connecting:
            self.app.attempt(self._connect())

    def _submitted(self) -> None:
        self.app.attempt(self.client.disconnect() if self._connecting else self._connect())

    async def _connect(self) -> None:
        address = self.address.value.strip()
        self.message.content, self.message.colour = f"Connecting to {address}…", theme.DUST
        self._connecting = True
        try:
            await self.client.connect(address, self.transport.value, self.nickname.value)
        except Refusal as refusal:
            self.message.content, self.message.colour = refusal.message, theme.BAD
            about_nickname = refusal.code in (Code.BAD_NICKNAME, Code.NICKNAME_TAKEN)
            culprit = self.nickname if about_nickname else self.address
            self.nickname.invalid, self.address.invalid = about_nickname, not about_nickname
            self.group.focus(culprit)
        finally:
            self._connecting = False


class TableSettingsScreen(Form):
    """A table's settings, for a new table or the one that the player hosts."""

    def __init__(
        self,
        app: App,
        heading: str,
        verb: str,
        terms: TableSettings,
        apply: Callable[[TableSettings], Action],
    ) -> None:
        super().__init__(app, heading)
        self._apply = apply
        clocks = _CLOCKS if terms.clock in _CLOCKS else _CLOCKS | {terms.clock: f"{terms.clock} s"}
        self._players = self.choice(
            "Players", "Bots can take any seats that stay free.", PLAYER_COUNTS, terms.players
        )
        self._private = self.choice(
            "Who can join",
            "A private table is unlisted, and has no spectators.",
            {False: "Anyone", True: "With the code"},
            terms.private,
        )
        self._clock = self.choice(
            "Turn clock", "When it runs out, a sensible move is made.", clocks, terms.clock
        )
        self._stand_in = self.choice(
            "Stand-in bot",
            "Plays for anyone who is away. With none, turns are skipped.",
            _STAND_INS,
            terms.stand_in,
        )
        self._hints = self.choice(
            "Hints", "Hints make it a practice match, which is not rated.", _ON_OFF, terms.hints
        )
        self.parts["submit"] = Button(
            self.kit, verb, lambda: app.attempt(self._submit()), kind="primary"
        )

    async def _submit(self) -> None:
        terms = TableSettings(
            players=self._players.value,
            private=self._private.value,
            clock=self._clock.value,
            stand_in=self._stand_in.value,
            hints=self._hints.value,
        )
        await self._apply(terms)
        if self.app.screen is self:
            self.leave()


class SettingsScreen(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Settings")
        self.subheading.content = "Changes take effect at once, and are kept."
        settings, preferences = app.settings, self.client.preferences
        self.choice(
            "Animations",
            "They never hold up your next move.",
            _ANIMATIONS,
            settings.animation,
            lambda animation: app.change_settings(animation=animation),
        )
        self.choice(
            "Sound",
            "Turns, picks, events and victory.",
            _ON_OFF,
            not settings.muted,
            lambda on: self._sound(muted=not on),
        )
        self._volume = self.row(
            "Volume",
            "You hear a sample as you change it.",
            Slider(self.kit, settings.volume // 5, 20, lambda step: self._sound(volume=step * 5)),
        )
        self._bell = self.choice(
            "Turn bell",
            "A sound when your turn comes.",
            _ON_OFF,
            preferences.current.bell,
            lambda on: preferences.change(bell=on),
        )
        self.choice(
            "Picks",
            "Plan a turn, undo freely and confirm, or send each pick at once.",
            {True: "Confirm first", False: "Send at once"},
            preferences.current.confirm_picks,
            lambda on: preferences.change(confirm_picks=on),
        )
        self.choice(
            "First-game prompts",
            "Switch them off and on to see them all again.",
            _ON_OFF,
            settings.prompts,
            lambda on: app.change_settings(prompts=on, prompts_seen=()),
        )
        self._display = self.choice(
            "Display",
            "F11 switches at any time.",
            {False: "Window", True: "Full screen"},
            settings.fullscreen,
            lambda on: app.change_settings(fullscreen=on),
        )

    def refresh(self) -> None:
        self._display.value = self.app.settings.fullscreen
        self._volume.enabled = self._bell.enabled = not self.app.settings.muted

    def _sound(self, **change: object) -> None:
        self.app.change_settings(**change)
        self.kit.sounds.play("take")
