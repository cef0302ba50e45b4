"""A seeded random number generator that gives the same sequence on every interpreter."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    Item = TypeVar("Item")


class SeededRandom:
    """L'Ecuyer's 1988 combination of three 16-bit generators.

    Its products stay below 2**30, so it never allocates on a Pico.
    """

    def __init__(self, seed: int) -> None:
        self._a = 1 + seed % 32362
        self._b = 1 + (seed // 32362 + seed * 7919) % 31726
        self._c = 1 + (seed // 1021 + seed * seed) % 31656
        for _ in range(8):  # consecutive seeds give correlated first values
            self.randrange(2)

    def randrange(self, limit: int) -> int:
        """Return an integer from 0 to `limit` - 1. `limit` must be at most 32,362."""
        unbiased_limit = 32362 - 32362 % limit
        while True:
            self._a = self._a * 157 % 32363
            self._b = self._b * 146 % 31727
            self._c = self._c * 142 % 31657
            value = (self._a - self._b + self._c) % 32362
            if value < unbiased_limit:
                return value % limit

    def choice(self, items: "Sequence[Item]") -> "Item":
        return items[self.randrange(len(items))]
