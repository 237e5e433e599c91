"""A refusal that is already in words."""

from mesos.presentation.message import Message
from mesos.presentation.translator import Translator
from mesos.protocol.errors import Code, Refusal


class Problem(Refusal):
    """Raised by the presentation layer and above. `field` names an input that is at fault."""

    def __init__(self, text: Message, code: str = Code.NOT_ALLOWED, field: str = "") -> None:
        super().__init__(code, Translator().text(text))
        self.text = text
        self.field = field
