"""The Jinja2 environment, which escapes all that it is given."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension

_FOLDER = Path(__file__).parent.parent / "templates"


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
