"""The events that an accepted order causes.

Both teams hear these, with their arguments:

    ready                         the team has chosen its starting cell
    dive                          both have, or a surfaced boat is back under water
    heading    heading
    silence
    mine                          one was dropped
    torpedo    blue, yellow, cell each boat's damage, then where the blast was
    detonate   blue, yellow, cell
    scenario   blue, yellow, cell
    chain      blue, yellow, cells...  mines that a torpedo set off
    drone      sector, found
    sonar
    answer     fact, value, fact, value  sorted, so that their order leaks nothing
    surface    sector
    breakdown                     1 damage from the Engineer's sheet
    hazard                        1 damage from the scenario
    charged    system             just after `full`, where calls are made aloud
    stop, resume
    turn       turns in a row
    concede                       the team has given up
    timeout                       the game's clock has run out
    over       winner

Only the team itself hears these:

    full       system
    repaired   circuit
    failed     system             it was called while broken
    lost       cell               a torpedo destroyed this mine
    secured    compartments left

A scenario's declaration lists the kinds that it adds. fields.py gives the arguments their names.
"""

from ..loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PUBLIC = (
    "ready", "dive", "heading", "silence", "mine", "torpedo", "detonate", "scenario", "chain",
    "drone", "sonar", "answer", "surface", "breakdown", "hazard", "stop", "resume", "turn", "over",
    "concede", "timeout",
)  # fmt: skip
SECRET = ("full", "repaired", "failed", "lost", "secured")
BLASTS = ("torpedo", "detonate", "scenario", "chain")


class Event:
    def __init__(self, team: int, kind: str, *args: int) -> None:
        self.team = team
        self.kind = kind
        self.args = args

    def heard_by(self, team: int) -> bool:
        return team == self.team or self.kind not in SECRET

    @property
    def blast_cells(self) -> tuple[int, ...]:
        return self.args[2:] if self.kind in BLASTS else ()

    def __getattr__(self, name: str) -> "Any":
        """Return a named field, such as `heading`."""
        if name.startswith("_"):  # copy and pickle look these up before `kind` is set
            raise AttributeError(name)
        fields = load("rules.fields")
        return fields.get_field(
            fields.get_event_fields(self.kind, self.args), name, f"a {self.kind} event"
        )

    def __repr__(self) -> str:
        return f"<Event {self.kind} {self.args} of team {self.team}>"


class SecretEvent(Event):
    """A scenario's event that only the team itself hears."""

    def heard_by(self, team: int) -> bool:
        return team == self.team
