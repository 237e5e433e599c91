"""Draws the presentation layer's views as HTML, through the templates beside this package."""
