"""The file of the campaign that the lobby has chosen. See docs/reference/files.md."""

from ..damaged_files import quarantine_file
from ..i18n import Text, msg
from ..loading import import_temporarily
from ..rules.game import Game
from ..rules.orders import BLUE
from ..scenarios.registry import EXPANSION
from ..seeded_random import SeededRandom
from ..table.options import CAMPAIGN
from ..table.snapshot import CAMPAIGN_SLOTS, UNKNOWN
from .crews import Crew
from .saves.files import write_with_eviction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..devices import Store
    from ..scenarios.dragon.campaign import Campaign

_HEADER = "Sonardeck campaign, format "
_FORMAT = 1
_MAX_FILE_BYTES = 1024
_DAMAGED = msg("This slot is damaged. Starting over keeps it aside")
_TOO_NEW = msg("This campaign needs newer firmware. It is untouched")
UNREADABLE = msg("This slot cannot be read just now. Choose it again")


class CampaignSlot:
    """It keeps only the file's text, so a campaign's code takes no heap during a game."""

    def __init__(
        self,
        store: "Store",
        crews: list[Crew],
        rng: SeededRandom,
        on_record_deleted: "Callable[[int], None]",
    ) -> None:
        self._on_record_deleted = on_record_deleted
        self._store = store
        self._crews = crews
        self._rng = rng
        self._loaded_name = ""
        self._data: bytes | None = None  # of that file. None if there is no such file
        self._unwritten: dict[str, bytes] = {}  # by name: the files still to be written
        self.error_message: Text = ""  # about the selected slot's file
        self.standings = [b"", b""]  # by team, for its snapshot
        self.progress = bytearray(CAMPAIGN_SLOTS)  # the missions played in each slot, or UNKNOWN
        self._read_progress()

    @property
    def is_selected(self) -> bool:
        return self._crews[BLUE].options[CAMPAIGN] != 0

    def is_playable(self) -> bool:
        return self._parse_campaign().is_playable

    def load(self) -> None:
        """Read the chosen slot's file. Raises OSError."""
        self._data = self._read_file(self._name)
        self._loaded_name = self._name

    def configure_mission(self) -> None:
        """Set the options for the next mission."""
        self._read_progress()
        if not self.is_selected:
            self.standings, self.error_message = [b"", b""], ""
            return
        try:
            self.load()
        except OSError:
            pass  # the cached text stays valid, and without one the parser reports the error
        campaign = self._parse_campaign()
        campaign.configure_mission([crew.options for crew in self._crews])
        self.standings = [campaign.pack_standing(crew.team) for crew in self._crews]

    def get_refusal(self, option: int, value: int) -> Text | None:
        """Return why the lobby may not set `option` to `value`."""
        return self._parse_campaign().get_refusal(option, value) if self.is_selected else None

    def get_setup_lines(self) -> dict[str, str]:
        return self._parse_campaign().get_setup_lines()

    def record_result(self, game: Game) -> None:
        """Record a game's result, at most once. `write` then stores it."""
        campaign = self._parse_campaign()
        if campaign.record_result(game, [crew.options for crew in self._crews], self._rng):
            text = "\n".join([f"{_HEADER}{_FORMAT}"] + campaign.format_lines()) + "\n"
            self._data = self._unwritten[self._name] = text.encode()

    def write(self) -> None:
        """Raises OSError, and can then be called again."""
        for name in list(self._unwritten):
            data = self._unwritten[name]
            write_with_eviction(self._store, self._store.write, name, data, self._on_record_deleted)
            del self._unwritten[name]

    def restart(self) -> Text | None:
        """Empty the slot by renaming its file. Return the reason if that fails."""
        name = self._name
        try:
            self.write()
            self.load()
            self._parse_campaign()
            if self.error_message:
                quarantine_file(self._store, name)
            elif self._data:
                quarantine_file(self._store, name, ".old")
        except OSError:
            return msg("Cannot write: the campaign stays")
        self._data = None
        self.configure_mission()
        return None

    @property
    def _name(self) -> str:
        return _get_file_name(self._crews[BLUE].options[CAMPAIGN])

    def _read_file(self, name: str) -> bytes | None:
        """Return the file's content, or None if it does not exist. Raises OSError."""
        return self._unwritten.get(name) or self._store.read(name, 0, _MAX_FILE_BYTES)

    def _read_progress(self) -> None:
        for slot in range(CAMPAIGN_SLOTS):
            try:
                data = self._read_file(_get_file_name(slot + 1))
            except OSError:
                data = b""  # which reads as a damaged file
            self.progress[slot] = 0
            if data is not None:
                campaign: Campaign = import_temporarily(EXPANSION + ".campaign").Campaign()
                self.progress[slot] = (
                    UNKNOWN if _parse_into(campaign, data) else campaign.played_count
                )

    def _parse_campaign(self) -> "Campaign":
        """Parse the cached file, and set `error_message`."""
        campaign: Campaign = import_temporarily(EXPANSION + ".campaign").Campaign()
        self.error_message = ""
        if self._loaded_name != self._name:
            self.error_message = UNREADABLE
        elif self._data is not None:
            self.error_message = _parse_into(campaign, self._data)
        campaign.is_readable = not self.error_message
        return campaign


def _get_file_name(slot: int) -> str:
    return f"campaign-{slot}"


def _parse_into(campaign: "Campaign", data: bytes) -> Text:
    """Parse `data` into `campaign`. Return the error message, or ""."""
    try:
        header, *lines = data.decode().split("\n")
        if not header.startswith(_HEADER):
            return _DAMAGED
        if int(header[len(_HEADER) :]) > _FORMAT:
            return _TOO_NEW
        campaign.parse_lines(lines)
    except ValueError:
        return _DAMAGED
    return ""
