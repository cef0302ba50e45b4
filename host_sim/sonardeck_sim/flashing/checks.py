"""Tests, on the board itself, whether the loader works and whether the firmware starts."""

from sonardeck.board import startup
from sonardeck_sim.flashing.bootsel import PICO
from sonardeck_sim.flashing.pico import (
    BoardError,
    FlashFullError,
    Interpreter,
    Pico,
    advise_install,
    is_flash_full,
)
from sonardeck_sim.flashing.releases import RECOMMENDED_RELEASE, VERIFIED_RELEASES, format_release

KEY_HELD_FAILURE = "a key is held down or stuck"
_LOADER_TEST = "from sonardeck.board import startup; startup.try_loader(watchdog.feed)"


def verify_loader(pico: Pico) -> None:
    """Run the loader's test, twice if need be. A board on which it passes may use the loader."""
    failure = pico.try_execute(_LOADER_TEST) and pico.try_execute(_LOADER_TEST)
    if failure and is_flash_full(failure):
        raise FlashFullError
    if failure:
        interpreter = pico.interpreter
        raise BoardError(
            f"the loader failed its test on {interpreter} ({failure}): "
            + advise_install(interpreter.model, interpreter.version)
        )


def list_verified_versions() -> bytes:
    """Return the content of LOADER_PASSED for a board that `verify_loader` cannot test."""
    # The trailing space excludes a preview, such as v1.30.0-preview.
    lines = (f"MicroPython v{format_release(release)} " for release in VERIFIED_RELEASES)
    return "\n".join(lines).encode()


def find_start_failure(pico: Pico) -> str | None:
    """Start the firmware as at power on. Return the reason if it does not start."""
    final_prefixes = (startup.STARTED, startup.KEY_HELD, startup.FAILED)
    # A first start may link the image too, and on a slow flash chip the watchdog may interrupt it.
    line = pico.run_main(final_prefixes) or pico.run_main(final_prefixes)
    if line == startup.STARTED:
        return None
    if line == startup.KEY_HELD:
        return KEY_HELD_FAILURE
    return line.removeprefix(startup.FAILED) or "it printed nothing"


def list_warnings(interpreter: Interpreter) -> list[str]:
    warnings = []
    if interpreter.version not in VERIFIED_RELEASES:
        warnings.append(
            f"MicroPython {format_release(interpreter.version)} is not a verified release: "
            f"{format_release(RECOMMENDED_RELEASE)} is, and is at {interpreter.model.download}"
        )
    if interpreter.is_for_pico_w:
        warnings.append(
            "this is the Pico W's MicroPython, which has less memory, so the larger games may "
            f"not fit: the plain Pico's runs on a Pico W too, and is at {PICO.download}"
        )
    return warnings
