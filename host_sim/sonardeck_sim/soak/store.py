"""The hub's store in a soak, and the files that it may start with."""

from collections.abc import Callable

from sonardeck.hub.saves.files import get_record_name, get_tail_name
from sonardeck.hub.saves.tail import FORMAT, MAGIC, append_crc
from sonardeck.rules.orders import TEAMS
from sonardeck.scenarios.dragon import MAIN_MISSIONS
from sonardeck.scenarios.dragon.campaign import Campaign
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.virtual.devices import FailingStore

CAMPAIGN_FILE = "campaign-1"


class PowerCut(BaseException):
    """Stops the hub in the middle of a step."""


class PowerCutStore(FailingStore):
    """A failing store that can also lose power just before or just after any one change."""

    def __init__(self) -> None:
        super().__init__()
        self.cut_countdown = -1  # such points to pass before the power cut; negative for none
        self.has_failed_save = False
        self.on_write: Callable[[str, bytes], None] = lambda _name, _old_data: None
        self.unreadable: list[bytes] = []  # files that the hub cannot use, and must keep

    def write(self, name: str, data: bytes) -> None:
        self._count_down_to_cut()
        self.has_failed_save |= "write" in self.failing and name.startswith("game-")
        old_data = self.files.get(name, b"")
        super().write(name, data)
        self.on_write(name, old_data)
        self._count_down_to_cut()

    def remove(self, name: str) -> None:
        self._count_down_to_cut()
        super().remove(name)

    def _count_down_to_cut(self) -> None:
        self.cut_countdown -= 1
        if self.cut_countdown == -1:
            raise PowerCut


def seed_old_games(store: PowerCutStore, rng: SeededRandom) -> str | None:
    """Add random old game files to `store`. Return the fault's name, or None if there is none."""
    kind = rng.choice(("full flash", "damaged save", "empty save", "newer save") + (None,) * 6)
    if kind == "full flash":
        for number in range(1, 61):
            store.files[get_record_name(number)] = b"#" * 3000
        store.capacity = sum(map(len, store.files.values())) + 50
    elif kind:
        tail = {
            "damaged save": MAGIC + bytes(rng.randrange(256) for _ in range(90)),
            "empty save": b"",
            "newer save": append_crc(bytearray(MAGIC + bytes((FORMAT + 1, 0)))),
        }[kind]
        store.files[get_tail_name(1)] = tail
        store.unreadable.append(tail)
    return kind


def seed_campaign(store: PowerCutStore, rng: SeededRandom) -> str | None:
    """Add a campaign at a random mission, or a truncated one. Return any fault's name."""
    winners = [rng.choice(TEAMS) for _ in range(rng.randrange(len(MAIN_MISSIONS)))]
    lines = ["Sonardeck campaign, format 1", " ".join(["winners:", *winners])]
    data = "\n".join(lines + Campaign().format_lines()[1:] + [""]).encode()
    if rng.randrange(5):
        store.files[CAMPAIGN_FILE] = data
        return None
    store.files[CAMPAIGN_FILE] = data[: rng.choice((0, 20, 90))]
    store.unreadable.append(store.files[CAMPAIGN_FILE])
    return "damaged campaign"
