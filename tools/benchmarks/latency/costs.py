"""What the firmware's work costs on a Pico. fitting.py measures it, and costs.json stores it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

COSTS_PATH = Path(__file__).with_name("costs.json")

OLED_LINE_US = 3100  # on the I2C bus


@dataclass(frozen=True)
class BoardCosts:
    """Those that differ between a hub, a console and a lone console."""

    work_factor: float  # its long steps take so many times what the rates give
    periodic_tasks_us: float  # main.py's periodic tasks, with the USB poll
    usb_us: float  # that poll alone, with no input
    collection_us: float
    garbage_bytes: float  # for each command that a hub takes, or snapshot that a console does
    free_bytes: int  # just after a collection


@dataclass(frozen=True)
class Costs:
    fit_error: float  # the steps' summed error, as a fraction of their summed time
    work_us: dict[str, float]  # for one of each kind of Work that the meter counts
    calls_us: dict[str, float]  # for one call of a driver, main.py's loop, a save or gc.mem_alloc
    boards: dict[str, BoardCosts]  # by role

    @classmethod
    def load(cls) -> Costs:
        fields = json.loads(COSTS_PATH.read_text(encoding="utf-8"))
        boards = {role: BoardCosts(**values) for role, values in fields["boards"].items()}
        return cls(**fields | {"boards": boards})

    def save(self) -> None:
        COSTS_PATH.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")
