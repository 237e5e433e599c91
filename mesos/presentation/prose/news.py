"""Which lines of the log a player should see under a screen that has room for few."""

from collections.abc import Iterator
from itertools import takewhile

from mesos.presentation.message import Argument, Marked, msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.prose.blocks import Block
from mesos.presentation.words.game.briefs import change_brief
from mesos.presentation.words.game.log import Entry

MAX_FRESH = 300


class News:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self.fresh: list[Entry] = []
        """What was logged since the player last typed. Clear it when they do."""
        self._table = self._table_code()
        self._last_elsewhere: Entry | None = None
        """The last line of the log that belongs to an earlier table."""

    def follow(self, entry: Entry | None = None) -> None:
        """Take note of a change, or of the entry that was just logged."""
        if (table := self._table_code()) and table != self._table:
            earlier = (each for each in reversed(self._presenter.log) if each is not entry)
            self._table, self._last_elsewhere, self.fresh = table, next(earlier, None), []
        if entry and not (entry.event and entry.event.kind == "scoring"):  # The sheet has that.
            self.fresh = [*self.fresh[-MAX_FRESH:], entry]

    def latest_first(self) -> Iterator[Entry]:
        """The log of this table."""
        return takewhile(lambda e: e is not self._last_elsewhere, reversed(self._presenter.log))

    def for_screen(self) -> Iterator[Entry]:
        """Those of them that go with the current screen."""
        screen, on_page = self._presenter.screen_name, self._presenter.page is not None
        fresh = set(map(id, self.fresh))

        def wanted(entry: Entry) -> bool:
            if entry.event:
                # The result follows the last move at once, so it has the last round's events.
                return screen == "match" or (screen == "result" and id(entry) in fresh)
            # An error has been dealt with once the player types again.
            return id(entry) in fresh or not (on_page or entry.kind == "error")

        return filter(wanted, self.latest_first())

    def urgent(self) -> list[Block]:
        """The last line if it is chat or an error, which nothing should hide."""
        return [entry for entry in self.fresh[-1:] if entry.kind in ("chat", "error")]

    def gist(self) -> list[Argument]:
        """Of fresh lines that are too many: the last chat, or what events did to the player."""
        if chat := [entry for entry in self.fresh if entry.kind == "chat"]:
            return [Marked(chat[-1].text, "chat")]
        match = self._presenter.model.match
        heading: Argument = ""
        outcomes: list[Argument] = []
        for entry in self.fresh:
            if entry.kind == "heading":
                heading = entry.text
            elif entry.kind == "change" and match and entry.seat == match.seat:
                own = msg("{event}: {outcome} for you.", event=heading, outcome=change_brief(entry))
                outcomes.append(Marked(own, "heading"))
        return outcomes

    def _table_code(self) -> str | None:
        table = self._presenter.model.lobby or self._presenter.model.live_match
        return table.lobby if table else None
