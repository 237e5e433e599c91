"""Pictures: icons, cards, tiles and backgrounds."""
