"""A first start: the player's name, and the offer of the guided game."""

from attrs import frozen

from mesos.presentation.actions.model import Action, Field
from mesos.presentation.message import Message, msg

WELCOME = msg("New to Mesos? Learn it by playing: three guided rounds, about five minutes.")
_QUESTION = msg("Play the guided game? Yes or no")


@frozen
class WelcomeView:
    """Perform `accept` or `decline`, with a value for each of `fields`."""

    accept: Action
    decline: Action
    text: Message = WELCOME
    question: Message = _QUESTION
    """For a front end in which the answer is typed."""

    @property
    def fields(self) -> tuple[Field, ...]:
        """The player's name, unless it is known."""
        return self.accept.fields
