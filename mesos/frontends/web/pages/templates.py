"""The Jinja2 environment, which escapes all that it is given."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol, cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from mesos.frontends.web.pages import labels
from mesos.frontends.web.pages.writer import Writer

_FOLDER = Path(__file__).parent.parent / "templates"


class _LineEnds(Extension):
    """Drops the templates' line ends and indents, which would be half of a page's nodes.

    Patches go by lines, so it then ends one with each block: inside the tag, where it adds no node.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = re.sub(r"(?<=[>}])\s*\n\s*(?=[<{])", "", source)
        source = re.sub(r"\s*\n\s*", " ", source).strip()
        return re.sub(r"</(div|head|li|nav|section|tr)>", r"</\1\n>", source)


@cache
def environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        extensions=[_LineEnds],
    )


class Macros(Protocol):
    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


@lru_cache(64)
def macros(writer: Writer, template: str) -> Macros:
    """A template's macros. They see nothing but their arguments, the writer and the labels."""
    module = environment().get_template(template).make_module({"w": writer, "say": labels})
    return cast(Macros, module)
