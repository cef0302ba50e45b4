"""Access tokens, and the paths that each one authorizes when the table is served to phones."""

import json
import re
import secrets
from ipaddress import IPv4Address, IPv6Address

from sonardeck.i18n import msg

from ..seats import SEATS
from ..storage.disk_store import DiskStore
from .public_url import PublicUrl

HOST, WATCH = "host", "watch"
HOLDERS = (HOST, *SEATS, WATCH)
_TOKEN_BYTES = 16
_TOKEN = re.compile(r"[\w-]{22,}", re.ASCII)
_FILE = "tokens.json"


class Tokens:
    """A token for each seat, one for /watch and one for the host. They persist across restarts."""

    def __init__(
        self,
        address: IPv4Address | IPv6Address,
        port: int,
        store: DiskStore,
        public_url: PublicUrl | None = None,
    ) -> None:
        self.address = address
        self.public_url = public_url
        self.cookie = f"sonardeck-{port}"  # Browsers share cookies between a computer's ports.
        self.debrief_cookie = f"{self.cookie}-debrief"
        self.local_origin = f"http://{address if address.version == 4 else f'[{address}]'}:{port}"
        self.origin = public_url.origin if public_url else self.local_origin
        self._store = store
        self._tokens = self._load_tokens()
        if not self._tokens:
            self.renew_tokens(*HOLDERS)

    def __getitem__(self, holder: str) -> str:
        return self._tokens[holder]

    def renew_tokens(self, *holders: str) -> None:
        for holder in holders:
            self._tokens[holder] = secrets.token_urlsafe(_TOKEN_BYTES)
        self._store.write(_FILE, json.dumps(self._tokens, indent=2).encode())

    def get_link(self, holder: str) -> str:
        path = {HOST: "/join", WATCH: "/watch"}.get(holder, f"/seat/{holder}")
        return f"{self.origin}{path}?token={self[holder]}"

    def find_holder(self, token: str) -> str | None:
        for holder, issued in self._tokens.items():
            if secrets.compare_digest(issued.encode(), token.encode(errors="replace")):
                return holder
        return None

    def format_host_cookie(self) -> str:
        """Return the Set-Cookie value that moves the host's token out of the visible address
        bar.
        """
        return f"{self.cookie}={self[HOST]}; Path=/; HttpOnly; SameSite=Lax"

    def format_debrief_cookie(self, holder: str) -> str:
        """Return the Set-Cookie value with which a guest opens debrief links that have no token."""
        return f"{self.debrief_cookie}={self[holder]}; Path=/debrief; HttpOnly; SameSite=Lax"

    def _load_tokens(self) -> dict[str, str]:
        data = self._store.read(_FILE)
        if data is None:
            return {}
        try:
            stored = json.loads(data)
            if all(_TOKEN.fullmatch(stored[holder]) for holder in HOLDERS):
                return {holder: stored[holder] for holder in HOLDERS}
        except ValueError, LookupError, TypeError:
            pass
        self._store.quarantine_file(_FILE, msg("damaged (so every code is new)"))
        return {}


def is_authorized(holder: str | None, path: str) -> bool:
    """Return whether `holder` may open `path`. Any path not listed here is for the host only."""
    is_asset = path.startswith("/static/") and ".html" not in path.lower()
    if holder == HOST or is_asset or path == "/api/face":
        return True
    if holder is None:
        return False
    own_page = "/watch" if holder == WATCH else f"/seat/{holder}"
    return path in (own_page, f"/ws{own_page}") or is_debrief_path(path)


def is_debrief_path(path: str) -> bool:
    return path == "/debrief" or path.startswith("/debrief/")
