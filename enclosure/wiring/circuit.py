"""A circuit: devices, and the net on each of their pins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

GND, V12, V5, V3, VSYS = "GND", "12V", "5V", "3V3", "VSYS"
RAILS = (GND, V12, V5, V3, VSYS)


@dataclass(frozen=True)
class Kind:
    """A type of device. `pins` are named in the order of their numbers, from 1."""

    item: str  # its line in the parts list
    value: str  # as written on drawings
    symbol: str
    pins: Sequence[str] = ("1", "2")
    amount: float = 0.0  # a resistor's ohms or a capacitor's farads


@dataclass(frozen=True)
class Device:
    ref: str
    kind: Kind
    nets: Mapping[str, str]  # by pin name; a pin left out is not connected
    note: str = ""

    def __post_init__(self) -> None:
        if unknown_pins := set(self.nets) - set(self.kind.pins):
            raise ValueError(f"{self.ref} has no pin {', '.join(sorted(unknown_pins))}")

    @property
    def label(self) -> str:
        return f"{self.ref} {self.note or self.kind.value}"


@dataclass(frozen=True)
class Circuit:
    name: str
    devices: Sequence[Device]

    def __getitem__(self, ref: str) -> Device:
        return {device.ref: device for device in self.devices}[ref]

    def get_connections(self, net: str) -> list[tuple[Device, str]]:
        """Return each device on `net`, with the pin that connects it."""
        return [
            (dimensions, pin)
            for dimensions in self.devices
            for pin, name in dimensions.nets.items()
            if name == net
        ]


def make_two_pin_device(ref: str, kind: Kind, first: str, second: str, note: str = "") -> Device:
    return Device(ref, kind, dict(zip(kind.pins, (first, second), strict=True)), note)


def make_diode(ref: str, kind: Kind, *, anode: str, cathode: str) -> Device:
    return Device(ref, kind, {"anode": anode, "cathode": cathode})
