"""`sonardeck sim`: serve the virtual table on loopback and, if asked, to phones."""

import argparse
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import platformdirs

from sonardeck.rules.setup import PACES
from sonardeck_sim.errors import DONE, CommandError
from sonardeck_sim.owner_data import user_data
from sonardeck_sim.positions.lobby_options import merge_user_data
from sonardeck_sim.positions.position import Position, read_position
from sonardeck_sim.web import server
from sonardeck_sim.web.access.listening import LOOPBACK, get_lan_addresses, open_listener
from sonardeck_sim.web.access.public_url import parse_public_url
from sonardeck_sim.web.play_from import parse_people
from sonardeck_sim.web.presence import ABSENCE_TIMEOUT_S
from sonardeck_sim.web.storage.lock import DirectoryInUseError, DirectoryLock
lazy from sonardeck_sim.web.reloading.reloader import Reloader

DEFAULT_PORT = 8642
_MAX_AWAY_AFTER_S = 1_000_000_000


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="0 takes any free port, the last one used if it can (default: %(default)s)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--records",
        type=Path,
        default=platformdirs.user_data_path("sonardeck") / "games",
        metavar="DIR",
        help="where records, saves and campaigns are kept (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, metavar="S", help="for the bots' choices")
    parser.add_argument(
        "--pace", choices=PACES, help="what the lobby opens at (default: the last game's, or turns)"
    )
    parser.add_argument(
        "--bot", type=Path, metavar="FILE", help="a bot of yours, to play the team with no people"
    )
    parser.add_argument(
        "--lan", action="store_true", help="also serve phones, with a QR code for each seat"
    )
    parser.add_argument(
        "--address",
        metavar="IP",
        help="with --lan: this computer's address on the phones' network (default: found)",
    )
    parser.add_argument(
        "--public-url",
        metavar="URL",
        help="the https address of your reverse proxy or tunnel, for players who are elsewhere",
    )
    parser.add_argument(
        "--usb",
        nargs="*",
        metavar="PORT",
        help="also seat the consoles, or join the hub, on these ports (default: every Pico)",
    )
    parser.add_argument(
        "--away-after",
        type=float,
        default=ABSENCE_TIMEOUT_S,
        metavar="SECONDS",
        help="how long a player's page may be gone before the game waits (default: %(default)g)",
    )
    parser.add_argument(
        "--from",
        dest="record",
        type=Path,
        metavar="FILE",
        help="play on from this record, as a new game",
    )
    parser.add_argument("--at", type=int, metavar="LINE", help="the record's last line to play")
    parser.add_argument(
        "--people",
        metavar="LIST",
        help="with --from: the stations that bots do not play, such as blue-captain,yellow or none "
        "(default: blue)",
    )
    parser.add_argument(
        "--reload", action="store_true", help="restart the boards when a firmware file is saved"
    )
    user_data.add_arguments(parser)


def run_command(arguments: argparse.Namespace) -> int:
    if not 0 < arguments.away_after <= _MAX_AWAY_AFTER_S:
        expected = f"a number of seconds above 0 and at most {_MAX_AWAY_AFTER_S:,}"
        raise CommandError(f"sonardeck sim: --away-after is {expected}")
    addresses = get_lan_addresses(arguments.lan, arguments.address)
    public_url = None if arguments.public_url is None else parse_public_url(arguments.public_url)
    if public_url:  # The links use it, so no other address is worth suggesting.
        addresses = addresses[:1] or [LOOPBACK]
    data, position = user_data.load_from_arguments(arguments), _read_position(arguments)
    if position:
        data = merge_user_data(data, position.setup)
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(DirectoryLock(arguments.records))
            listeners = [
                stack.enter_context(open_listener(arguments.port, preferred=lock.last_port))
            ]
            port = listeners[0].getsockname()[1]
            if addresses and addresses[0] != LOOPBACK:
                listeners.append(stack.enter_context(open_listener(port, addresses[0])))
            lock.record_address(f"http://{LOOPBACK}:{port}/")
        except DirectoryInUseError as owner_url:
            reason = f"{arguments.records} is in use by the table at {owner_url}"
            advice = "play there, stop that table, or give this one another --records DIR"
            raise CommandError(f"sonardeck sim: {reason}; {advice}") from None
        except OSError as error:
            raise server.create_directory_error(arguments, error) from error
        if not arguments.reload:
            server.serve_table(arguments, listeners, addresses, public_url, data, position, None)
            return DONE
        reloader = Reloader(server.__name__)
        stack.enter_context(reloader.watch_files())
        while True:
            serve_table = import_module(server.__name__).serve_table
            try:
                if not serve_table(
                    arguments, listeners, addresses, public_url, data, position, reloader
                ):
                    return DONE
                reloader.switch_modules()
            except Exception as error:
                if not reloader.restore_modules(error):
                    raise


def _read_position(arguments: argparse.Namespace) -> Position | None:
    if not arguments.record:
        if arguments.at is not None or arguments.people:
            raise CommandError("sonardeck sim: --at and --people need --from FILE")
        return None
    try:
        parse_people(arguments.people or "blue")
    except ValueError as error:
        raise CommandError(f"sonardeck sim: --people: {error}") from None
    return read_position(arguments.record, arguments.at)
