"""The log on a terminal, where lines are few."""

from collections.abc import Iterable

from mesos.client.text.lines import Line, styled
from mesos.client.words.events import Entry


def entry_line(entry: Entry) -> Line:
    if entry.kind == "change":
        return styled(f"  {entry.text}", f"seat{entry.seat}")
    return styled(entry.text, f"seat{entry.seat}" if entry.kind == "move" else entry.kind)


def packed(entries: Iterable[Entry]) -> list[Line]:
    """Moves run on as one paragraph, and so does an event with all that it does."""
    lines: list[Line] = []
    last = None
    for entry in entries:
        [(style, text)] = entry_line(entry)
        if entry.kind == "change" and last in ("heading", "change"):
            lines[-1].append((style, f"{' —' if last == 'heading' else ';'} {entry.text}"))
        elif entry.kind == "move" and last in ("heading", "move"):
            lines[-1].append((style, f"{' —' if last == 'heading' else ''} {text}"))
        else:
            lines.append([(style, text)])
        last = entry.kind
    return lines
