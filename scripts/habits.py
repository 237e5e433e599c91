"""Measure how each bot plays, from saved games. The guide's page of strategy rests on this.

mesos arena hard:0.05 hard:0.05 hard:0.05 easy --games 60 --seed 1 --records games
python scripts/habits.py games
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click

from mesos.protocol.records import read_record
from mesos.rules import BUILDINGS, CHARACTERS, TILES, Step, replay, score
from mesos.rules.names import card_name


def facts(steps: list[Step], seat: int) -> Iterator[tuple[str, float]]:
    """What one seat did in one game, as amounts to add up."""
    last = steps[-1].position
    tribe = last.tribes[seat]
    yield "score", score(last, seat)
    yield "food left at the end", last.food[seat]
    yield "characters", tribe.characters
    yield "characters of its most common type", max(tribe.counts.values())
    yield "artists without a pair", tribe.counts["artist"] % 2
    for before, step in zip([steps[0], *steps], steps, strict=False):
        era = before.position.era
        for event in step.events:
            if event.seat != seat:
                continue
            if event.kind == "change" and event.prestige:
                yield f"prestige from {event.cause}", event.prestige
            if event.cause == "sustenance":
                yield f"mouths unfed in era {era}", event.number
            if event.kind == "place" and event.tile:
                tile = TILES[event.tile]
                picks = tile.upper_picks + tile.lower_picks
                yield f"tiles of {picks} picks", 1
                if not before.position.track:
                    yield f"tiles of {picks} picks, when first to place", 1
            if event.kind == "take" and event.card in CHARACTERS:
                yield f"{CHARACTERS[event.card].type}s taken in era {era}", 1
            if event.kind == "take" and event.card in BUILDINGS:
                yield f"buildings bought in era {era}", 1
                yield f"bought: {card_name(event.card)}", 1


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    totals: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    seats: Counter[str] = Counter()
    for path in folder.glob("*.json"):
        record = read_record(path)
        steps = replay(record)
        for seat, nickname in enumerate(record.players):
            level = re.split("[^a-z]", nickname)[0]
            seats[level] += 1
            for name, amount in facts(steps, seat):
                totals[name][level] += amount
    levels = sorted(seats)
    click.echo(f"{'In an average game':44}" + "".join(f"{level:>8}" for level in levels))
    click.echo(f"{'seats measured':44}" + "".join(f"{seats[level]:8}" for level in levels))
    for name, sums in sorted(totals.items()):
        click.echo(f"{name:44}" + "".join(f"{sums[level] / seats[level]:8.2f}" for level in levels))


if __name__ == "__main__":
    main()
