"""Markdown for the generated pages."""

import textwrap
from collections.abc import Sequence


def format_table(rows: Sequence[Sequence[str]]) -> str:
    heading, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([heading, "|---" * len(rows[0]) + "|", *body])


def format_page(*blocks: str) -> str:
    """Join `blocks` into a page, wrapping prose but not tables or images."""
    wrapped = (
        block if block[0] in "|!" else textwrap.fill(block, 100, break_on_hyphens=False)
        for block in blocks
    )
    return "\n\n".join(wrapped) + "\n"
