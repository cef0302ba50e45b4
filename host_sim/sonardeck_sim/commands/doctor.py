"""`sonardeck doctor`: report each board's state."""

import argparse
import sys
from pathlib import Path
lazy from textwrap import indent

from sonardeck import __version__
from sonardeck.board.startup import ARCHIVE, IMAGE
from sonardeck.board.store import DATA_DIRECTORY
from sonardeck_sim.crashes.from_boards import CrashCollector
from sonardeck_sim.errors import DONE, FAILED
from sonardeck_sim.flashing import boards
from sonardeck_sim.flashing.pico import BoardError, BootScriptError, Pico, connect
lazy from sonardeck_sim.flashing import board_build, board_language, board_settings, bundle, checks
lazy from sonardeck_sim.flashing.image import BLOCK_BYTES
lazy from sonardeck_sim.flashing.install import FIRMWARE_DIRECTORY, find_changed_files
lazy from sonardeck_sim.hardware_test.bench import Bench
lazy from sonardeck_sim.hardware_test.keys import list_held_keys
lazy from sonardeck_sim.hardware_test.run import run_hardware_tests
lazy from sonardeck_sim.owner_data import board_storage
lazy from sonardeck_sim.owner_data.user_data import UserData

READ_VERSION = """
try:
    from sonardeck import __version__ as version
except Exception:
    version = None
"""


def configure_parser(parser: argparse.ArgumentParser) -> None:
    boards.add_ports_argument(parser)
    parser.add_argument(
        "--records",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="where a crash's record and key script are written (default: here)",
    )
    parser.add_argument(
        "--test",
        action="store_true",
        help="test each board's supply, OLED, panel, buzzer and keys, or a hub's sockets",
    )


def run_command(arguments: argparse.Namespace) -> int:
    if arguments.test:
        return _test_boards(arguments.ports or boards.list_attached_ports())
    faulty_ports = []
    crashes = CrashCollector()
    user_data_by_port: dict[str, UserData] = {}

    def examine_board(port: str, pico: Pico) -> str:
        # The interrupted game's objects are still allocated, so this is its free heap in play.
        free_bytes = pico.evaluate_expression("(gc.collect(), gc.mem_free())[1]")
        boot_failure = _find_boot_failure(pico)
        bench = Bench(pico)
        is_hub = bench.is_hub()
        held_keys = list_held_keys(bench, is_hub)
        settings = board_settings.read_hardware_settings(pico)
        incompatibility = pico.interpreter.get_incompatibility()
        pico.execute_statement(READ_VERSION)
        version = pico.evaluate_expression("version")
        firmware_paths = pico.list_files(FIRMWARE_DIRECTORY)
        has_image = IMAGE in firmware_paths
        files = board_build.build_bundle(pico, not has_image, board_language.read_language(pico))
        if ARCHIVE in firmware_paths and not has_image:
            files = bundle.filter_for_pico(files)
        stale_count = len(find_changed_files(pico, files))
        failure = boot_failure or (
            checks.find_start_failure(pico) if version else "there is no firmware"
        )
        if incompatibility or stale_count or failure:
            faulty_ports.append(port)
        # After the start, which may have left a crash report.
        stored_paths = pico.list_files(DATA_DIRECTORY)
        user_data = user_data_by_port[port] = board_storage.read_user_data(pico)
        traceback = crashes.read_board(port, pico, stored_paths, is_hub, user_data)
        findings = {
            "interpreter": incompatibility or pico.interpreter,
            "firmware": _describe_firmware(version, stale_count),
            "starts": _describe_startup(failure, has_image),
            "language": board_language.read_language(pico),
            "settings": board_settings.format_assignments(settings),
            "own data": f"{user_data}, edition {user_data.edition}"
            if user_data.to_files()
            else user_data,
            "free memory": f"{free_bytes // 1024} KB",
            "free flash": f"{pico.count_free_blocks() * BLOCK_BYTES // 1024} KB",
            "records": sum(path.endswith(".game") for path in stored_paths),
            "keys held": ", ".join(held_keys) or "none",
            "last crash": indent(traceback, " " * 15).strip() or "none",
        }
        warnings = [("warning", warning) for warning in checks.list_warnings(pico.interpreter)]
        lines = [f"  {name:<12} {finding}" for name, finding in [*findings.items(), *warnings]]
        return "\n".join(["hub" if is_hub else "console", *lines])

    status = boards.run_on_boards(arguments.ports, examine_board)
    for line in crashes.write_reproductions(arguments.records):
        print(line)
    board_storage.warn_if_editions_differ(user_data_by_port)
    return FAILED if faulty_ports else status


def _test_boards(ports: list[str]) -> int:
    """One at a time, since each test needs a person, and a hub's needs its consoles running."""
    if not ports:
        raise boards.build_no_board_error()
    status = DONE
    for port in dict.fromkeys(ports):
        try:
            with connect(port) as pico:
                if run_hardware_tests(port, pico):
                    status = FAILED
        except BoardError as error:
            print(f"{port}: {error}", file=sys.stderr)
            status = FAILED
    return status


def _find_boot_failure(pico: Pico) -> str | None:
    try:
        pico.soft_reset()
    except BootScriptError as error:
        return str(error)
    return None


def _describe_firmware(version: str | None, stale_count: int) -> str:
    if version is None:
        return "none: run `sonardeck flash`"
    if stale_count:
        files = "1 file differs" if stale_count == 1 else f"{stale_count} files differ"
        return f"{version}; {files} from this computer's {__version__}: run `sonardeck flash`"
    return f"{version}, build {bundle.compute_build_hash()}, the same as on this computer"


def _describe_startup(failure: str | None, has_image: bool) -> str:
    if failure:
        advice = "; `sonardeck flash` tests the loader again" if "loader" in failure else ""
        return f"no: {failure}{advice}"
    return "yes, through the loader" if has_image else "yes, from ordinary .mpy files"
