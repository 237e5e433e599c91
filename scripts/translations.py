"""Bring the gettext catalogues in step with the messages in the source, and say what they lack.

    python scripts/translations.py                  every catalogue of every language
    python scripts/translations.py gui web          only these catalogues
    python scripts/translations.py --language fr    one language, which may be new

The status is 1 while a translation is missing or wrong.
"""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import click
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from mesos.cli import SUMMARIES
from mesos.cli import main as mesos
from mesos.cli.usage import PlayerCommand
from mesos.presentation.catalogues import ENGLISH, LOCALES, languages
from mesos.presentation.translator import CARD_CONTEXT
from mesos.protocol.link_faults import LinkFault
from mesos.protocol.reasons import Reason
from mesos.rules.cards import CARDS
from mesos.rules.flaws import Flaw
from mesos.rules.illegal import Illegal
from mesos.rules.names import card_name

PACKAGE = Path(__file__).parent.parent / "mesos"

# A file's messages go to the first catalogue that lists the start of its path.
DOMAINS = {
    "commands": ("cli/",),
    "text": ("frontends/text/", "presentation/prose/"),
    "gui": ("frontends/gui/", "presentation/board/"),
    "web": ("frontends/web/",),
    "game": ("presentation/words/game/", "presentation/translator"),
    "views": ("",),
}


class Entry(NamedTuple):
    """A message as the source has it."""

    english: str
    plural: str = ""
    context: str = ""

    @property
    def placeholders(self) -> set[str]:
        return placeholders(self.english) | placeholders(self.plural)


def placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def entries_in(source: str, file: str = "") -> Iterator[Entry]:
    """The calls of `msg` and `plural`. Babel's extractor cannot see a context given by keyword."""
    for call in ast.walk(ast.parse(source)):
        match call:
            case ast.Call(func=ast.Name(id="msg")):
                texts, given = call.args[:1], set()
            case ast.Call(func=ast.Name(id="plural")):
                texts, given = call.args[:2], {"count"}
            case _:
                continue
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        try:
            context = ast.literal_eval(keywords.pop("context", ast.Constant("")))
            entry = Entry(*map(ast.literal_eval, texts))._replace(context=context)
        except ValueError:
            raise ValueError(f"{file}:{call.lineno}: a message must be a literal") from None
        unfilled = entry.placeholders - given - keywords.keys()
        if unfilled and None not in keywords:
            raise ValueError(f"{file}:{call.lineno}: nothing fills {sorted(unfilled)}")
        yield entry


def source_entries() -> dict[str, set[Entry]]:
    """Every message, by catalogue."""
    found: dict[str, set[Entry]] = {domain: set() for domain in DOMAINS}
    for file in PACKAGE.rglob("*.py"):
        path = file.relative_to(PACKAGE).as_posix()
        domain = next(name for name, starts in DOMAINS.items() if path.startswith(starts))
        found[domain].update(entries_in(file.read_text(encoding="utf-8"), path))
    # The layers below the presentation keep their English in tables.
    for name in map(card_name, CARDS):
        found["game"] |= {Entry(form, context=CARD_CONTEXT) for form in (name, f"the {name}")}
    found["game"] |= {Entry(reason.value) for reason in (*Illegal, *Flaw)}
    found["views"] |= {Entry(fault.value) for fault in LinkFault}
    found["views"] |= {Entry(reason.template) for reason in Reason}
    commands = [mesos, *(mesos.get_command(click.Context(mesos), name) for name in SUMMARIES)]
    for command in commands:
        if isinstance(command, PlayerCommand):
            found["commands"] |= {Entry(text) for text in command.help_texts()}
    return found


def read(language: str, domain: str) -> dict[Entry, tuple[str, ...]]:
    """A catalogue's translations, each with its plural forms. A fuzzy one counts as missing."""
    path = LOCALES / language / f"{domain}.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        messages = [message for message in read_po(file, abort_invalid=True) if message.id]
    translations = {}
    for message in messages:
        ids = [message.id] if isinstance(message.id, str) else message.id
        forms = message.string if message.pluralizable else [message.string]
        entry = Entry(*ids)._replace(context=message.context or "")
        translations[entry] = () if message.fuzzy else tuple(forms)
    return translations


def write(language: str, domain: str, translations: dict[Entry, tuple[str, ...]]) -> None:
    path = LOCALES / language / f"{domain}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    catalog = Catalog(locale=language)
    for entry, forms in sorted(translations.items()):
        if entry.plural:
            empty = ("",) * catalog.num_plurals
            catalog.add(
                (entry.english, entry.plural), forms or empty, context=entry.context or None
            )
        else:
            catalog.add(entry.english, "".join(forms), context=entry.context or None)
    for message in catalog:
        message.flags.clear()
    with path.open("wb") as file:
        # Babel's own header has dates, which would change the file at every run.
        file.write(
            'msgid ""\nmsgstr ""\n'
            f'"Language: {language}\\n"\n'
            '"Content-Type: text/plain; charset=utf-8\\n"\n'
            f'"Plural-Forms: {catalog.plural_forms}\\n"\n\n'.encode()
        )
        write_po(file, catalog, width=0, omit_header=True)


def problems(
    wanted: set[Entry],
    translations: dict[Entry, tuple[str, ...]],
    elsewhere: Iterable[dict[Entry, tuple[str, ...]]] = (),
) -> Iterator[str]:
    """What is wrong with a catalogue, given the language's others."""
    for entry in sorted(translations.keys() - wanted):
        yield f"stale: {entry.english!r}"
    for entry in sorted(wanted):
        forms = translations.get(entry, ())
        # A plural form may say its number in words.
        optional = {"count"} if entry.plural else set()
        if not forms or not all(forms):
            yield f"missing: {entry.english!r}"
        elif any((placeholders(form) ^ entry.placeholders) - optional for form in forms):
            yield f"other placeholders: {entry.english!r}"
        elif any(any(other.get(entry, ())) and other[entry] != forms for other in elsewhere):
            yield f"differs from another catalogue, so needs a context: {entry.english!r}"


@click.command(help=__doc__)
@click.argument("domains", nargs=-1, type=click.Choice(list(DOMAINS)))
@click.option("--language", help="A language's code, such as fr or pt_BR.")
def main(domains: tuple[str, ...], language: str | None) -> None:
    wanted = source_entries()
    found = []
    for code in [language] if language else [code for code in languages() if code != ENGLISH]:
        old = {domain: read(code, domain) for domain in DOMAINS}
        # A message that moves to another catalogue keeps its translation.
        known = {
            entry: forms for each in old.values() for entry, forms in each.items() if any(forms)
        }
        for domain in domains or DOMAINS:
            kept = known | {entry: forms for entry, forms in old[domain].items() if any(forms)}
            new = {entry: kept.get(entry, ()) for entry in wanted[domain]}
            write(code, domain, new)
            others = [old[name] for name in DOMAINS if name != domain]
            found += [
                f"{code}/{domain}.po: {text}" for text in problems(wanted[domain], new, others)
            ]
    for line in found:
        click.echo(line)
    sys.exit(1 if found else 0)


if __name__ == "__main__":
    main()
