"""Paint the SVGs in assets/art from the sketches here: python assets/art/source/paint.py

SDL's SVG loader has no filters and no `use`, so tapered strokes, ragged pigment and repeated
motifs are worked out here and written as plain paths.

`= NAME WIDTH HEIGHT ROUGHNESS` starts a picture; one whose name starts with `_` is only a motif.
Each line after it is `PIGMENT TOOL MARK; MARK; ...`. A pigment may end in `/OPACITY` (per cent)
or in `+` (outlined in charcoal); `*` is whatever colour the picture is used with. Marks, by tool:

    brush  X Y WIDTH, ...    a tapered curve       fill   X Y, ...        a rounded shape
    line   WIDTH, X Y, ...   straight strokes      poly   X Y, ...        a shape with corners
    dot    X Y RADIUS        a dab                 spray  X Y RADIUS N    blown pigment
    path   SVG path data     filled, even-odd      pen    WIDTH, data     stroked
    use    NAME X Y SCALE [DEGREES]                another picture; a negative scale mirrors it
"""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

PIGMENTS = {
    "ink": "#26190f",
    "red": "#a8391f",
    "rust": "#c9642d",
    "meat": "#e5763f",
    "ochre": "#e3a63c",
    "straw": "#d9b873",
    "chalk": "#f7edd8",
    "brown": "#6b4226",
    "stone": "#7d7468",
    "moss": "#5d7a36",
    "slate": "#3f86b0",
    "plum": "#7a4a94",
    "*": "currentColor",
}
ROUND = 'stroke-linecap="round" stroke-linejoin="round"'
OUTLINE = 9
Point = tuple[float, ...]


def curve(points: list[Point], *, closed: bool) -> list[Point]:
    """Sample a Catmull-Rom spline through the points."""
    ends = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    samples = []
    for index in range(len(ends) - 3):
        window = ends[index : index + 4]
        steps = max(3, round(math.dist(window[1][:2], window[2][:2]) / 1.8))
        for t in (step / steps for step in range(steps)):
            samples.append(tuple(_spline(t, *axis) for axis in zip(*window, strict=True)))
    return samples if closed else [*samples, points[-1]]


def _spline(t: float, a: float, b: float, c: float, d: float) -> float:
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2


def brush_outline(points: list[Point]) -> list[complex]:
    samples = curve(points, closed=False)
    spine = [complex(x, y) for x, y, _ in samples]
    normals = []
    for index, (_, _, width) in enumerate(samples):
        heading = spine[min(index + 1, len(spine) - 1)] - spine[max(index - 1, 0)]
        normals.append(heading / abs(heading) * 1j * max(width, 0.1) / 2)
    turns = [cmath.rect(1, -math.pi * step / 6) for step in range(1, 6)]
    return [
        *(at + normal for at, normal in zip(spine, normals, strict=True)),
        *(spine[-1] + normals[-1] * turn for turn in turns),
        *reversed([at - normal for at, normal in zip(spine, normals, strict=True)]),
        *(spine[0] - normals[0] * turn for turn in turns),
    ]


def outline(tool: str, points: list[Point]) -> list[complex]:
    if tool == "brush":
        return brush_outline(points)
    if tool == "fill":
        return [complex(*point) for point in curve(points, closed=True)]
    corners = [complex(*point) for point in [*points, points[0]]]
    return [
        start + (end - start) * step / steps
        for start, end in pairwise(corners)
        for steps in [max(1, round(abs(end - start) / 4))]
        for step in range(steps)
    ]


def shape(tool: str, mark: str, roughness: float) -> str:
    """Return one mark as an element that inherits its colours."""
    if tool == "path":
        return f'<path fill-rule="evenodd" d="{mark}"/>'
    if tool in ("pen", "line"):
        width, data = mark.split(", ", 1)
        data = data if tool == "pen" else f"M{data}"
        return f'<path fill="none" stroke-width="{width}" d="{data}"/>'
    points = [tuple(map(float, point.split())) for point in mark.split(",")]
    chance = Random(mark)
    if tool == "dot":
        return '<circle cx="{:g}" cy="{:g}" r="{:g}"/>'.format(*points[0])
    if tool == "spray":
        x, y, radius, count = points[0]
        specks = (
            complex(x, y) + cmath.rect(radius * chance.random() ** 0.4, chance.uniform(0, math.tau))
            for _ in range(int(count))
        )
        return "".join(
            f'<circle cx="{at.real:.0f}" cy="{at.imag:.0f}" r="{chance.uniform(0.3, 1):.1f}"/>'
            for at in specks
        )
    edge = (
        at + cmath.rect(roughness * chance.random(), chance.uniform(0, math.tau))
        for at in outline(tool, points)
    )
    return '<path d="M{}Z"/>'.format(" ".join(f"{at.real:.1f} {at.imag:.1f}" for at in edge))


def paint(name: str, sketches: dict[str, list[str]]) -> Iterator[str]:
    heading, *lines = sketches[name]
    roughness = float(heading.split()[-1])
    for line in lines:
        pigment, tool, rest = line.split(maxsplit=2)
        hue, _, opacity = pigment.rstrip("+").partition("/")
        colour, marks = PIGMENTS[hue], rest.split("; ")
        if tool == "use":
            body = "".join(placed(mark, sketches) for mark in marks).replace("currentColor", colour)
            style = ""
        else:
            body = "".join(shape(tool, mark, roughness) for mark in marks)
            style = f'stroke="{colour}" {ROUND}' if tool in ("pen", "line") else f'fill="{colour}"'
        if pigment.endswith("+"):
            yield f'<g stroke="{PIGMENTS["ink"]}" stroke-width="{OUTLINE}" {ROUND}>{body}</g>'
        faded = f' opacity="{int(opacity) / 100}"' if opacity else ""
        yield f"<g {style}{faded}>{body}</g>"


def placed(mark: str, sketches: dict[str, list[str]]) -> str:
    name, x, y, scale, *turn = mark.split()
    move = f"translate({x} {y}) rotate({turn[0] if turn else 0}) scale({scale} {scale.lstrip('-')})"
    return f'<g transform="{move}">{"".join(paint(name, sketches))}</g>'


def main() -> None:
    here = Path(__file__).parent
    sketches: dict[str, list[str]] = {}
    for source in sorted(here.glob("*.txt")):
        for block in source.read_text(encoding="utf-8").split("= ")[1:]:
            sketches[block.split()[0]] = [line for line in block.splitlines() if line]
    for name, (heading, *_) in sketches.items():
        if not name.startswith("_"):
            _, width, height, _ = heading.split()
            size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            rows = [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *paint(name, sketches)]
            (here.parent / f"{name}.svg").write_text("\n".join([*rows, "</svg>\n"]), "utf-8")


if __name__ == "__main__":
    main()
