"""Referees a patrol's record, and reports its event log and final position."""

from copy import deepcopy

from sonardeck import rules
from sonardeck.uboat import tables
from sonardeck.uboat.boat import SAFE, Boat
from sonardeck.uboat.events import Event
from sonardeck.uboat.narration import describe_event, format_tonnage
from sonardeck.uboat.patrol import Patrol, create_seeded_dice
from sonardeck.uboat.record import GAME
from sonardeck_sim.uboat.record import Line, PatrolRecord

_DESTROYER_STATES = (None, "searching", "detected")


class Replay:
    def __init__(self, record: PatrolRecord) -> None:
        self._faces: list[int] = []
        dice = self._pop_recorded_die if record.seed is None else create_seeded_dice(record.seed)
        self._patrol = Patrol(record.options, dice)
        self._log_lines: list[str] = []

    @property
    def boat(self) -> Boat:
        return self._patrol.boat

    def play_line(self, line: Line) -> list[Event]:
        """Raise Refused, and change nothing, if the order or its dice are invalid."""
        if reason := self.boat.get_refusal(line.order):
            raise rules.Refused(reason)
        previous_boat, self._faces = deepcopy(self.boat), list(line.dice)
        events: list[Event] = []
        try:
            for event in self._patrol.play_stepwise(line.order):
                events.append(event)
            if self._faces:
                used_count = len(line.dice) - len(self._faces)
                raise rules.Refused(f"Too many dice: it takes {used_count}, not {len(line.dice)}")
        except rules.Refused as reason:
            self._patrol.boat = previous_boat
            context = f" (after: {describe_event(events[-1])})" if events else ""
            raise rules.Refused(f"{reason}{context}") from None
        self._log_lines.append(f"{previous_boat.turn:2}  {line.order}")
        self._log_lines += [f"      {describe_event(event)}" for event in events]
        return events

    def to_json(self) -> dict[str, object]:
        boat = self.boat
        return {
            "game": GAME,
            "over": bool(boat.fate),
            "survived": boat.fate == SAFE if boat.fate else None,
            "fate": boat.fate or None,
            "honour": tables.get_honour(boat.tonnage) if boat.fate == SAFE else None,
            "turn": boat.turn,
            "phase": None if boat.fate else boat.phase,
            "column": boat.column,
            "depth": tables.DEPTHS[boat.depth],
            "hull": boat.hull,
            "battery": boat.battery,
            "auxiliary": boat.auxiliary,
            "torpedoes": boat.torpedoes,
            "spotted": boat.spotted,
            "destroyer": _DESTROYER_STATES[boat.hunt],
            "ships": [
                {
                    "column": ship.column,
                    "tonnage": ship.tonnage * 1000 or None,
                    "crippled": ship.crippled,
                }
                for ship in boat.ships
            ],
            "tonnage": boat.tonnage * 1000,
            "fired": boat.shot_count,
            "damage": boat.damage,
            "repairs": boat.repair_count,
        }

    def format_report(self) -> str:
        boat = self.boat
        if not boat.fate:
            state = f"Turn {boat.turn}, {boat.phase} phase"
            state += ", spotted" * boat.spotted + f", {_DESTROYER_STATES[boat.hunt]}" * bool(
                boat.hunt
            )
        elif boat.fate == SAFE:
            state = f"Home in turn {boat.turn}: {tables.get_honour(boat.tonnage)}"
        else:
            state = f"Lost in turn {boat.turn}: {boat.fate}"
        stores = f"battery {boat.battery}+{boat.auxiliary}, torpedoes {boat.torpedoes}"
        tally = f"fired {boat.shot_count}, damage {boat.damage}, repairs {boat.repair_count}"
        facts = [
            state,
            f"hull {boat.hull}, {stores}",
            f"sunk {format_tonnage(boat.tonnage)}, {tally}",
        ]
        parts = (self._log_lines, _format_side_view(boat), facts)
        return "\n\n".join("\n".join(part) for part in parts if part)

    def _pop_recorded_die(self, sides: int) -> int:
        if not self._faces:
            raise rules.Refused(f"A d{sides} is wanted: add its face after 'dice', or give a seed")
        face = self._faces.pop(0)
        if not 1 <= face <= sides:
            raise rules.Refused(f"A d{sides} cannot show {face}")
        return face


def _format_side_view(boat: Boat) -> list[str]:
    columns = range(1, tables.COLUMNS + 1)
    ships = {ship.column: f"{ship.tonnage or '?'}{'*' * ship.crippled}" for ship in boat.ships}
    rows = {
        "": [str(column) for column in columns],
        "ships": [ships.get(column, "") for column in columns],
    }
    for depth, name in enumerate(map(str, tables.DEPTHS)):
        rows[name] = [
            "U" if (column, depth) == (boat.column, boat.depth) else "." for column in columns
        ]
    return [
        f"{name:9}{''.join(f'{cell:>4}' for cell in cells)}".rstrip()
        for name, cells in rows.items()
    ]
