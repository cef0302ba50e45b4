"""The named fields of events, orders and the Engineer's sheet, as docs/reference/api.md lists them.

The firmware reads the raw integers, so a board never loads this module.
"""

from ..scenarios.registry import REGISTRY
from .chart import FACTS, SECTOR
from .sheets import KINDS, PANEL_SIZE, PANELS, Sheet, format_symbol, list_symbols
from .verbs import iter_verbs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .state import View

# Each is a kind of event and then its fields. A scenario's declaration has more of these.
_EVENTS = (
    "heading heading", "drone sector found", "answer facts", "surface sector", "turn turns",
    "torpedo damage cell", "detonate damage cell", "scenario damage cell", "chain damage cells",
    "over winner", "full system", "repaired circuit", "failed system", "lost cell",
    "secured compartments", "charged system",
)  # fmt: skip

_keywords: "dict[str, Sequence[str]]" = {}  # for each field whose values are keywords
_symbol_cache: "dict[tuple[Sheet, int], dict[str, Symbol]]" = {}  # bots read it repeatedly


class Fact:
    """One half of a sonar answer."""

    def __init__(self, kind: int, value: int) -> None:
        self.kind = FACTS[kind]
        self.value = value + 1 if kind == SECTOR else value

    def __repr__(self) -> str:
        return f"<Fact {self.kind} {self.value}>"


class Symbol:
    """One symbol of the Engineer's sheet."""

    def __init__(self, sheet: Sheet, index: int, crossed: bool) -> None:
        self.name = format_symbol(index)
        self.panel = PANELS[index // PANEL_SIZE]
        self.kind = KINDS[sheet.get_kind(index) or 0]
        self.circuit = sheet.get_circuit(index)
        self.crossed = crossed

    def __repr__(self) -> str:
        return f"<Symbol {self.name} {self.kind}{' crossed' if self.crossed else ''}>"


def get_symbols(view: "View") -> dict[str, Symbol]:
    sheet, breakdowns = view.sheet, view.boat.breakdowns
    if (sheet, breakdowns) not in _symbol_cache:
        _symbol_cache.clear()
        _symbol_cache[sheet, breakdowns] = {
            format_symbol(index): Symbol(sheet, index, bool(breakdowns >> index & 1))
            for index in list_symbols(sheet.symbols)
        }
    return dict(_symbol_cache[sheet, breakdowns])


def get_event_fields(kind: str, args: "Sequence[int]") -> dict[str, object]:
    for declared in _EVENTS:
        if declared.startswith(kind + " "):
            return _decode_fields(declared.split()[1:], args)
    for entry in REGISTRY if args else ():
        for declared in entry.load_declaration(keep=False).events:
            if declared.startswith(kind + " "):
                return _decode_fields(declared.split()[1:], args)
    return {}


def get_order_fields(kinds: "Sequence[str]", args: "Sequence[int]") -> dict[str, object]:
    """Return a field for each kind of argument. Two of one kind form one field, a pair."""
    if len(kinds) == 1:
        return {kinds[0]: _decode_value(kinds[0], args[0])}
    if kinds and kinds[0] == "fact":
        return _decode_fields(["facts"], args)
    fields: dict[str, object] = {}
    for kind in kinds:
        values = tuple(
            _decode_value(kind, arg) for arg_kind, arg in zip(kinds, args) if arg_kind == kind
        )
        if len(values) == 1:
            fields[kind] = values[0]
        else:
            fields[kind + "s"] = values
    return fields


def get_field(fields: dict[str, object], name: str, owner: str) -> object:
    """Return `fields[name]`, or raise an AttributeError that lists the available fields."""
    if name not in fields:
        available = "it has " + ", ".join(sorted(fields)) if fields else "it has none"
        raise AttributeError(f"{owner} has no field '{name}' ({available})")
    return fields[name]


def _decode_fields(names: "Sequence[str]", args: "Sequence[int]") -> dict[str, object]:
    fields: dict[str, object] = {}
    for name in names:
        if name == "facts":
            fields[name] = tuple(
                Fact(args[index], args[index + 1]) for index in range(0, len(args), 2)
            )
        elif name == "cells":
            fields[name] = tuple(args)
        elif name in ("damage", "areas"):  # blue's and then yellow's
            fields[name], args = tuple(args[:2]), args[2:]
        else:
            fields[name], args = _decode_value(name, args[0]), args[1:]
    return fields


def _decode_value(name: str, number: int) -> object:
    if name == "sector":
        return number + 1
    if name == "symbol":
        return format_symbol(number)
    if name in ("found", "hit"):
        return bool(number)
    if not _keywords:
        for verb in iter_verbs():
            _keywords.update({kind: verb.get_keywords(kind) for kind in verb.kinds})
    keywords = _keywords.get(name)
    if not keywords:
        return number
    return keywords[number] if number < len(keywords) else None
