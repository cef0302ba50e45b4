"""A chart: its sea, islands, special cells and sectors."""

from ..loading import import_temporarily
from ..scenarios.registry import ScenarioError, collect_chart_symbols, find_mission
from .cells import WIDTH, get_cell, make_cell_set
from .charts import NAMES

SIZES = (10, 15)
SECTOR_SIZE = 5
ISLAND = "#"
_RECORD_ISLAND = "x"  # where "#" begins a comment
_SEA_SYMBOLS, ISLANDS = collect_chart_symbols(".", ISLAND, reserved=_RECORD_ISLAND)
SYMBOLS = _SEA_SYMBOLS + ISLANDS
_ISLAND_CODES = tuple(ISLANDS.encode())

# The three kinds of fact in a sonar answer. Their values count from 0.
ROW, COLUMN, SECTOR = 0, 1, 2
FACTS = ("row", "column", "sector")


class BadChart(ValueError):
    """An invalid grid. `row` counts from 0, and is None if no single row is at fault."""

    def __init__(self, reason: str, row: int | None = None) -> None:
        super().__init__(reason)
        self.row = row


class Chart:
    def __init__(self, name: str, rows: list[str]) -> None:
        _validate_rows(rows)
        self.name = name
        self.size = len(rows)
        self.sectors = (self.size // SECTOR_SIZE) ** 2
        blank = " " * WIDTH
        # One symbol for each cell, with a space where there is no chart.
        self.grid = "".join((row + blank)[:WIDTH] for row in rows) + blank * (WIDTH - self.size)
        self._codes = self.grid.encode()  # indexing a str takes linear time on MicroPython
        self.cells = sum(((1 << self.size) - 1) << row * WIDTH for row in range(self.size))
        self.sea = self.cells ^ self.get_area(ISLANDS)
        self.is_custom = True  # so a record must carry the grid

    @classmethod
    def load_built_in(cls, name: str) -> "Chart":
        if name not in NAMES:
            raise BadChart(f"there is no built-in chart named {name!r}")
        mission = find_mission(name)
        grid = (
            mission.load_declaration().grid
            if mission
            else import_temporarily("rules.grids").GRIDS[name]
        )
        if mission and not grid:
            raise ScenarioError(f"scenario '{mission.name}' needs a grid for its chart '{name}'")
        chart = cls(name, grid.split())
        chart.is_custom = False
        return chart

    @classmethod
    def from_line(cls, name: str, line: str) -> "Chart":
        """Parse the value of a record's `grid:` line. If it is empty, load the built-in chart."""
        if not line:
            return cls.load_built_in(name)
        line = line.lower().replace(_RECORD_ISLAND, ISLAND)
        for symbol in SYMBOLS:
            line = line.replace(symbol.lower(), symbol)
        return cls(name, line.split())

    def to_line(self) -> str:
        return " ".join(self.grid.replace(ISLAND, _RECORD_ISLAND).split())

    def contains(self, cell: int) -> bool:
        return cell % WIDTH < self.size and 0 <= cell // WIDTH < self.size

    def is_island(self, cell: int) -> bool:
        return self._codes[cell] in _ISLAND_CODES

    def find_marked_cells(self, symbol: str) -> list[int]:
        """Return the cells that have `symbol`."""
        cells = []
        cell = self.grid.find(symbol)
        while cell >= 0:
            cells.append(cell)
            cell = self.grid.find(symbol, cell + 1)
        return cells

    def get_area(self, symbols: str) -> int:
        """Return the set of cells that have one of `symbols`."""
        return sum(make_cell_set(self.find_marked_cells(symbol)) for symbol in symbols)

    def get_fact(self, kind: int, cell: int) -> int:
        """Return the index of the row, column or sector that contains `cell`."""
        row, column = divmod(cell, WIDTH)
        if kind == SECTOR:
            return row // SECTOR_SIZE * (self.size // SECTOR_SIZE) + column // SECTOR_SIZE
        return row if kind == ROW else column

    def sector_of(self, cell: int) -> int:
        """Return the sector of `cell`, counted from 1 as on the printed chart."""
        return self.get_fact(SECTOR, cell) + 1

    def count_fact_values(self, kind: int) -> int:
        return self.sectors if kind == SECTOR else self.size

    def get_fact_cells(self, kind: int, value: int) -> int:
        """Return the set of all cells in a row, column or sector."""
        if kind == ROW:
            return ((1 << self.size) - 1) << value * WIDTH
        if kind == COLUMN:
            return sum(1 << row * WIDTH for row in range(self.size)) << value
        sector_row, sector_column = divmod(value, self.size // SECTOR_SIZE)
        block = sum(((1 << SECTOR_SIZE) - 1) << row * WIDTH for row in range(SECTOR_SIZE))
        return block << get_cell(sector_column * SECTOR_SIZE, sector_row * SECTOR_SIZE)


def _validate_rows(rows: list[str]) -> None:
    if len(rows) not in SIZES:
        raise BadChart(f"a chart has 10 or 15 rows, and this has {len(rows)}")
    for row_index, row in enumerate(rows):
        invalid = row.lstrip(SYMBOLS)
        if invalid:
            raise BadChart(f"{invalid[0]!r} is no chart symbol (use one of {SYMBOLS})", row_index)
        if len(row) != len(rows):
            raise BadChart(f"this row has {len(row)} cells and needs {len(rows)}", row_index)
    if not "".join(rows).strip(ISLANDS):
        raise BadChart("the chart has no sea")
