"""The address at which the host's HTTPS reverse proxy or tunnel serves the table."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from sonardeck_sim.errors import CommandError

_HTTPS_PORT = 443
_HOST_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+")


class PublicUrl(NamedTuple):
    host_name: str
    origin: str  # as a browser writes it in the Origin header


def parse_public_url(text: str) -> PublicUrl:
    """Raises CommandError unless `text` is an https URL of a host, with an optional port."""
    try:
        parts = urlsplit(text.strip())
        host_name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise _create_error(f"is not a URL ({error})", text) from error
    if parts.scheme != "https":
        raise _create_error("must begin with https://, or the links' tokens could be read", text)
    if not _HOST_NAME.fullmatch(host_name) or "@" in parts.netloc or port == 0:
        raise _create_error("needs one host, as in https://sonar.example.org", text)
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise _create_error(
            "cannot have a path: give the table a host name or port of its own", text
        )
    host = f"[{host_name}]" if ":" in host_name else host_name
    suffix = "" if port in (None, _HTTPS_PORT) else f":{port}"
    return PublicUrl(host_name, f"https://{host}{suffix}")


def _create_error(reason: str, text: str) -> CommandError:
    return CommandError(f"sonardeck sim: --public-url {text!r} {reason}")
