"""What one player has before them, beyond what the server knows: pages, a hint, a draft, a log."""

import re
from collections import deque
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from attrs import evolve
from twisted.internet.defer import CancelledError, Deferred
from twisted.logger import Logger

from mesos.bots.coach import Hint
from mesos.client.client import Client
from mesos.client.state.match_state import MatchState
from mesos.presentation.history import Narration
from mesos.presentation.interfaces import IAdvisor, IView, Topic
from mesos.presentation.lessons import Lesson, guided_lesson, in_guided_rounds, is_guided
from mesos.presentation.message import Message, msg
from mesos.presentation.pages import Page
from mesos.presentation.preferences import IPreferences
from mesos.presentation.review import GameReview
from mesos.presentation.tips import TAUGHT_BY_THE_GUIDE, next_tip
from mesos.presentation.translator import Translator, translator_for
from mesos.presentation.words.game.log import Entry, EntryKind
from mesos.presentation.words.refusals import explain
from mesos.protocol.commands import Retry
from mesos.protocol.converter import LENIENT
from mesos.protocol.errors import Refusal
from mesos.protocol.text import nickname_key
from mesos.rules import Record

Home = Literal["title", "tables", "lobby", "match", "result"]
ScreenName = Home | Literal["rankings", "replay", "settings", "guide", "report"]

LOG_LENGTH = 2000
PAGE_SIZE = 15

_LINK = re.compile(r"https?://[!-~]{1,300}")
_log = Logger()


class State:
    """Actions change it and views read it. Call `changed` after changing an attribute."""

    def __init__(
        self,
        client: Client,
        preferences: IPreferences,
        advisor: IAdvisor,
        languages: Sequence[str],
        pictures: bool,
    ) -> None:
        self.client = client
        self.model = client.model
        self.preferences = preferences
        self.advisor = advisor
        self.languages = languages
        """The system's or the browser's, for a player who has chosen none."""
        self.pictures = pictures
        """Whether the front end has animations and sound."""
        self.site: str | None = None
        """Where friends reach this server's pages, if the client knows better than the server."""
        self.hosting_notes: tuple[Message, ...] = ()
        """What a host should know about their invitation."""
        self.solo = False
        """Whether the server is the player's own, for games against bots."""
        self.has_title = True
        """Whether the player can leave the server for a title. A browser's home is the tables."""
        self.reviews_unasked = False
        """Whether the coach starts on a practice match as soon as it ends."""
        self.page_size = PAGE_SIZE
        self.draft = ""
        """The line of chat that is being typed. It goes with the player from screen to screen."""
        self.revision = 0
        self.log: deque[Entry] = deque(maxlen=LOG_LENGTH)
        self.pages: list[Page] = []
        self.after_match: Literal["result", "match"] | None = None
        """What is shown of a finished match, until the player goes back to the tables."""
        self.busy: Message | None = None
        self.retrying: Retry | None = None
        """While a new match is being made from an earlier one."""
        self.retried: int | None = None
        """The last match that was so made."""
        self.guide_closed = False
        self.thinking = False
        self.current_review: GameReview | None = None
        self.muted: dict[str, str] = {}
        """Nicknames, by `nickname_key`."""
        self.all_muted = False
        self._views: list[IView] = []
        self._held: Home | None = None
        self._shown: tuple[Home, MatchState | None] = ("title", None)
        self._hint: Hint | None = None
        self._last_hint: Hint | None = None
        """It outlasts being closed or followed."""
        self._hinted_match: int | None = None
        self._review_of_last_match: tuple[MatchState, GameReview] | None = None
        self._narration: Narration | None = None

    # Which screen is current

    @property
    def home_name(self) -> Home:
        model = self.model
        if model.place in ("playing", "watching"):
            return "match"
        if self._held and (self._held != "result" or model.result):
            return self._held
        if model.place == "lobby":
            return "lobby"
        if model.place == "outside":
            return "title"
        if self.after_match == "match" and model.result and model.match:
            return "match"
        return "result" if self.after_match and model.result else "tables"

    @property
    def page(self) -> Page | None:
        return self.pages[-1] if self.pages else None

    @property
    def screen_name(self) -> ScreenName:
        return self.page.name if self.page else self.home_name

    def open(self, page: Page) -> None:
        """Cover the screen with a page, in place of any other of its kind."""
        self.pages = [*(other for other in self.pages if other.name != page.name), page]
        self.changed("page")

    def close_page(self) -> None:
        self.pages = self.pages[:-1]
        self.changed("page")

    @contextmanager
    def holding(self, busy: Message) -> Iterator[None]:
        """Stay on this screen while some work passes through others, as dealing does a lobby."""
        outer = self._held, self.busy
        home = self.home_name
        self._held = home if home in ("title", "tables", "result") else "tables"
        self.busy = busy
        self.changed("page")
        try:
            yield
        finally:
            self._held, self.busy = outer
            self.changed("place")

    # The coach

    @property
    def hint(self) -> Hint | None:
        """The last hint, for as long as it is about the choice that the player has to make."""
        match, hint = self.model.live_match, self._hint
        if not (hint and match and match.legal and match.id == self._hinted_match):
            return None
        return hint if hint.advice.position == match.planned else None

    def show_hint(self, hint: Hint | None) -> None:
        self._hint = hint and hint.after(self._last_hint)
        self._last_hint = hint or self._last_hint
        match = self.model.live_match
        self._hinted_match = match.id if match else None
        self.changed("advice")

    @property
    def lesson(self) -> Lesson | None:
        match = self.model.live_match
        if match is None or not match.my_turn or match.paused or match.sending or self.hint:
            return None
        if in_guided_rounds(match) and not self.guide_closed:
            return guided_lesson(match, self.pictures)
        display = self.preferences.current.display
        wanted = display.prompts and (self.pictures or is_guided(match))
        return next_tip(match, display.prompts_seen) if wanted else None

    def finish_lesson(self) -> None:
        """A tip has been read once the player acts on it. The guided game stands in for most."""
        if lesson := self.lesson:
            seen = self.preferences.current.display.prompts_seen
            read = TAUGHT_BY_THE_GUIDE if lesson.guided else (lesson.name,)
            if not set(read) <= set(seen):
                self.change_display(prompts_seen=tuple(dict.fromkeys([*seen, *read])))

    @property
    def review(self) -> GameReview | None:
        """Of the match whose result is on show, once it has been asked for."""
        match, review = self.model.match, self._review_of_last_match
        return review[1] if review and review[0] is match else None

    def review_of(self, record: Record | None) -> GameReview | None:
        known = self.current_review, self.review
        return next((review for review in known if review and review.record == record), None)

    def begin_review(self, record: Record, seat: int | None, number: int | None) -> GameReview:
        """The coach goes over one game at a time. `number` is the match's, on this server."""
        last = self.model.match if self.model.match and self.model.match.id == number else None
        review = self.current_review = self.review_of(record) or GameReview(record, seat)
        if last:
            self._review_of_last_match = last, review
        return review

    # Small things

    @property
    def is_newcomer(self) -> bool:
        return self.preferences.current.is_new and not self.model.seats

    @property
    def tables_hidden(self) -> bool:
        """Whether the way out of a game leads to the title, past the list of tables."""
        return self.solo and self.has_title

    @property
    def translator(self) -> Translator:
        """For the language that the player has now."""
        return translator_for(self.preferences.current.language, *self.languages)

    @property
    def site_url(self) -> str | None:
        """Where the outside reaches the server's pages. A server's word must at least be a link."""
        told = self.model.invitation
        url = self.site or (told and told.url) or ""
        return url if _LINK.fullmatch(url) else None

    def narration(self, match: MatchState) -> Narration:
        if self._narration is None or self._narration.history is not match.history:
            self._narration = Narration(match.history, match.position.nicknames)
        return self._narration

    def hears(self, nickname: str) -> bool:
        muted = self.all_muted or nickname_key(nickname) in self.muted
        return nickname == self.model.nickname or not muted

    def change_settings(self, **changes: Any) -> None:
        """Set and keep some fields of `Preferences`."""
        self.preferences.change(**changes)
        self.changed("settings")

    def change_display(self, **changes: Any) -> None:
        """Set and keep some fields of `Display`."""
        current = self.preferences.current
        display = LENIENT.unstructure(evolve(current.display, **changes))
        self.change_settings(gui=current.gui | display)

    # Telling the front end

    def attach(self, view: IView) -> None:
        self._views.append(view)

    def detach(self, view: IView) -> None:
        self._views.remove(view)

    def changed(self, topic: Topic) -> None:
        home = self.home_name
        shown = home, self.model.match if home == "match" else None
        if shown[0] != self._shown[0] or shown[1] is not self._shown[1]:
            self._shown, self.pages = shown, []
        self.tell_views(lambda view: view.changed(topic))

    def note(self, text: Message, kind: EntryKind = "notice") -> None:
        self.add_to_log(Entry(kind, text))

    def add_to_log(self, entry: Entry) -> None:
        self.log.append(entry)
        self.tell_views(lambda view: view.logged(entry))

    def tell_views(self, tell: Callable[[IView], object]) -> None:
        self.revision += 1
        for view in list(self._views):
            tell(view)

    def attempt(self, action: Coroutine[Any, Any, object]) -> Deferred[bool]:
        """Run an action, and put its refusal in the log. Fires with whether it went through."""

        async def guarded() -> bool:
            try:
                await action
            except Refusal as refusal:
                self.note(explain(refusal), "error")
                return False
            except CancelledError:
                raise
            except Exception:
                _log.failure("An action failed")
                self.note(msg("That failed, through a fault in this program."), "error")
                return False
            return True

        return Deferred.fromCoroutine(guarded())
