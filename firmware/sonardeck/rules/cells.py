"""Cells, headings and sets of cells.

A cell is row * 16 + column, which is also its LED on the panel. No chart is wider than 15, so a
step off any edge lands on a cell that no chart has. A set of cells is an integer with a bit for
each, and one shift moves them all.
"""

WIDTH = 16
OFF_CHART = 255
COLUMNS = "ABCDEFGHIJKLMNO"

HEADINGS = ("North", "East", "South", "West")
STEPS = (-WIDTH, 1, WIDTH, -1)


def get_cell(column: int, row: int) -> int:
    """Return the cell at `column` and `row`, both counted from 0, or OFF_CHART."""
    return row * WIDTH + column if 0 <= column < 15 and 0 <= row < 15 else OFF_CHART


def format_cell(cell: int) -> str:
    return chr(ord("A") + cell % WIDTH) + str(cell // WIDTH + 1)


def get_neighbour(cell: int, heading: int) -> int:
    return (cell + STEPS[heading]) & 255


def list_line_cells(cell: int, heading: int, distance: int) -> list[int]:
    """Return the cells of a straight run, in order, excluding the starting `cell`."""
    return [(cell + STEPS[heading] * steps) & 255 for steps in range(1, distance + 1)]


def reverse_heading(heading: int) -> int:
    return heading ^ 2


def apart(first: int, second: int) -> int:
    """Return the Chebyshev distance: a diagonal counts as one step."""
    return max(abs(first % WIDTH - second % WIDTH), abs(first // WIDTH - second // WIDTH))


def count_steps(first: int, second: int) -> int:
    """Return the Manhattan distance: the number of moves if no island intervenes."""
    return abs(first % WIDTH - second % WIDTH) + abs(first // WIDTH - second // WIDTH)


def has_bit(bits: int, index: int) -> bool:
    return bits >> index & 1 == 1


def make_cell_set(cell_list: list[int]) -> int:
    cells = 0
    for cell in cell_list:
        cells |= 1 << cell
    return cells


def members(cells: int) -> list[int]:
    """Return the cells of a set, in row-major order."""
    cell_list: list[int] = []
    _append_members(cells, cell_list)
    return cell_list


def pack_members(cells: int) -> bytearray:
    """Like `members`, for a large set: a full heap seldom has a free block for so long a list."""
    cell_list = bytearray()
    _append_members(cells, cell_list)
    return cell_list


def _append_members(cells: int, output: "list[int] | bytearray") -> None:
    for index, byte in enumerate(cells.to_bytes(32, "little")):
        cell = index * 8
        while byte:
            if byte & 1:
                output.append(cell)
            byte >>= 1
            cell += 1


def count_cells(cells: int) -> int:
    return bin(cells).count("1")


def shift_cells(cells: int, heading: int) -> int:
    """Move every cell one step. Like the next two functions, it does not clip to the chart."""
    offset = STEPS[heading]
    return cells << offset if offset > 0 else cells >> -offset


def add_neighbours(cells: int) -> int:
    """Return `cells` and their four orthogonal neighbours."""
    return cells | cells << 1 | cells >> 1 | cells << WIDTH | cells >> WIDTH


def around(cells: int) -> int:
    """Return `cells` and their eight neighbours."""
    cells |= cells << 1 | cells >> 1
    return cells | cells << WIDTH | cells >> WIDTH


def rays(cell: int, steps: int, water: int) -> int:
    """Return the cells up to `steps` from `cell` in a straight line through `water`."""
    reached = 0
    for heading in range(len(HEADINGS)):
        front = 1 << cell
        for _ in range(steps):
            front = shift_cells(front, heading) & water
            reached |= front
    return reached


def find_reachable(cells: int, steps: int, water: int) -> int:
    """Return `cells`, and all cells within `steps` of them through `water`."""
    for _ in range(steps):
        cells |= add_neighbours(cells) & water
    return cells
