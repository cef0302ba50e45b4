"""The First Mate's gauges and the Engineer's sheet, as data."""

MINE, TORPEDO, DRONE, SONAR, SILENCE, SCENARIO = 0, 1, 2, 3, 4, 5
SYSTEMS = ("mine", "torpedo", "drone", "sonar", "silence", "scenario")

# The kinds of symbol. The first three are also the systems' colours.
RED, GREEN, YELLOW, RADIATION = 0, 1, 2, 3
KINDS = ("red", "green", "yellow", "radiation")

PANELS = "NESW"  # in the order of the headings
PANEL_SIZE = 6  # a symbol is heading * PANEL_SIZE + index; a set of symbols is a bit mask
NO_SYMBOL = 255

# Boxes for mine, torpedo, drone, sonar and silence. A scenario brings its own.
GAUGES = {
    "real-time": (3, 3, 4, 3, 6),
    "turns": (2, 3, 3, 2, 5),
}

# R, G and Y are the colours, X is radiation, and a lower-case letter is the circuit.
SHEETS = {
    "real-time": {
        "W": "Ra Ya Ga G X X",
        "N": "Yb Rb Yb G R X",
        "S": "Gc Yc Rc R X Y",
        "E": "Gb Yc Ra X G X",
    },
    "turns": {
        "W": "Ra Ya Ga X X",
        "N": "Yb Rb Gb Y X",
        "S": "Gc Yc Rc R X",
        "E": "Gb Yc Ra X G",
    },
}


def get_colour(system: int) -> int:
    return system // 2


def format_symbol(symbol: int) -> str:
    return PANELS[symbol // PANEL_SIZE] + str(symbol % PANEL_SIZE + 1)


def list_symbols(symbols: int) -> list[int]:
    symbol_list = []
    symbol = 0
    while symbols:
        if symbols & 1:
            symbol_list.append(symbol)
        symbols >>= 1
        symbol += 1
    return symbol_list


class Sheet:
    """An Engineer's sheet: which symbols make up each panel, kind and circuit."""

    def __init__(self, layout: dict[str, str]) -> None:
        self.panels = [0, 0, 0, 0]
        self.kinds = [0, 0, 0, 0]
        self.circuits = [0, 0, 0]
        for heading, panel in enumerate(PANELS):
            for index, word in enumerate(layout[panel].split()):
                bit = 1 << heading * PANEL_SIZE + index
                self.panels[heading] |= bit
                self.kinds["RGYX".index(word[0])] |= bit
                if word[1:]:
                    self.circuits["abc".index(word[1])] |= bit
        self.symbols = sum(self.panels)

    def get_kind(self, symbol: int) -> int | None:
        return _find_group(symbol, self.kinds)

    def get_circuit(self, symbol: int) -> int | None:
        return _find_group(symbol, self.circuits)

    def cross_symbol(self, breakdowns: int, symbol: int) -> int:
        """Return `breakdowns` with `symbol` crossed and any complete circuit repaired."""
        breakdowns |= 1 << symbol
        for circuit in self.circuits:
            if breakdowns & circuit == circuit:
                breakdowns ^= circuit
        return breakdowns

    def is_overloaded(self, breakdowns: int) -> bool:
        """Return whether a whole panel, or all of the radiation, is crossed."""
        for group in self.panels:
            if breakdowns & group == group:
                return True
        return breakdowns & self.kinds[RADIATION] == self.kinds[RADIATION]

    def must_overload(self, breakdowns: int, heading: int) -> bool:
        """Return whether a move on `heading` does damage whichever symbol is crossed for it."""
        for index in range(PANEL_SIZE):
            symbol = heading * PANEL_SIZE + index
            is_free = (self.symbols & ~breakdowns) >> symbol & 1
            if is_free and not self.is_overloaded(self.cross_symbol(breakdowns, symbol)):
                return False
        return True


def _find_group(symbol: int, groups: list[int]) -> int | None:
    for index, group in enumerate(groups):
        if group >> symbol & 1:
            return index
    return None
