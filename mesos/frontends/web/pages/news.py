"""What has happened since a tab's last page, in the form that the script plays."""

from collections.abc import Sequence

from attrs import define, field, frozen

from mesos.frontends.web.core import Moved, News
from mesos.presentation.message import Amount, Argument, Message, Player
from mesos.presentation.words.game.log import Entry, gains, heading
from mesos.presentation.words.notices import WHILE_AWAY
from mesos.rules import EVENTS, Event
from mesos.rules.events import grouped
from mesos.rules.foresight import Outcome, outcome

_MOST_STEPS = 24
_MOST_PANELS = 5
_MOST_LINES = 8


@frozen
class Step:
    """One piece's movement, with what it brings its player."""

    kind: str
    piece: str
    seat: int | None
    gain: Message | None


@frozen
class Panel:
    """An event card that has struck, or a new era."""

    title: Message
    picture: str | None
    outcomes: list[tuple[Player, list[Amount]]]


@define
class Report:
    steps: list[Step] = field(factory=list)
    panels: list[Panel] = field(factory=list)
    notices: list[Entry] = field(factory=list)
    alerts: list[str] = field(factory=list)
    spoken: list[Argument] = field(factory=list)
    """For a screen reader."""


def report(news: Sequence[News], chat_in_view: bool) -> Report:
    """A page that has slept gets only the end of it."""
    told = Report()
    for item in news:
        match item:
            case Moved(nicknames, events):
                for lead, changes in grouped(events):
                    _add_happening(told, nicknames, lead, changes)
            case Entry(kind="notice" | "error") if item.text != WHILE_AWAY:
                told.notices.append(item)
            case Entry(kind="chat") if not chat_in_view:
                told.notices.append(item)
                told.alerts.append("chat")
            case Entry(text=text):
                told.spoken.append(text)
            case str():
                told.alerts.append(item)
    del told.steps[:-_MOST_STEPS], told.panels[:-_MOST_PANELS]
    del told.notices[:-_MOST_LINES], told.spoken[:-_MOST_LINES]
    return told


def _add_happening(
    told: Report, nicknames: Sequence[str], lead: Event, changes: list[Event]
) -> None:
    if lead.seat is not None:
        result = outcome([lead, *changes], lead.seat)
        gain = gains(result.food, result.prestige) if result.food or result.prestige else None
        piece = f"card-{lead.card}" if lead.kind == "take" else f"totem-{lead.seat}"
        if gain or lead.kind in ("take", "place", "return"):
            told.steps.append(Step(lead.kind, piece, lead.seat, gain))
    elif lead.kind == "strike" and lead.card:
        outcomes = [
            (Player(nickname, seat), _amounts(outcome(changes, seat)))
            for seat, nickname in enumerate(nicknames)
        ]
        told.panels.append(Panel(heading(lead), f"{EVENTS[lead.card].type}-scene", outcomes))
    elif lead.kind == "era":
        told.panels.append(Panel(heading(lead), None, []))
    elif lead.kind == "round":
        told.steps.append(Step("round", "", None, None))


def _amounts(result: Outcome) -> list[Amount]:
    both = (
        Amount(result.food, "food", signed=True),
        Amount(result.prestige, "prestige", signed=True),
    )
    return [amount for amount in both if amount.value]
