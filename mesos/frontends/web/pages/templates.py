"""The Jinja2 environment, which escapes all that it is given, and its remembered macros."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from mesos.frontends.web.pages import labels
from mesos.frontends.web.pages.writer import Writer

_FOLDER = Path(__file__).parent.parent / "templates"
_REMEMBERED = 2048


class _WithoutLayout(Extension):
    """Drops the templates' line ends and indents, which would be half of a page's nodes."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\s*\n\s*", " ", re.sub(r"(?<=[>}])\s*\n\s*(?=[<{])", "", source)).strip()


@cache
def environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        extensions=[_WithoutLayout],
    )


class Macros:
    """The macros of one template. They see only their arguments, so each result is remembered.

    That is most of a page's speed: a move changes few pieces, and all at a table see the same.
    """

    def __init__(self, writer: Writer, template: str) -> None:
        context = {"w": writer, "say": labels}
        self._module = environment().get_template(template).make_module(context)

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        remembering: Callable[..., Markup] = lru_cache(_REMEMBERED)(getattr(self._module, name))
        setattr(self, name, remembering)
        return remembering


@lru_cache(64)
def macros(writer: Writer, template: str) -> Macros:
    return Macros(writer, template)
