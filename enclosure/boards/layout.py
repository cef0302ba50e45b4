"""A board's outline and the placement of each part on it.

Coordinates are millimetres from the board's origin, seen from the player's side: x runs right and y
towards the player. Most parts are under the board; only the visible ones are on top.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from manifold3d import CrossSection

from enclosure.boards.packages import PACKAGES, Package
from enclosure.shapes import Point
from enclosure.wiring.circuit import Circuit
from sonardeck_sim.face import Rect


@dataclass(frozen=True)
class Placement:
    """The centre of a part's body, and the direction that it faces: left, right, rear or front."""

    x: float
    y: float
    facing: str = "right"
    on_top: bool = False


@dataclass(frozen=True)
class PowerTrack:
    """A wide track between the parts that pass a net's heavy current."""

    net: str
    width: float
    refs: Sequence[str]


@dataclass(frozen=True)
class Layout:
    circuit: Circuit
    outline: CrossSection
    placements: Mapping[str, Placement]
    screws: Sequence[Point]
    power_tracks: Sequence[PowerTrack]
    notes: Sequence[tuple[str, Point]]  # text for the silkscreen of the underside
    keepouts: Sequence[Rect] = ()  # areas of the underside that must have no copper

    def __post_init__(self) -> None:
        if mismatched := {device.ref for device in self.circuit.devices} ^ set(self.placements):
            names = ", ".join(sorted(mismatched))
            raise ValueError(f"the {self.circuit.name}'s circuit and board disagree about {names}")

    def get_package(self, ref: str) -> Package:
        return PACKAGES[self.circuit[ref].kind.item]

    def get_body(self, ref: str) -> Rect:
        placement, package = self.placements[ref], self.get_package(ref)
        if placement.facing in ("left", "right"):
            return Rect.from_centre(placement.x, placement.y, package.length, package.width)
        return Rect.from_centre(placement.x, placement.y, package.width, package.length)

    @property
    def size(self) -> tuple[float, float]:
        left, front, right, rear = self.outline.bounds()
        return right - left, rear - front

    @property
    def joint_count(self) -> int:
        return sum(self.get_package(ref).joint_count for ref in self.placements)
