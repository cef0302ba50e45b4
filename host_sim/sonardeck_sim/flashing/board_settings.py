"""`sonardeck flash --set NAME=VALUE`: changes a board's settings files from the computer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sonardeck.board import hardware
from sonardeck.board.store import DATA_DIRECTORY
from sonardeck.console import settings as console_settings
from sonardeck.wiring import COLOUR_ORDERS, WIRING_COUNT
from sonardeck_sim.errors import CommandError
from sonardeck_sim.flashing.pico import BoardError, Pico
lazy from sonardeck_sim.flashing.bundle import Bundle
lazy from sonardeck_sim.flashing.install import replace_files

type Assignments = dict[str, str]  # values as the user writes them, by setting name

_CONSOLE_PATH = f"{DATA_DIRECTORY}/{console_settings.FILE}"
_HEADERS = {hardware.PATH: hardware.HEADER, _CONSOLE_PATH: console_settings.HEADER}


@dataclass(frozen=True)
class _Setting:
    path: str
    choices: Sequence[str]

    def encode_value(self, value: str) -> str:
        """A console's Settings store each value's index."""
        return value if self.path == hardware.PATH else str(self.choices.index(value))

    def describe_choices(self) -> str:
        *others, last = self.choices
        return f"{others[0]} to {last}" if len(others) > 8 else f"{', '.join(others)} or {last}"


SETTINGS = {name: _Setting(hardware.PATH, choices) for name, choices in hardware.CHOICES.items()}
SETTINGS |= {
    "oled": _Setting(_CONSOLE_PATH, console_settings.OLEDS),
    "wiring": _Setting(_CONSOLE_PATH, [str(wiring) for wiring in range(WIRING_COUNT)]),
    "order": _Setting(_CONSOLE_PATH, COLOUR_ORDERS),
}


def parse_assignments(arguments: Iterable[str]) -> Assignments:
    """Letter case is ignored. Raises CommandError for an unknown name or value."""
    assignments: Assignments = {}
    for argument in arguments:
        name, _, text = (part.strip().lower() for part in argument.partition("="))
        if name not in SETTINGS:
            raise CommandError(f"--set {argument}: NAME must be one of {', '.join(SETTINGS)}")
        setting = SETTINGS[name]
        value = next((choice for choice in setting.choices if choice.lower() == text), None)
        if value is None:
            raise CommandError(f"--set {argument}: {name} must be {setting.describe_choices()}")
        if assignments.setdefault(name, value) != value:
            raise CommandError(f"--set gives {name} twice: {assignments[name]} and {value}")
    return assignments


def format_assignments(assignments: Assignments) -> str:
    return " ".join(f"{name}={value}" for name, value in assignments.items())


def merge_assignments(files: Bundle, assignments: Assignments) -> Bundle:
    """The new content of each file that `assignments` affect. Its other lines are kept.

    Raises BoardError for a file in `files` that does not start with its header.
    """
    merged: Bundle = {}
    for name, value in assignments.items():
        setting = SETTINGS[name]
        path, header = setting.path, _HEADERS[setting.path].encode()
        first_line, *lines = (merged.get(path) or files.get(path) or header).splitlines()
        if first_line.strip() != header:
            raise BoardError(
                f"{path} is damaged or from a newer Sonardeck, so --set leaves it unchanged: "
                f"its first line is not {header.decode()!r}. `mpremote rm :{path}` deletes it"
            )
        lines = [line for line in lines if line.split()[:1] != [name.encode()]]
        lines.append(f"{name} {setting.encode_value(value)}".encode())
        merged[path] = b"\n".join([header, *sorted(lines), b""])
    return merged


def read_files(pico: Pico) -> Bundle:
    return {path: pico.read(path) for path in pico.list_files(DATA_DIRECTORY) if path in _HEADERS}


def read_hardware_settings(pico: Pico) -> Assignments:
    return hardware.parse_settings(read_files(pico).get(hardware.PATH, b""))


def write_assignments(pico: Pico, assignments: Assignments) -> None:
    if assignments:
        replace_files(pico, merge_assignments(read_files(pico), assignments))
