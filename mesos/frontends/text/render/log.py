"""The log on a terminal, where lines are few."""

from collections.abc import Iterable, Sequence

from mesos.frontends.text.render.lines import SHORT_NAME, Line, shorten, styled
from mesos.presentation.words.events import Entry
from mesos.protocol.text import BOT_SUFFIX


def entry_line(entry: Entry) -> Line:
    if entry.kind == "change":
        return styled(f"  {entry.text}", f"seat{entry.seat}")
    return styled(entry.text, f"seat{entry.seat}" if entry.kind == "move" else entry.kind)


def packed(entries: Iterable[Entry], nicknames: Sequence[str]) -> list[Line]:
    """One line for a player's turn, for an event with all it does, or for a round's totems."""
    lines: list[Line] = []
    last = Entry("notice", "")
    for entry in entries:
        if entry == last and entry.kind == "error":
            continue
        [(style, text)] = entry_line(entry)
        name, rest = _split(entry, nicknames)
        short = shorten(name.removesuffix(BOT_SUFFIX), SHORT_NAME)
        opening = entry.deed in ("place", "change") and last.deed == entry.deed
        if entry.kind == "change" and last.kind in ("heading", "change"):
            lines[-1].append((style, f"{' —' if last.kind == 'heading' else ';'} {short}{rest}"))
        elif opening or (entry.deed == "place" and last.kind == "heading"):
            separator = " —" if last.kind == "heading" else ";"
            brief = rest.replace("goes to tile", "to").replace("starts with", "with")
            lines[-1].append((style, f"{separator} {short}{brief}"))
        elif name and entry.kind == last.kind == "move" and entry.seat == last.seat:
            again = entry.deed == last.deed and rest.startswith(" takes")
            lines[-1].append((style, f",{rest.removeprefix(' takes') if again else rest}"))
        else:
            lines.append([(style, f"{short}{rest}" if name else text)])
        last = entry
    return lines


def _split(entry: Entry, nicknames: Sequence[str]) -> tuple[str, str]:
    """The nickname with which an entry begins, if any, and the rest without its full stop."""
    name = "".join(nicknames[entry.seat : entry.seat + 1]) if entry.seat is not None else ""
    if name and entry.text.startswith(name):
        return name, entry.text.removeprefix(name).removesuffix(".")
    return "", entry.text
