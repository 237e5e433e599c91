"""What to tell a player who has no screen to look at: each thing once, when it becomes true."""

from collections.abc import Iterator

from attrs import evolve

from mesos.presentation.interfaces import Topic
from mesos.presentation.message import Listed, msg, verbatim
from mesos.presentation.presenter import Presenter
from mesos.presentation.prose.blocks import Block, spaced
from mesos.presentation.prose.labels import move_labels
from mesos.presentation.prose.offers import next_line
from mesos.presentation.prose.screens import hint_text, plan_blocks, screen_blocks, table_offers
from mesos.presentation.prose.spoken import spoken_board
from mesos.presentation.views.match import MatchView
from mesos.presentation.views.result import ResultView
from mesos.presentation.views.tables import LobbyView, TablesView


class Announcer:
    """What it yields counts as told."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._model = presenter.model
        self._told: dict[str, object] = {}
        self._listed = False
        """Whether the list of tables has come."""

    def screen(self) -> list[Block]:
        """All of the current one, for a player who asks."""
        view = self._presenter.screen
        blocks = screen_blocks(self._presenter, view)
        return [*blocks, next_line(view.actions)] if isinstance(view, ResultView) else blocks

    def news(self, topic: Topic) -> Iterator[Block]:
        presenter, link, match = self._presenter, self._model.link, self._model.match
        if topic == "link" and link.attempt > 1 and link.retry_at is not None and presenter.banner:
            yield presenter.banner.text
        self._listed |= topic == "tables"
        if presenter.busy:
            return
        home = presenter.home
        if not isinstance(home, LobbyView):
            self._told.pop("terms", None)
        match home:
            case LobbyView():
                yield from self._lobby(home)
            case MatchView() if topic != "plan" and home.match.live:
                yield from self._match(home, topic)
            case ResultView() if self._is_news("result", home.over):
                # The log has just given its headline.
                untitled = evolve(home, listing=evolve(home.listing, title=verbatim("")))
                yield from screen_blocks(presenter, untitled)
                yield next_line(home.actions)
            # Only after signing in. Later the list would be in the way, unless it is asked for.
            case TablesView() if self._listed and self._is_news("signed in", home.nickname):
                yield from [] if match else screen_blocks(presenter, home)
        if topic == "plan" and match and not match.plan:
            yield from self.turn()

    def turn(self) -> Iterator[Block]:
        """What the player may do, once for each choice that they face."""
        match = self._model.match
        if not (match and match.my_turn) or match.paused or match.sending or self._presenter.busy:
            return
        view, position = self._presenter.match_view, match.position
        if view is None or not self._is_news("choice", (match.id, match.version, match.plan)):
            return
        if match.plan:
            yield from plan_blocks(view, on_screen=False)
            return
        if self._is_news("turn", (match.id, position.round, position.phase)):
            yield from spoken_board(view.board)
        if view.lesson and self._is_news("lesson", view.lesson.title):
            yield spaced(view.lesson.title, view.lesson.text)
        # Scripts look for this word, so it is the same in every language.
        yield spaced(view.prompt, "Moves:", *move_labels(view.board, match.legal))

    def _lobby(self, view: LobbyView) -> Iterator[Block]:
        seated = [seat.name for seat in view.seats if seat.nickname]
        changed = self._is_news("seated", (seated, view.status, view.terms))
        if self._is_news("terms", (view.code, view.terms[0], view.invitation)):
            yield from screen_blocks(self._presenter, view)
        elif changed:
            members = msg("Seated: {players}.", players=Listed(seated))
            yield spaced(members, view.status, view.terms[-1])

    def _match(self, view: MatchView, topic: Topic) -> Iterator[Block]:
        match = view.match
        if match.lobby and self._model.other_seats and self._is_news("table", match.id):
            table = msg("You are at table {code}.", code=match.lobby)
            yield table if match.my_turn else spaced(table, view.prompt)
        if match.seat is None and self._is_news("watched", (match.id, match.position.round)):
            yield from spoken_board(view.board)
        if self._is_news("watchers", view.watchers) and view.watchers:
            yield view.watchers
        offers = table_offers(self._presenter, view)
        if self._is_news("offers", offers) and offers:
            yield spaced(*offers)
        if topic == "advice" and view.hint:
            yield hint_text(view, view.hint)
        yield from self.turn()

    def _is_news(self, subject: str, state: object) -> bool:
        told, self._told[subject] = self._told.get(subject), state
        return told != state
