"""The log on a terminal, where lines are few."""

from collections.abc import Iterable, Sequence

from mesos.frontends.text.render.lines import Line, styled
from mesos.frontends.text.render.writer import Writer, short_name
from mesos.presentation.words.game.briefs import change_brief
from mesos.presentation.words.game.log import Entry


def packed(writer: Writer, entries: Iterable[Entry], nicknames: Sequence[str]) -> list[Line]:
    """One line for a player's turn, for an event with all it does, or for a round's totems."""
    lines: list[Line] = []
    last: Entry | None = None
    for entry in entries:
        if entry.brief is None or entry.seat is None or entry.seat >= len(nicknames):
            if entry != last or entry.kind != "error":
                lines.append(writer.entry(entry))
            last = entry
            continue
        name = styled(short_name(nicknames[entry.seat]), f"seat{entry.seat}")
        gist = writer.line(change_brief(entry) if entry.kind == "change" else entry.brief)
        if last and _is_shared(entry) and (last.kind == "heading" or _same_kind(last, entry)):
            separator = " — " if last.kind == "heading" else "; "
            lines[-1] += [("", separator), *name, ("", " "), *gist]
        elif last and last.kind == "move" and last.seat == entry.seat and not _is_shared(last):
            lines[-1] += [("", ", "), *gist]
        else:
            lines.append([*name, ("", " " if _is_shared(entry) else ": "), *gist])
        last = entry
    return lines


def _is_shared(entry: Entry) -> bool:
    """Whether it is one of those things that happen to every player in a row."""
    event = entry.event
    return event is not None and (
        entry.kind == "change" or event.kind == "place" or event.cause == "start"
    )


def _same_kind(first: Entry, second: Entry) -> bool:
    return bool(
        _is_shared(first) and first.event and second.event and first.event.kind == second.event.kind
    )
