"""The events of a patrol. narration.py lists the kinds."""

from .tables import Table


class Event:
    def __init__(self, kind: str, number: int = 0, column: int = 0) -> None:
        """`number` is a tonnage or a count of tokens. `column` identifies the ship."""
        self.kind = kind
        self.number = number
        self.column = column


class Roll(Event):
    """A die roll whose effect has not been applied yet. `number` is the face rolled."""

    def __init__(self, kind: str, face: int, sides: int, column: int, table: Table | None) -> None:
        super().__init__(kind, face, column)
        self.sides = sides
        self.table = table
