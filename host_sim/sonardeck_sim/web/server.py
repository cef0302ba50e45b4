"""Runs one table and its web server, until it is stopped or its firmware is reloaded."""

import argparse
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from socket import socket
from types import FrameType
from typing import override

import uvicorn

from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.matches.bot_file import BotFile
from sonardeck_sim.owner_data.user_data import UserData, use_user_data
from sonardeck_sim.positions.position import Position
from sonardeck_sim.usb.port_scanner import PortScanner

from .access import limits, qr_codes
from .access.listening import LOOPBACK, Address
from .access.public_url import PublicUrl
from .access.tokens import HOST, WATCH, Tokens
from .app import create_app
from .guest_bot import GuestBot
from .live import LiveTable
from .play_from import get_playing_page, parse_people, play_from
from .seats import SEATS
lazy from .reloading.handover import Handover
lazy from .reloading.reloader import Reloader

# A phone that disconnects without closing its socket is detected within twice this.
_PING_INTERVAL_S = 5


def serve_table(
    arguments: argparse.Namespace,
    listeners: Sequence[socket],
    addresses: list[Address],
    public_url: PublicUrl | None,
    user_data: UserData,
    position: Position | None,
    reloader: Reloader | None,
) -> bool:
    """Return whether it stopped for a reload. `arguments` are those of `sonardeck sim`.

    Raises CommandError.
    """
    guest = GuestBot(BotFile(arguments.bot)) if arguments.bot else None
    port = listeners[0].getsockname()[1]
    with ExitStack() as stack:
        stack.enter_context(use_user_data(user_data))
        finder = None if arguments.usb is None else stack.enter_context(PortScanner(arguments.usb))
        try:
            live = LiveTable(
                arguments.records,
                arguments.seed,
                arguments.away_after,
                finder,
                guest,
                arguments.pace,
            )
            tokens = (
                Tokens(addresses[0], port, live.directory.phones, public_url) if addresses else None
            )
        except OSError as error:
            raise create_directory_error(arguments, error) from error
        live.source_record = (arguments.record, arguments.at) if arguments.record else None
        handover = Handover(live) if reloader else None
        if handover and reloader and reloader.handover:
            handover.restore_table(reloader.handover)
            if not reloader.error_message:
                print("Reloaded the firmware.", flush=True)
        else:
            stations = parse_people(arguments.people or "blue")
            page = get_playing_page(stations) if position else "/"
            url = f"http://{LOOPBACK}:{port}" + (f"/join?token={tokens[HOST]}" if tokens else page)
            _print_greeting(arguments, live, url, tokens, addresses[1:])
            if position:
                play_from(live, position, stations)
            if not arguments.no_browser:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server = _Server(live, tokens, guest, reloader)
        # uvicorn closes its sockets. The originals stay open, for pages to connect during a reload.
        with suppress(KeyboardInterrupt):  # the usual way to stop
            server.run([listener.dup() for listener in listeners])
        if handover and reloader and server.is_reloading:
            reloader.handover = handover.save_table()
    if unwritten := live.directory.list_pending_paths():
        names = ", ".join(map(str, unwritten))
        raise CommandError(f"sonardeck sim: the last changes could not be saved to {names}", FAILED)
    if guest and guest.fault:
        raise guest.fault
    return server.is_reloading


def create_directory_error(arguments: argparse.Namespace, error: OSError) -> CommandError:
    reason = f"cannot keep records here ({error.strerror}); try --records DIR"
    return CommandError(f"{arguments.records}: {reason}")


class _Server(uvicorn.Server):
    """Also exits for a reload, or when a user's bot has a fault. A signal stops that bot."""

    def __init__(
        self,
        live: LiveTable,
        tokens: Tokens | None,
        guest: GuestBot | None,
        reloader: Reloader | None,
    ) -> None:
        super().__init__(_build_server_config(live, tokens))
        self.is_reloading = False
        self._notices = live.notices
        self._guest = guest
        self._reloader = reloader
        if guest:
            guest.on_fault = partial(setattr, self, "should_exit", True)

    @override
    async def on_tick(self, counter: int) -> bool:
        if (reloader := self._reloader) and not self.should_exit:
            reloader.is_serving = True
            self.should_exit = self.is_reloading = reloader.prepare_reload()
            if reloader.error_message:
                self._notices.set_failure(reloader, reloader.error_message)
        return await super().on_tick(counter)

    @override
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self.is_reloading = False
        if self._guest:
            self._guest.stop(frame)


def _print_greeting(
    arguments: argparse.Namespace,
    live: LiveTable,
    url: str,
    tokens: Tokens | None,
    other_addresses: list[Address],
) -> None:
    print(f"Sonardeck's table is at {url} (Ctrl+C stops it)")
    if tokens:
        _print_invitations(tokens, other_addresses, with_codes=arguments.no_browser)
    if live.usb:
        print("Consoles and hubs on USB join as they are plugged in.")
    if arguments.bot:
        print(f"{arguments.bot.name} plays the team that has no people.")
    if live.has_unfinished_game and not arguments.record:
        print("A game was cut short. Its consoles offer to go on with it.")
    elif live.table.hub and (notice := live.table.hub.table.notice):
        print(f"{notice}.")
    sys.stdout.flush()


def _build_server_config(live: LiveTable, tokens: Tokens | None) -> uvicorn.Config:
    return uvicorn.Config(
        create_app(live, tokens),
        log_level="warning",
        ws=limits.RateLimitedProtocol,
        ws_max_size=limits.MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=_PING_INTERVAL_S,
        ws_ping_timeout=_PING_INTERVAL_S,
        timeout_graceful_shutdown=2,
    )


def _print_invitations(tokens: Tokens, other_addresses: list[Address], with_codes: bool) -> None:
    print("That link is the host's, and opens every seat. Each player gets one of these:")
    for seat in SEATS:
        print(f"  {seat:9} {tokens.get_link(seat)}")
    print(f"For a television or onlookers: {tokens.get_link(WATCH)}")
    if tokens.public_url:
        print(f"Point the proxy for {tokens.origin} at {tokens.local_origin}")
    if with_codes:
        with suppress(UnicodeEncodeError):  # A terminal without blocks still has the links.
            print("\n".join(qr_codes.render_text(tokens)))
    if other_addresses:
        flags = " or ".join(f"--address {address}" for address in other_addresses)
        print("If phones cannot connect, try", flags)
