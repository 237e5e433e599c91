"""Deals that follow from a name: the same everywhere and for ever, which `Random` is not."""

import unicodedata
from collections.abc import Iterable
from hashlib import sha256

from mesos.rules.cards import ERAS, SETUPS, era_buildings, piles
from mesos.rules.deal import Deal


def named_deal(name: str, players: int) -> Deal:
    deck = [card for pile in piles(players) for card in _named_order(name, players, pile)]
    buildings = (
        tuple(_named_order(name, players, era_buildings(era))[:count])
        for era, count in zip(ERAS, SETUPS[players].buildings_by_era, strict=True)
    )
    return Deal(tuple(deck), tuple(buildings))


def named_seating(name: str, players: int) -> list[int]:
    """Which member, by order of arrival, takes each seat."""
    return list(map(int, _named_order(name, players, map(str, range(players)))))


def tidy_name(name: str) -> str:
    """Case, spacing and Unicode form make no difference to a deal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _named_order(name: str, players: int, items: Iterable[str]) -> list[str]:
    seed = f"{players}\n{tidy_name(name)}\n"
    return sorted(items, key=lambda item: sha256((seed + item).encode()).digest())
