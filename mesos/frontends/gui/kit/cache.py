"""Drawn surfaces, kept until they outgrow a budget of memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from pygame import Surface

_OVERHEAD = 1024


class SurfaceCache:
    """Forgets the least recently used first, so dragging a window's edge cannot fill memory."""

    def __init__(self, megabytes: float) -> None:
        self._room = megabytes * 2**20
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, key: Hashable, draw: Callable[[], Surface]) -> Surface:
        if (surface := self._surfaces.get(key)) is not None:
            self._surfaces.move_to_end(key)
            return surface
        surface = self._surfaces[key] = draw()
        self._room -= _weight(surface)
        while self._room < 0 and len(self._surfaces) > 1:
            self._room += _weight(self._surfaces.popitem(last=False)[1])
        return surface


def _weight(surface: Surface) -> int:
    return surface.get_pitch() * surface.height + _OVERHEAD


class _HasCache(Protocol):
    cache: SurfaceCache


_Owner = TypeVar("_Owner", bound=_HasCache)
_P = ParamSpec("_P")


def cached(
    draw: Callable[Concatenate[_Owner, _P], Surface],
) -> Callable[Concatenate[_Owner, _P], Surface]:
    """Keep what a method draws in its object's `cache`, by the method's arguments."""

    def get(owner: _Owner, /, *args: _P.args, **options: _P.kwargs) -> Surface:
        key = draw, args, *options.items()
        return owner.cache.get(key, lambda: draw(owner, *args, **options))

    return get
