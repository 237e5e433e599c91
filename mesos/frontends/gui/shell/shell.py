"""Carries out what the player chooses, asking first for whatever an action needs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame
from twisted.internet.defer import CancelledError, Deferred

from mesos.frontends.gui.kit import Button, Content, Dialog, Kit, Modal, TextField, Widget
from mesos.frontends.gui.kit.widgets.notices import BannerKind
from mesos.frontends.gui.shell.forms import FormDialog
from mesos.frontends.gui.shell.notices import Toasts
from mesos.presentation.actions.model import Action
from mesos.presentation.message import Message, msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.problem import Problem
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Refusal
from mesos.protocol.text import MAX_CHAT


class Shell:
    def __init__(self, kit: Kit, presenter: Presenter, quit: Callable[[], object]) -> None:
        self.kit = kit
        self.presenter = presenter
        self.quit = quit
        self.toasts = Toasts(kit)
        self.dialog: Modal | None = None
        self.dirty = True
        self.chat_field = TextField(
            kit, limit=MAX_CHAT, on_change=partial(setattr, presenter, "draft"), on_submit=self._say
        )
        """The same on every screen, so that typing goes on while the screen changes."""
        self.counted_up: object = None
        """The last result whose score has been counted up."""

    def redraw(self) -> None:
        self.dirty = True

    def toast(self, text: Message, kind: BannerKind = "info") -> None:
        self.toasts.add(text, kind, self.presenter.now)
        self.redraw()

    def perform(self, id: str, argument: str = "", values: Mapping[str, str] | None = None) -> None:
        """With no question asked. A refusal becomes a toast."""
        self.presenter.attempt(self.presenter.perform(id, argument, values or {}))

    def choose(self, action: Action, values: Mapping[str, str] | None = None) -> None:
        """What a click on an action does. Given `values`, its fields are not asked for."""
        match = self.presenter.model.live_match
        version = match.version if match else None

        def go_ahead() -> None:
            presenter = self.presenter
            presenter.attempt(presenter.perform(action.id, action.argument, values or {}, version))

        if action.closed:
            self.toast(action.closed, "warning")
        elif action.fields and values is None:
            self.open_form(action)
        elif action.question:
            danger = action.style == "danger"
            self.ask(action.label, action.question, {action.label: go_ahead}, danger=danger)
        else:
            go_ahead()

    def ask(
        self,
        title: Message,
        message: Content,
        answers: Mapping[Message, Callable[[], object]],
        *,
        danger: bool = False,
        cancel: Message | None = None,
        fields: Sequence[Widget] = (),
    ) -> Dialog:
        """Open a dialog, which any answer closes. The last answer stands out."""

        def answer_with(answer: Callable[[], object]) -> None:
            self.close_dialog()
            answer()

        buttons = [Button(self.kit, cancel or msg("Cancel"), self.close_dialog)]
        buttons += [
            Button(self.kit, label, partial(answer_with, each)) for label, each in answers.items()
        ]
        buttons[-1].kind = "danger" if danger else "primary"
        dialog = Dialog(self.kit, title, message, buttons, self.close_dialog, fields=fields)
        self.dialog = dialog
        return dialog

    def open_menu(self, title: Message, actions: Sequence[Action]) -> None:
        """A dialog with a button for each action, and the drastic ones last."""

        def choose(action: Action) -> None:
            self.close_dialog()
            self.choose(action)

        buttons = []
        for action in sorted(actions, key=lambda each: each.style == "danger"):
            button = Button(self.kit, action.label, partial(choose, action), icon=action.icon)
            button.enabled, button.tip = not action.closed, action.closed or action.help
            buttons.append(button)
        self.ask(title, "", {}, cancel=msg("Back"), fields=buttons)

    def close_dialog(self) -> None:
        self.dialog = None
        self.redraw()

    def copy(self, text: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error:
            self.toast(msg("The clipboard cannot be used here."), "warning")
        else:
            self.toast(msg("Copied: {text}", text=text), "good")

    def open_form(self, action: Action, otherwise: Action | None = None) -> FormDialog:
        """Ask for an action's fields, and perform it with them, or another that takes the same."""
        running: list[Deferred[bool]] = []

        async def perform(chosen: Action, values: Mapping[str, str]) -> None:
            try:
                await self.presenter.perform(chosen.id, chosen.argument, values)
            except Refusal as refusal:
                if self.dialog is not form:
                    raise
                form.refuse(explain(refusal), refusal.field if isinstance(refusal, Problem) else "")
            else:
                if self.dialog is form:
                    self.close_dialog()

        def submit(chosen: Action, values: Mapping[str, str]) -> None:
            form.wait(None)
            running.append(self.presenter.attempt(perform(chosen, values)))
            if self.presenter.busy:
                form.wait(self.presenter.busy)

        def cancel() -> None:
            self.close_dialog()
            for attempt in running:
                attempt.addErrback(lambda failure: failure.trap(CancelledError)).cancel()

        form = self.dialog = FormDialog(self.kit, action, partial(submit, action), cancel)
        if otherwise:
            button = Button(self.kit, otherwise.label, lambda: submit(otherwise, form.values))
            form.buttons.insert(-1, button)
        return form

    def _say(self, text: str) -> None:
        if text.strip():
            self.perform("say", text)
            self.chat_field.value = self.presenter.draft
