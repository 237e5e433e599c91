"""Any action's fields, as labelled controls and as a dialog."""

from collections.abc import Callable, Mapping

from pygame import Rect

from mesos.frontends.gui.kit import Button, Choice, Content, Dialog, Kit, Label, TextField, theme
from mesos.frontends.gui.kit.widgets.containers import Container
from mesos.presentation.actions.model import Action, Field
from mesos.presentation.message import Message, msg

_MOST_SIDE_BY_SIDE = 6
_ROW_HEIGHT = 56


def options_of(field: Field) -> dict[str, Content]:
    return {option.value: option.label for option in field.options}


class FieldRow(Container):
    """A field's label and note, and its control on the right."""

    def __init__(
        self,
        kit: Kit,
        field: Field,
        on_change: Callable[[str], object],
        on_submit: Callable[[str], object] | None = None,
        label_share: float = 0.53,
    ) -> None:
        super().__init__(kit)
        self.field, self._label_share = field, label_share
        self._label = Label(kit, field.label, 18, weight="Bold")
        self._note = Label(kit, field.note, 14, theme.DUST, top=True)
        self.control: Choice[str] | TextField
        if field.options:
            self.control = Choice(kit, options_of(field), field.value, on_change)
            if len(field.options) > _MOST_SIDE_BY_SIDE:
                self._label_share = 0.2
        else:
            self.control = TextField(
                kit, field.value, limit=field.limit, on_change=on_change, on_submit=on_submit
            )
        self.widgets = [self._label, self._note, self.control]

    def show(self, field: Field) -> None:
        """Follow a value that is kept elsewhere."""
        self.field, self._label.content, self._note.content = field, field.label, field.note
        if isinstance(self.control, Choice):
            self.control.options, self.control.value = options_of(field), field.value

    def arrange(self) -> None:
        px, rect = self.kit.px, self.rect
        words = rect.move_to(width=round(rect.width * self._label_share) - px(10))
        self._label.rect, self._note.visible = words, bool(self.field.note)
        if self.field.note:
            self._label.rect = words.move_to(height=px(24))
            self._note.rect = words.clip(words.move(0, px(24)))
        size = rect.width - words.width - px(10), min(rect.height, px(42))
        self.control.rect = Rect((0, 0), size).move_to(midright=rect.midright)


class FormDialog(Dialog):
    """It stays open until its owner closes it, so that a refusal loses nothing that was typed."""

    def __init__(
        self,
        kit: Kit,
        action: Action,
        submit: Callable[[Mapping[str, str]], object],
        cancel: Callable[[], object],
    ) -> None:
        self._on_submit = submit
        share = 0.53 if any(field.note for field in action.fields) else 0.3
        self.rows = {
            field.name: FieldRow(kit, field, self._show_rows, self.submit, share)
            for field in action.fields
        }
        self.status = Label(kit)
        self._go = Button(kit, action.label, self.submit, kind="primary")
        self._advanced = Button(kit, msg("Advanced"), self._reveal, kind="quiet")
        self._hidden = {field.name for field in action.fields if field.advanced}
        super().__init__(
            kit,
            action.label,
            action.question or action.help,
            [Button(kit, msg("Cancel"), cancel), self._go],
            cancel,
            width=860 if share > 0.5 else 620,
            row_height=_ROW_HEIGHT,
        )
        self._show_rows()
        texts = [row.control for row in self.rows.values() if isinstance(row.control, TextField)]
        self.focus(texts[0] if texts else self._go)
        if texts:
            texts[0].select_all()

    @property
    def values(self) -> dict[str, str]:
        """Of the fields that have a meaning."""
        values = {name: row.control.value for name, row in self.rows.items()}
        return {
            name: values[name]
            for name, row in self.rows.items()
            if row.field.only_if in (None, *values.items())
        }

    def wait(self, status: Message | None) -> None:
        self._go.enabled = False
        self._say(status, theme.DUST)

    def refuse(self, reason: Message, field: str) -> None:
        self._go.enabled = True
        self._say(reason, theme.BAD)
        if field in self._hidden:
            self._reveal()
        if (row := self.rows.get(field)) and isinstance(row.control, TextField):
            row.control.invalid = True
        self.focus(row.control if row else self.focused or self._go)

    def _reveal(self) -> None:
        first, self._hidden = min(self._hidden), set()
        self._show_rows()
        self.focus(self.rows[first].control)

    def _say(self, words: Content, colour: str) -> None:
        self.status.content, self.status.colour = words, colour
        self._show_rows()

    def _show_rows(self, value: str = "") -> None:
        rows = [self.rows[name] for name in self.values if name not in self._hidden]
        others = [button for button in self.buttons if button is not self._advanced]
        self.buttons = [self._advanced, *others] if self._hidden else others
        self.fields = [*rows, self.status] if self.status.content else [*rows]
        self.lay_out()

    def submit(self, text: str = "") -> None:
        if self._go.enabled:
            self._on_submit(self.values)
