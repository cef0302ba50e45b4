"""`sonardeck flash`: install MicroPython and the firmware on the attached boards."""

import argparse
import sys
import time
from functools import partial
from pathlib import Path

from sonardeck import __version__
from sonardeck.board import hardware
from sonardeck.user_data import DIRECTORY as USER_DIRECTORY
from sonardeck.user_data import FILES as OWN_FILES
from sonardeck_sim.errors import DONE, FAILED, CommandError
from sonardeck_sim.flashing import board_settings, boards, bootsel
from sonardeck_sim.flashing.pico import (
    BoardError,
    FlashFullError,
    Pico,
    advise_install,
    is_flash_full,
)
from sonardeck_sim.flashing.progress import Progress
from sonardeck_sim.flashing.releases import RECOMMENDED_RELEASE, VERIFIED_RELEASES, format_release
from sonardeck_sim.locales import ENGLISH, add_language_argument
from sonardeck_sim.owner_data import board_storage, user_data
lazy from sonardeck.board.startup import ARCHIVE, IMAGE, LOADER_PASSED
lazy from sonardeck_sim.flashing import board_build, board_language, bundle, checks
lazy from sonardeck_sim.flashing.install import FIRMWARE_DIRECTORY, install_firmware
lazy from sonardeck_sim.output import write_output

FIRST_BOOT_TIMEOUT_S = 30
UDEV_DELAY_S = 1  # a new port belongs to root for a moment


def configure_parser(parser: argparse.ArgumentParser) -> None:
    boards.add_ports_argument(parser)
    parser.add_argument(
        "--uf2",
        type=Path,
        metavar="FILE",
        help=f"MicroPython {format_release(RECOMMENDED_RELEASE)}, for any Pico in BOOTSEL mode",
    )
    parser.add_argument(
        "--plain", action="store_true", help="ordinary .mpy files, even where the loader would work"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write the firmware there, and use no board"
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="store a setting on the boards, and may be repeated. "
        + "; ".join(
            f"{name}: {setting.describe_choices()}"
            for name, setting in board_settings.SETTINGS.items()
        ),
    )
    add_language_argument(parser, "the consoles' language. A board keeps its last one", None)
    user_data.add_arguments(parser)
    parser.add_argument(
        "--forget",
        choices=board_storage.PARTS,
        help="first remove this own data from the boards or from DIR",
    )


def run_command(arguments: argparse.Namespace) -> int:
    assignments = board_settings.parse_assignments(arguments.set)
    new_data = user_data.load_from_arguments(arguments)
    parts_to_remove = {arguments.forget, "box"} if arguments.box else {arguments.forget}
    if arguments.out:
        if arguments.ports or arguments.uf2:
            raise CommandError("--out uses no board, so it takes no PORT or --uf2")
        return _write_output_directory(
            arguments.out,
            new_data,
            parts_to_remove,
            assignments,
            arguments.plain,
            arguments.language,
        )
    image = bootsel.Image.load(arguments.uf2) if arguments.uf2 else None
    ports = arguments.ports
    if image or not ports:
        new_ports = _install_micropython(image)
        ports = [*ports, *new_ports] if ports else []
    progress = Progress()
    user_data_by_port: dict[str, user_data.UserData] = {}

    def flash_board(port: str, pico: Pico) -> str:
        interpreter = pico.interpreter
        if incompatibility := interpreter.get_incompatibility():
            raise BoardError(f"{incompatibility}; {advise_install(interpreter.model)}")
        uses_loader = not arguments.plain
        language = arguments.language or board_language.read_language(pico)
        files = board_build.build_bundle(pico, not uses_loader, language)
        form = "from ordinary .mpy files, as --plain asks"
        if uses_loader:
            form = "through the loader, which has passed its test on this board"
        elif interpreter.is_rp2040:
            files = bundle.filter_for_pico(files)
            form += ". They leave a Pico too little memory for a game"
        # Before the firmware, since a board that is unstable at 200 MHz must start at 125.
        board_settings.write_assignments(pico, assignments)
        with install_firmware(pico, files, partial(progress.update, port)) as summary:
            if uses_loader:
                checks.verify_loader(pico)
            user_data = user_data_by_port[port] = board_storage.update_user_data(
                pico, new_data, parts_to_remove
            )
            failure = checks.find_start_failure(pico)
            if failure and is_flash_full(failure):
                raise FlashFullError
            if failure and failure != checks.KEY_HELD_FAILURE:
                raise BoardError(f"the new firmware does not start: {failure}")
        if failure:  # a held key is no fault of the firmware, so that is not rolled back
            raise BoardError(f"{summary}, but the firmware does not start: {failure}")
        lines = [f"Sonardeck {__version__}, {summary}; restarted", f"  the firmware starts, {form}"]
        if arguments.language or language != ENGLISH:
            lines.append(f"  language: {language}")
        if assignments:
            lines.append(f"  set: {board_settings.format_assignments(assignments)}")
        if user_data.to_files() or arguments.box or arguments.forget:
            lines.append(f"  own data: {user_data}")
        lines += [f"  warning: {warning}" for warning in checks.list_warnings(interpreter)]
        return "\n".join(lines)

    status = boards.run_on_boards(ports, flash_board, progress.clear)
    board_storage.warn_if_editions_differ(user_data_by_port)
    return status


def _read_earlier_output(directory: Path) -> tuple[user_data.UserData, bundle.Bundle]:
    """Return the user data and the settings files in an earlier `--out` directory.

    Raise CommandError if it has other files.
    """
    user_file_names = {f"{USER_DIRECTORY}/{name}": name for name in OWN_FILES}
    main_file = directory / bundle.MAIN_PATH.lstrip("/")
    user_files, settings_files = {}, {}
    try:
        is_earlier_output = main_file.is_file() and bundle.is_sonardeck_main(main_file.read_bytes())
        for file in filter(Path.is_file, directory.rglob("*")):
            path = f"/{file.relative_to(directory).as_posix()}"
            is_module = path.startswith(f"{FIRMWARE_DIRECTORY}/") and file.suffix == ".mpy"
            if not is_earlier_output or not (
                is_module
                or path
                in (
                    bundle.MAIN_PATH,
                    ARCHIVE,
                    IMAGE,
                    LOADER_PASSED,
                    hardware.PATH,
                    *user_file_names,
                )
                or path in board_language.PATHS
            ):
                raise CommandError(
                    f"{directory}: it holds other files, such as {file}: use a new one"
                )
            if path in user_file_names:
                user_files[user_file_names[path]] = file.read_bytes()
            elif path == hardware.PATH:
                settings_files[path] = file.read_bytes()
    except OSError as error:
        raise CommandError(f"{directory}: cannot read: {error.strerror}") from None
    return user_data.UserData.from_files(user_files), settings_files


def _write_output_directory(
    output_directory: Path,
    new_data: user_data.UserData,
    parts_to_remove: set[str],
    assignments: board_settings.Assignments,
    plain: bool,
    language: str | None,
) -> int:
    if names := ", ".join(sorted(assignments.keys() - hardware.CHOICES.keys())):
        raise CommandError(
            f"--out cannot set {names}, as the copy would replace the console's other Settings: "
            "use Settings on the console, or --set without --out"
        )
    earlier_data, settings_files = _read_earlier_output(output_directory)
    try:
        user_data = board_storage.merge_user_data(earlier_data, new_data, parts_to_remove)
        settings_files |= board_settings.merge_assignments(settings_files, assignments)
    except BoardError as error:
        raise CommandError(f"{output_directory}: {error}") from None
    language = language or board_language.read_directory_language(output_directory)
    files = bundle.build_bundle(plain, language)
    approval = {LOADER_PASSED: checks.list_verified_versions()}
    files = (
        (bundle.filter_for_pico(files) if plain else files | approval)
        | settings_files
        | {f"{USER_DIRECTORY}/{name}": content for name, content in user_data.to_files().items()}
    )
    content = {path.lstrip("/"): data for path, data in files.items()}
    write_output(output_directory, content, can_replace=Path.is_dir)
    names = " ".join(sorted({path.split("/")[1] for path in files}, reverse=True))
    print(f"{output_directory}: Sonardeck {__version__}, {len(files)} files; own data: {user_data}")
    if plain:
        print("These are for a Pico 2. A Pico has too little memory for them: leave out --plain")
    else:
        releases = " or ".join(map(format_release, VERIFIED_RELEASES))
        print(f"The board needs MicroPython {releases}")
    print("If the board has an earlier Sonardeck, first run: mpremote rm -r :sonardeck")
    print(f"Then, in that directory, run: mpremote cp -r {names} : + reset")
    return DONE


def _install_micropython(image: bootsel.Image | None) -> list[str]:
    """Copy `image` to every Pico in BOOTSEL mode, and return their new serial ports."""
    drives = bootsel.find_drives()
    for drive, model in drives.items():
        if image is None or image.model != model:
            problem = (
                f"{image.path} is for a {image.model.name}" if image else "it needs MicroPython"
            )
            raise CommandError(
                f"{drive}: a {model.name} in BOOTSEL mode, and {problem}: get the .uf2 of "
                f"{format_release(RECOMMENDED_RELEASE)} from {model.download} and run "
                "`sonardeck flash --uf2 FILE`",
                FAILED,
            )
    if image is None or not drives:
        return []
    old_ports = set(boards.list_attached_ports())
    for drive in drives:
        print(f"{drive}: copying {image.path.name}", file=sys.stderr)
        image.copy_to(drive)
    deadline = time.monotonic() + FIRST_BOOT_TIMEOUT_S
    while len(new_ports := set(boards.list_attached_ports()) - old_ports) < len(drives):
        if time.monotonic() > deadline:
            raise CommandError(
                f"{image.path}: copied, but no Pico came back with MicroPython on it: "
                "check that this file is MicroPython, and plug the board in again",
                FAILED,
            )
        time.sleep(0.2)
    time.sleep(UDEV_DELAY_S)
    return sorted(new_ports)
