"""Where the card data, art and sounds are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel holds the assets inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"
