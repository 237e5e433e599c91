"""A quick estimate of what each offer tile is worth, from what each player would like to take."""

from collections.abc import Sequence

from mesos.rules import TILES, Position, legal_moves

Wishes = list[list[tuple[float, str]]]
"""For the upper row and the lower: the cards that a seat could take and their gains, best first."""

_RICHEST_FIRST = sorted(
    TILES, key=lambda t: (-TILES[t].upper_picks - TILES[t].lower_picks, -TILES[t].upper_picks)
)
_PICKS = {tile.id: (tile.upper_picks, tile.lower_picks) for tile in TILES.values()}


def tile_values(
    position: Position, wishes: Sequence[Wishes], slots: Sequence[float]
) -> dict[str, float]:
    """The lead that each free tile would bring the seat to move.

    The next to place answers as well as it can, and any after it take the richest tiles left.
    `slots` values each place in the turn order, and then the first with the food of tile A.
    """
    seat, *waiting = [other for other in position.order if other is not None]
    free = sorted(legal_moves(position), key=_RICHEST_FIRST.index)
    values = {}
    for choice in free:
        track = {**position.track, choice: seat}
        if waiting:
            left = [tile for tile in free if tile != choice]
            outcomes = []
            for answer in left:
                tiles = [answer, *[tile for tile in left if tile != answer]]
                outcomes.append(
                    _leads(track | dict(zip(tiles, waiting, strict=False)), wishes, slots)
                )
            values[choice] = max(outcomes, key=lambda leads: leads[waiting[0]])[seat]
        else:
            values[choice] = _leads(track, wishes, slots)[seat]
    return values


def _leads(track: dict[str, int], wishes: Sequence[Wishes], slots: Sequence[float]) -> list[float]:
    """What each seat gains over the average of the others, if each takes what it likes best."""
    gains, taken = [0.0] * len(wishes), set()
    for slot, tile in enumerate(sorted(track)):
        seat = track[tile]
        gain = slots[-1 if TILES[tile].food else slot]
        for wanted, picks in zip(wishes[seat], _PICKS[tile], strict=True):
            for card_gain, card in wanted:
                if not picks:
                    break
                if card not in taken:
                    taken.add(card)
                    gain += card_gain
                    picks -= 1
        gains[seat] = gain
    total, rivals = sum(gains), len(gains) - 1
    return [gain - (total - gain) / rivals for gain in gains]
