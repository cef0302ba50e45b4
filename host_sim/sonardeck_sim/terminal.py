"""Shows users' text on a terminal."""


def make_printable(text: str) -> str:
    """Return `text` on one line, with each control character replaced by "?"."""
    return "".join(character if character.isprintable() else "?" for character in text)
