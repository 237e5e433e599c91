"""The guide as a client with pictures shows it: each topic with its icon and some cards."""

from collections.abc import Sequence

from attrs import frozen

from mesos.presentation.message import Icon, Message, msg
from mesos.presentation.words.game.cards import GlossaryEntry, glossary
from mesos.presentation.words.game.guide import GUIDE, LEGEND
from mesos.rules import TILES

_ICONS = {
    "goal": "prestige",
    "round": "totem-0",
    "characters": "hunter",
    "events": "sustenance",
    "buildings": "building",
    "scoring": "ranking",
}


@frozen
class Chapter:
    """It has words with `examples` to picture them, or `cards` to point at, or a `legend`."""

    title: Message
    icon: str
    paragraphs: Sequence[Message] = ()
    examples: Sequence[str] = ()
    cards: Sequence[GlossaryEntry] = ()
    legend: Sequence[tuple[Icon | Message | str, Message]] = ()
    """Signs, each with its meaning."""


def chapters() -> list[Chapter]:
    characters, events, buildings = (
        [entry for entry in glossary() if entry.section == section]
        for section in ("characters", "events", "buildings")
    )
    people = [entry.card for entry in characters]
    scoring = [card for card in people if card.startswith(("builder", "inventor", "artist"))]
    examples = {
        "goal": [*people[:3], buildings[0].card, events[0].card],
        "round": list(TILES),
        "characters": people,
        "events": [entry.card for entry in events[::3]],
        "buildings": [entry.card for entry in buildings[::4]],
        "scoring": [*scoring, "score-sets", "score-25"],
    }
    return [
        *(
            Chapter(
                topic.title,
                _ICONS.get(topic.id, "hint"),
                topic.paragraphs,
                examples.get(topic.id, ()),
            )
            for topic in GUIDE
        ),
        Chapter(msg("Icons"), "food", legend=[(Icon(name), meaning) for name, meaning in LEGEND]),
        Chapter(msg("Character cards"), "deck", cards=characters),
        Chapter(msg("Event cards"), "deck", cards=events),
        Chapter(msg("Building cards"), "deck", cards=buildings),
    ]
