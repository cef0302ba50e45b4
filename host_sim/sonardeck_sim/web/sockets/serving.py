"""What the three sockets share: sending changes, receiving messages, and closing."""

import asyncio
import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol
from urllib.parse import quote

from starlette.websockets import WebSocket, WebSocketDisconnect

from sonardeck.i18n import msg

from ..live import LiveTable
from ..open_pages import OpenPage, OpenPages

POLICY_VIOLATION, SERVER_ERROR = 1008, 1011  # close codes
_FRAME_S = 0.02
_HEARTBEAT_S = 1.0
_CONNECTION_COST = 5  # in messages
_DISCONNECT_ERRORS = (WebSocketDisconnect, RuntimeError)  # raised by sending to a closed socket

Message = dict[str, Any]


class BadMessage(Exception):
    """An invalid message. The socket that sent it is closed."""


class Session(Protocol):
    """The state of one page's connection to the table."""

    def collect_changes(self) -> Message:
        """Return the values that the page has not been sent yet."""

    def handle_message(self, message: Message) -> None:
        """Apply a message from the page. Raises BadMessage."""


class ChangeFilter:
    """Filters out unchanged values. A page starts with every value empty."""

    def __init__(self) -> None:
        self._sent: Message = {}

    def filter_changed(self, values: Message) -> Message:
        changed = {
            name: value
            for name, value in values.items()
            if (value or None) != (self._sent.get(name) or None)
        }
        self._sent.update(changed)
        return changed


def get_choice_field(message: Message, name: str, choices: Sequence[str]) -> str:
    value = message.get(name)
    if not isinstance(value, str) or value not in choices:
        raise BadMessage(f"'{name}' is missing or unknown")
    return value


async def serve_socket(
    socket: WebSocket, pages: OpenPages, create_session: Callable[[OpenPage], Session]
) -> None:
    """Serve one page. Each has its own sender task, so a slow page only drops its own frames."""
    if not pages.rate_limit.try_consume(_CONNECTION_COST):
        await socket.close(POLICY_VIOLATION)
        return
    live: LiveTable = socket.app.state.live
    await socket.accept()
    page = pages.add_page()
    session = create_session(page)
    sender = asyncio.create_task(_run_sender(socket, live, session))
    receiver = asyncio.create_task(_run_receiver(socket, pages, session))
    try:
        futures: list[asyncio.Future[Any]] = [page.close_code, sender, receiver]
        completed, _ = await asyncio.wait(futures, return_when=asyncio.FIRST_COMPLETED)
    finally:
        pages.remove_page(page)
        sender.cancel()
        receiver.cancel()
    errors = [error for future in completed if (error := future.exception())]
    with suppress(*_DISCONNECT_ERRORS):
        if page.close_code.done():
            await socket.close(page.close_code.result())
        elif errors and isinstance(errors[0], BadMessage):
            await socket.close(POLICY_VIOLATION, str(errors[0]))
        elif errors:
            live.crash_log.record_crash(msg("A page's connection"), errors[0])
            await socket.close(SERVER_ERROR)


async def _run_sender(socket: WebSocket, live: LiveTable, session: Session) -> None:
    """Send changes. An empty message is a heartbeat, which shows that the socket is alive."""
    sent_at, change_filter = time.monotonic(), ChangeFilter()
    while True:
        game = live.get_finished_game_name()
        common_values = {
            "debrief": f"/debrief/{quote(game)}" if game else "",
            "notices": live.notices.list_for_players(),
        }
        changed = session.collect_changes() | change_filter.filter_changed(common_values)
        if changed or time.monotonic() - sent_at > _HEARTBEAT_S:
            try:
                await socket.send_json(changed)
            except _DISCONNECT_ERRORS:
                return
            sent_at = time.monotonic()
        await asyncio.sleep(_FRAME_S)


async def _run_receiver(socket: WebSocket, pages: OpenPages, session: Session) -> None:
    while (received := await socket.receive())["type"] == "websocket.receive":
        if not pages.rate_limit.try_consume(1):
            raise BadMessage("too many messages")
        session.handle_message(_parse_message(received.get("text")))


def _parse_message(text: str | None) -> Message:
    try:
        message = json.loads(text or "")
    except ValueError, RecursionError:
        message = None
    if not isinstance(message, dict):
        raise BadMessage("a message must be a JSON object")
    return message
