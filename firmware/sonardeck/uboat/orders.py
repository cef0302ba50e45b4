"""The commander's orders and their text form."""

VERBS = ("move", "stay", "home", "pass", "identify", "fire")

UP, RIGHT, DOWN, LEFT = 0, 1, 2, 3  # as the keys N, E, S and W
DIRECTIONS = ("up", "right", "down", "left")


class Order:
    """`move` takes a direction, `identify` a column, and `fire` one column or two."""

    def __init__(self, verb: str, *args: int) -> None:
        self.verb = verb
        self.args = args

    def __str__(self) -> str:
        words = [DIRECTIONS[arg] if self.verb == "move" else str(arg) for arg in self.args]
        return " ".join([self.verb] + words)


STAY, HOME, PASS = Order("stay"), Order("home"), Order("pass")
MOVES = tuple(Order("move", direction) for direction in range(len(DIRECTIONS)))


class Refused(Exception):
    """An order is illegal, and no state has changed. The message is for the player."""
