"""The cases for the commands, each from a cold start."""

import shutil
from collections.abc import Callable
from functools import partial
from itertools import count

from sonardeck.board import pins
from sonardeck_sim.flashing import bundle
from tools.benchmarks.timing.inputs import ORDER_COUNT, RECORD_COUNT, Inputs
from tools.benchmarks.timing.processes import COUNT_WORKERS, Case, Timing, time_command
from tools.stand_in.fake_pico import MICROPYTHON, FakePico

_ORDERS, _RECORDS = f"{ORDER_COUNT} orders", f"{RECORD_COUNT} records"
_EDITED_MODULE = "sonardeck/rules/game.py"
_RESTART_TIMEOUT_S = 10
# The stand-in runs on the unix port, which has other words than a Pico and cannot run Arm code.
_BUILD_FOR_STAND_IN = """
from sonardeck_sim.fit import unix_port
from sonardeck_sim.flashing import bundle
load_sources, compile_image = bundle.load_sources, bundle.compile_image
bundle.load_sources = lambda: unix_port.remove_viper(load_sources())
bundle.compile_image = lambda texts: compile_image(texts, unix_port.TARGET)
"""
_serial_numbers = count()


def _create_case(
    name: str,
    usual_input: str,
    format_arguments: Callable[[Inputs], str],
    prelude: str = "",
) -> Case:
    def measure(inputs: Inputs) -> Timing:
        return time_command(inputs, format_arguments(inputs).split(), prelude)

    return Case(name, usual_input, measure)


def _create_output_name() -> str:
    return f"output-{next(_serial_numbers)}"


def _time_panel(inputs: Inputs) -> Timing:
    """The frames are drawn before the panel is opened. Empty modules stand in for its drivers."""
    for name in ("board.py", "neopixel.py"):
        inputs.write_file(name, "")
    return time_command(inputs, ["panel", inputs.record], expected_error="needs a Raspberry Pi")


def _time_missing_port(command: str, inputs: Inputs) -> Timing:
    return time_command(inputs, [command, "missing-port"], expected_error="no such port")


def _time_fit(inputs: Inputs) -> Timing:
    return time_command(inputs, ["fit", inputs.script, "--micropython", str(MICROPYTHON)])


def _time_on_stand_in(
    inputs: Inputs,
    command: str,
    is_edited: bool = False,
    is_cold: bool = False,
) -> Timing:
    """Time `command` on a board with 10 records, which has been flashed unless `is_cold`."""
    firmware_directory = inputs.directory / "sonardeck"  # a copy, which shadows the installed one
    shutil.copytree(bundle.PACKAGE_DIRECTORY, firmware_directory, dirs_exist_ok=True)
    shutil.copy(bundle.PACKAGE_DIRECTORY.with_name("main.py"), firmware_directory)
    record = (inputs.directory / inputs.base_game).read_bytes()
    records = {f"/data/game-{number + 1:04}.game": record for number in range(10)}
    board = FakePico(
        inputs.directory / "flash",
        records,
        blocks=352,
        grounded=[pins.STRAP],
        runs_main=True,
    ).plug_in()
    try:
        if is_cold:
            shutil.rmtree(inputs.cache_directory, ignore_errors=True)
        else:
            time_command(inputs, ["flash", board.port], _BUILD_FOR_STAND_IN)
            board.restarted.wait(_RESTART_TIMEOUT_S)
        if is_edited:
            with (inputs.directory / _EDITED_MODULE).open("a") as file:
                file.write(f"\n\ndef added_{next(_serial_numbers)}():\n    return 'a change'\n")
        options = ["--records", _create_output_name()] if command == "pull" else []
        prelude = "" if command == "pull" else _BUILD_FOR_STAND_IN
        return time_command(inputs, [command, board.port, *options], prelude)
    finally:
        board.unplug()
        shutil.rmtree(firmware_directory)


CASES = [
    _create_case("--version", "", lambda _: "--version"),
    _create_case("replay, one base game", "", lambda inputs: f"replay {inputs.base_game}"),
    _create_case("replay", _ORDERS, lambda inputs: f"replay {inputs.record}"),
    _create_case("track", _ORDERS, lambda inputs: f"track {inputs.record} --target blue"),
    _create_case(
        "debrief", _ORDERS, lambda inputs: f"debrief {inputs.record} --out {_create_output_name()}"
    ),
    _create_case("players", _ORDERS, lambda inputs: f"players {inputs.record}"),
    Case("panel, until the first frame", _ORDERS, _time_panel),
    _create_case("script", "100 keys", lambda inputs: f"script {inputs.script}"),
    Case("fit", "100 keys", _time_fit),
    _create_case("standings", _RECORDS, lambda inputs: f"standings {inputs.club}", COUNT_WORKERS),
    _create_case(
        "standings, with no result notes",
        _RECORDS,
        lambda inputs: f"standings {inputs.club_without_notes}",
        COUNT_WORKERS,
    ),
    _create_case(
        "match",
        "10 games",
        lambda inputs: f"match --seed 1 --games {10 * inputs.scale}",
        COUNT_WORKERS,
    ),
    _create_case(
        "tournament",
        "3 bots, 4 games a pair",
        lambda inputs: f"tournament easy normal hard --seed 1 --games {4 * inputs.scale}",
        COUNT_WORKERS,
    ),
    _create_case(
        "soak", "1 game", lambda inputs: f"soak --seed 1 --games {inputs.scale}", COUNT_WORKERS
    ),
    _create_case("chart", "", lambda _: f"chart --seed 1 --out {_create_output_name()}"),
    _create_case("box", "", lambda _: f"box --out {_create_output_name()}"),
    _create_case("example", "", lambda _: f"example hunter --out {_create_output_name()}"),
    *(
        Case(f"{name}, missing port", "", partial(_time_missing_port, name))
        for name in ("flash", "doctor", "pull")
    ),
    Case(
        "flash, blank Pico and no cache",
        "",
        partial(_time_on_stand_in, command="flash", is_cold=True),
    ),
    Case(
        "flash, one changed file", "", partial(_time_on_stand_in, command="flash", is_edited=True)
    ),
    Case("flash, no change", "", partial(_time_on_stand_in, command="flash")),
    Case("doctor, Pico", "", partial(_time_on_stand_in, command="doctor")),
    Case("pull, 10 records", "", partial(_time_on_stand_in, command="pull")),
]
