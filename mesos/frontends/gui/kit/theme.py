"""The colours and type sizes of the game. Lengths are designed for a 1280×720 window."""

from pygame import Color

Colour = str
Size = tuple[int, int]

DESIGN_SIZE = (1280, 720)
_COMFORTABLE, _LEAST_SHARE = 1.05, 0.8

INK = "#26190f"
CHALK = "#f7edd8"
DUST = "#c2b096"
OCHRE = "#e9b04a"
RUST = "#c9642d"
RED = "#a8391f"
HIDE = "#ecd7ab"
STONE = "#4a3b31"
SLAB = "#201813"
EDGE = "#705a45"

# Gains and losses, as written on stone and as written on hide.
GOOD = "#a9d47a"
BAD = "#ff9478"
GOOD_INK = "#2f5d16"
BAD_INK = "#962410"

TYPE_COLOURS = {
    "hunter": "#a8391f",
    "builder": "#6b4a30",
    "gatherer": "#4f7030",
    "artist": "#a86a0c",
    "inventor": "#2c6a8a",
    "shaman": "#6d4288",
}
# Bull, fish, sun, owl and bird: each has its own shape, and all can be read as text on stone.
TOTEM_COLOURS = ("#ef6a4c", "#5fb0e0", "#f5cb45", "#b58ae0", "#e6f0dc")

SMALL = 13
BODY = 16
LARGE = 20
HEADING = 28


def scale_for(window: Size, density: float = 1) -> float:
    """Pixels to a designed length. `density` is pixels to a point.

    Once all is comfortably large, a larger window gives more room as well as larger pictures.
    """
    filling = min(window[0] / DESIGN_SIZE[0], window[1] / DESIGN_SIZE[1])
    return min(filling, max(_COMFORTABLE * density, filling * _LEAST_SHARE))


def mix(colour: Colour, other: Colour, amount: float) -> Colour:
    return "#{:02x}{:02x}{:02x}{:02x}".format(*Color(colour).lerp(other, amount))


def faded(colour: Colour, opacity: float) -> Colour:
    return f"{colour[:7]}{round(opacity * 255):02x}"
