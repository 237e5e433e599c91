"""The style sheet, the script and the art, as they are served."""

import gzip
import re
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from mesos.frontends.web.http.guard import Reply
from mesos.resources import ASSETS

_STATIC = Path(__file__).parent / "static"
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
# These are large, and each is fetched only when it is shown. The rest are icons, in one sprite.
_PICTURE = re.compile(r".*-scene|building-.*|wall-.*|card-back|title|window-icon|wordmark")
_OCHRE = "#e9b04a"
_SVG = re.compile(r'<svg [^>]*viewBox="(?P<box>[^"]*)">(?P<drawing>.*)</svg>', re.DOTALL)
_COMMENT_LINES = re.compile(r"^ *(//.*|/\*[\s\S]*?\*/)\n", re.MULTILINE)
_TURN_MARK = (
    '<circle cx="72" cy="28" r="25" fill="#ffd45e" stroke="#26190f" stroke-width="6"/></svg>'
)


class Files:
    """Read at first use. Their address changes with their content, so browsers may keep them."""

    def __init__(self) -> None:
        self._replies: dict[str, Reply] = {}

    @cached_property
    def edition(self) -> str:
        return sha256(b"".join(self._contents.values())).hexdigest()[:8]

    @cached_property
    def scripts(self) -> tuple[str, ...]:
        return tuple(name for name in self._contents if name.endswith(".js"))

    def find(self, name: str) -> Reply | None:
        if name in self._contents and name not in self._replies:
            self._replies[name] = Reply(
                self._contents[name],
                _CONTENT_TYPES[Path(name).suffix],
                headers={"cache-control": "public, max-age=31536000, immutable"},
                gzipped=gzip.compress(self._contents[name]),
            )
        return self._replies.get(name)

    @cached_property
    def _contents(self) -> dict[str, bytes]:
        art = {
            path.stem: path.read_text(encoding="utf-8")
            for path in sorted((ASSETS / "art").glob("*.svg"))
        }
        files = {f"{name}.svg": svg for name, svg in art.items() if _PICTURE.fullmatch(name)}
        files["icons.svg"] = _sprite({n: svg for n, svg in art.items() if f"{n}.svg" not in files})
        files["wordmark.svg"] = art["wordmark"].replace("currentColor", _OCHRE)
        for wall in ("wall-left", "wall-right"):
            files[f"{wall}.svg"] = art[wall].replace(
                "<svg ", f'<svg color="{_OCHRE}" opacity=".09" '
            )
        files["turn-icon.svg"] = art["window-icon"].replace("</svg>", _TURN_MARK)
        for script in sorted(_STATIC.glob("*.js")):
            files[script.name] = _without_comments(script)
        sheets = sorted(_STATIC.glob("*.css"))
        files["mesos.css"] = "".join(map(_without_comments, sheets))
        return {name: text.encode() for name, text in files.items()}


def _without_comments(source: Path) -> str:
    """They are a fifth of what a phone would download of the script and the style sheet."""
    return _COMMENT_LINES.sub("", source.read_text(encoding="utf-8"))


def _sprite(icons: dict[str, str]) -> str:
    symbols = []
    for name, svg in icons.items():
        parts = _SVG.search(svg)
        assert parts is not None, name
        symbols.append(
            f'<symbol id="i-{name}" viewBox="{parts["box"]}">{parts["drawing"]}</symbol>'
        )
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'


FILES = Files()
