"""The manual says what the product does."""

import re
from pathlib import Path

import orjson
import pytest
from attrs import NOTHING, fields

from mesos.presentation.translator import Translator
from mesos.presentation.words.game.cards import card_text
from mesos.protocol.codec import COMMANDS, UPDATES
from mesos.protocol.errors import Code
from mesos.rules import BUILDINGS
from mesos.rules.names import ERA_NUMERALS, card_name
from tests.support.world import World

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROTOCOL = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")


def fits(shown, real):
    if isinstance(shown, dict):
        return all(key in real and fits(value, real[key]) for key, value in shown.items())
    if isinstance(shown, list):
        return len(shown) == len(real) and all(map(fits, shown, real))
    return shown in ("…", real)


def test_the_conversation_in_the_protocol_page_really_happens(tmp_path):
    world, players = World(tmp_path / "mesos.db"), {}
    lines = re.findall(r"^(\w+) ([<>]) (\{.*)$", PROTOCOL, re.MULTILINE)
    for name, direction, message in lines:
        if name not in players:
            players[name] = world.connect()
        if direction == ">":
            players[name].write(message.encode())
            world.settle()
        else:
            received = players[name].inbox.pop(0)
            assert fits(orjson.loads(message), received), (message, received)
    world.stop()
    assert len(lines) > 20


@pytest.mark.parametrize(("name", "cls"), (COMMANDS | UPDATES).items())
def test_the_protocol_page_gives_each_message_with_its_fields(name, cls):
    [listed] = set(re.findall(rf"`{name} \{{(.*?)\}}`", PROTOCOL)) or [""]
    assert f"`{name}" in PROTOCOL
    assert set(re.findall(r"[\w?]+", listed)) == {
        field.name + ("?" if name in COMMANDS and field.default is not NOTHING else "")
        for field in fields(cls)
    }


def test_the_protocol_page_gives_each_error_code():
    assert [code for code in Code if f"`{code}`" not in PROTOCOL] == []


def test_the_rules_page_gives_each_building_as_it_is():
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    for id, building in BUILDINGS.items():
        figures = f"{ERA_NUMERALS[building.era]} | {building.food_cost} | {building.prestige}"
        assert (
            f"| {card_name(id)} | `{id}` | {figures} | {Translator().text(card_text(id))} |" in page
        )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / (file or page.name)
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)
