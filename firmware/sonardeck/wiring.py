"""The layouts in which a panel's chain of LEDs can be wired."""

SIDE = 16
LED_COUNT = SIDE * SIDE

# A wiring is a sum of these. Zero starts at the top left and snakes along the rows.
FROM_RIGHT, FROM_BOTTOM, BY_COLUMNS, STRAIGHT = 1, 2, 4, 8
LAYOUT_COUNT = 16

# Four chained 8x8 tiles, all the same way up, make a panel too. Their wiring is one tile's layout
# plus LAYOUT_COUNT * (1 + n), where n is the rank of the quadrants' order among the 24
# permutations. Quadrants count from the top left, along the rows.
TILE_SIDE, TILE_COUNT = 8, 4
WIRING_COUNT = LAYOUT_COUNT * (1 + 24)

COLOUR_ORDERS = ("GRB", "RGB", "BRG", "RBG", "GBR", "BGR")


def build_pixel_map(wiring: int) -> bytearray:
    """Return, for each LED of the chain, the index of its pixel in a row-major frame."""
    side, origins = SIDE, [0]
    if wiring >= LAYOUT_COUNT:
        side, origins = TILE_SIDE, _list_tile_origins(wiring // LAYOUT_COUNT - 1)
    indexes = bytearray(LED_COUNT)
    for led in range(LED_COUNT):
        row, column = led // side % side, led % side
        if row % 2 and not wiring & STRAIGHT:
            column = side - 1 - column
        if wiring & BY_COLUMNS:
            row, column = column, row
        if wiring & FROM_RIGHT:
            column = side - 1 - column
        if wiring & FROM_BOTTOM:
            row = side - 1 - row
        indexes[led] = origins[led // side // side] + row * SIDE + column
    return indexes


def _list_tile_origins(rank: int) -> list[int]:
    """Return each tile's top left pixel, in chain order."""
    remaining = [0, TILE_SIDE, TILE_SIDE * SIDE, TILE_SIDE * SIDE + TILE_SIDE]
    return [remaining.pop(index) for index in (rank // 6, rank // 2 % 3, rank % 2, 0)]
