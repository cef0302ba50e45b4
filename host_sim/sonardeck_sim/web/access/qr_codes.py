"""The links' QR codes, for a page and for a terminal."""

import io
from collections.abc import Iterator

import segno

from sonardeck.table import SOCKETS

from ..seats import SEATS
from .tokens import Tokens

_BORDER = 3  # modules, so that two codes fit side by side in 80 columns


def render_svg(link: str) -> bytes:
    output = io.BytesIO()
    segno.make_qr(link).save(output, kind="svg", light="#fff", omitsize=True)
    return output.getvalue()


def render_text(tokens: Tokens) -> Iterator[str]:
    """Yield lines with blue's codes beside yellow's, in light blocks for a dark terminal."""
    for pair in zip(SEATS[:SOCKETS], SEATS[SOCKETS:]):
        blocks = [_render_block(seat, tokens.get_link(seat)) for seat in pair]
        yield ""
        yield from ("  ".join(lines) for lines in zip(*blocks))


def _render_block(seat: str, link: str) -> list[str]:
    text = io.StringIO()
    segno.make_qr(link).terminal(text, border=_BORDER, compact=True)
    lines = text.getvalue().splitlines()
    return [seat.center(len(lines[0])), *lines]
