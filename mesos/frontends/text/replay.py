"""Printing a saved match."""

import sys
from collections.abc import Iterable

import click

from mesos.frontends.text.render.symbols import plain_text
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.prose.blocks import Block


def print_blocks(writer: Writer, blocks: Iterable[Block]) -> None:
    text = plain_text(writer.lines(blocks), sys.stdout.encoding)
    click.echo(text.encode(sys.stdout.encoding, errors="replace"), nl=False)
