"""Keeps the campaign and the log book in a console's store."""

from ...damaged_files import quarantine_file
from .campaign import Campaign, unpack_campaign
from .envelope import Damaged, TooNew
from .logbook import FILE as LOG_FILE
from .logbook import Entry, LogBook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...devices import Store

FILE = "uboat-campaign"  # under 512 bytes, which littlefs rewrites cheaply
_MAX_REPLAYED_ENTRIES = 200  # entries, to stay well inside the watchdog's time


class PatrolStorage:
    def __init__(self, store: "Store") -> None:
        """Raises TooNew, with no file touched, or OSError."""
        self._store = store
        self.log = LogBook(store)
        self.pending_entries: list[Entry] = []  # patrols that have yet to be written in it
        damaged, campaign = [], None
        try:
            self.log.validate_file()
        except Damaged:
            damaged.append(LOG_FILE)
        try:
            data = store.read(FILE)
            campaign = None if data is None else unpack_campaign(data)
        except Damaged:
            damaged.append(FILE)
        self.campaign = campaign or self._rebuild_campaign()
        # The new names.
        self.quarantined_names = [quarantine_file(store, name, ".bad1") for name in damaged]
        if damaged:
            self.log = LogBook(store)

    def save(self) -> None:
        """Raises OSError, and can then be called again.

        The log book is written first: after a power cut in between, it ignores the repeat.
        """
        while self.pending_entries:
            self.log.append_entry(self.pending_entries[0])
            del self.pending_entries[0]
        self._store.write(FILE, self.campaign.pack())

    def _rebuild_campaign(self) -> Campaign:
        """Rebuild it from the log book, which has all but the patrol at sea."""
        campaign = Campaign()
        for index in range(
            max(0, self.log.entry_count - _MAX_REPLAYED_ENTRIES), self.log.entry_count
        ):
            try:
                campaign.record_patrol(self.log.read_entry(index))
            except (Damaged, TooNew):
                continue
        return campaign
