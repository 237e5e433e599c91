"""The text client in plain lines, with its input in a queue."""

from io import StringIO

from twisted.internet.defer import Deferred, DeferredQueue

from mesos.frontends.text.consoles.plain import PlainConsole
from mesos.frontends.text.main_loop import make_shell, take_commands


class Script:
    def __init__(self, clock, presenter, settle=lambda: None):
        self.presenter, self.model = presenter, presenter.model
        self._input, self._output = DeferredQueue(), StringIO()
        self._settle = settle
        self.console = PlainConsole(clock, presenter, self._input.get, self._output, scripted=True)
        self.shell = make_shell(presenter, self.console)
        self.ended = Deferred.fromCoroutine(take_commands(clock, self.shell))

    @property
    def printed(self):
        return self._output.getvalue()

    def type(self, *lines):
        """What was printed meanwhile. None ends the input."""
        before = len(self.printed)
        for line in lines:
            self._input.put(line)
        self._settle()
        return self.printed[before:]
