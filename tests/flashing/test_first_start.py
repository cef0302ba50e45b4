"""The real firmware and loader on a fake board: what is flashed, and whether it starts."""

import os
import pty
import shlex
import shutil
import subprocess
import sys
import threading
from functools import cache
from itertools import batched
from pathlib import Path
from zlib import crc32

import pytest

from sonardeck.board import pins
from sonardeck.board.archive import MOUNT_POINT
from sonardeck.board.startup import IMAGE, LOADER_PASSED
from sonardeck_sim.fit import unix_port
from sonardeck_sim.flashing import bundle, image, pico
from sonardeck_sim.flashing.install import LINKED_PATH, LOADER_OUTPUT_PATHS
from sonardeck_sim.flashing.storage_space import count_blocks
from tools.emulator.oled import OledController

HUB = [pins.STRAP]
# With these, the firmware is a few small files that start as the real one does.
SMALL = {
    "sonardeck/hub/__init__.py": "",
    "sonardeck/main.py": "start = lambda: print('Sonardeck: started')\n",
}


@cache
def load_small_sources():
    prefixes = ("sonardeck/__init__.py", "sonardeck/keys.py", "sonardeck/board/")
    return {name: text for name, text in bundle.load_sources().items() if name.startswith(prefixes)}


@pytest.fixture
def use_sources(monkeypatch):
    def use_sources(sources):
        def build(plain=False, language="en"):
            return {bundle.MAIN_PATH: bundle.MAIN_SOURCE} | unix_port.build_bundle(sources, plain)

        monkeypatch.setattr(bundle, "build_bundle", cache(build))

    return use_sources


def test_the_whole_firmware_is_flashed_with_its_loader_and_seen_to_start(
    use_sources, plug_in, sonardeck
):
    use_sources(bundle.load_sources())
    board = plug_in(runs_main=True, grounded=HUB)
    status, out, err = sonardeck("flash")
    assert (status, err) == (0, f"{board.port}: copying\n")
    assert "the firmware starts, through the loader, which has passed its test" in out
    assert board.read_files().keys() == bundle.build_bundle().keys() | LOADER_OUTPUT_PATHS | {
        "/data/boots"
    }
    assert "starts       yes, through the loader" in sonardeck("doctor")[1]


def test_a_plain_output_directory_starts_and_its_archive_serves_every_module(
    use_sources, plug_in, sonardeck, tmp_path
):
    use_sources(bundle.load_sources())
    output_directory = tmp_path / "out"
    assert sonardeck("flash", "--out", output_directory, "--plain")[0] == 0
    paths = filter(Path.is_file, output_directory.rglob("*"))
    files = {f"/{path.relative_to(output_directory)}": path.read_bytes() for path in paths}
    board = plug_in(files, runs_main=True, grounded=HUB)
    status, out, _ = sonardeck("doctor")
    assert (status, "starts       yes, from ordinary .mpy files" in out) == (0, True)

    modules = {
        path: data
        for path, data in bundle.build_bundle(plain=True).items()
        if path != bundle.MAIN_PATH
    }
    with pico.connect(board.port) as connected:
        connected.soft_reset()
        connected.execute_statement(
            bundle.INSTALL.decode() * 2 + "import sonardeck.scenarios.ice.rules"
        )
        for batch in batched(modules, 40, strict=False):
            sizes = [(MOUNT_POINT + path, len(modules[path])) for path in batch]
            checksums = f"[binascii.crc32(open(path, 'rb').read(size)) for path, size in {sizes}]"
            assert connected.evaluate_expression(checksums) == [
                crc32(modules[path]) for path in batch
            ]
        assert set(connected.list_files("")) == files.keys() | {"/data/boots"}
        with pytest.raises(pico.BoardError, match=r"no module named 'sonardeck\.missing'"):
            connected.execute_statement("import sonardeck.missing")


def test_a_pico_2_gets_the_loader_too(use_sources, plug_in, sonardeck):
    """With ordinary files, a lone one may run out of heap in the largest missions."""
    use_sources(load_small_sources() | SMALL)
    plug_in(runs_main=True, board="Raspberry Pi Pico2 with RP2350")
    status, out, _ = sonardeck("flash")
    assert (status, "starts, through the loader" in out) == (0, True)


@pytest.mark.parametrize(
    "board", ["Raspberry Pi Pico2 with RP2350", "Raspberry Pi Pico with RP2040"]
)
def test_plain_gives_ordinary_files(use_sources, plug_in, sonardeck, board):
    is_pico = "RP2040" in board
    use_sources(load_small_sources() | SMALL)
    board = plug_in(
        bundle.build_bundle() | {LOADER_PASSED: b"earlier"}, runs_main=True, board=board
    )
    status, out, _ = sonardeck("flash", "--plain")
    assert (status, "ordinary .mpy files" in out, "too little memory" in out) == (0, True, is_pico)
    plain = bundle.build_bundle(plain=True)
    assert board.read_files() == (bundle.filter_for_pico(plain) if is_pico else plain)


@pytest.mark.parametrize("fault", ["another layout", "a crash"])
def test_a_loader_that_fails_its_test_leaves_the_working_firmware(
    use_sources, plug_in, sonardeck, monkeypatch, fault
):
    sources = load_small_sources() | SMALL
    if fault == "another layout":
        monkeypatch.setattr(unix_port, "TARGET", image.Target(word_bytes=8, hash_bytes=1))
    else:
        sources["sonardeck/board/loader/pages.py"] = "import machine; machine.reset()"
        monkeypatch.setattr(pico, "TIMEOUT_S", 0.5)
        monkeypatch.setattr(pico, "EXCHANGE_TIMEOUT_S", 1.5)
    use_sources(sources)
    board = plug_in(bundle.build_bundle(plain=True), runs_main=True, version="1.31.0")
    status, out, err = sonardeck("flash")
    assert (status, out) == (1, "")
    assert "the loader failed its test on MicroPython 1.31.0" in err
    assert ("not laid out as expected" if fault == "another layout" else "stopped the board") in err
    assert "get MicroPython 1.30.0 from" in err
    assert "the board keeps the firmware that it had" in err
    assert board.read_files() == bundle.build_bundle(plain=True)


def test_the_loaders_test_is_retried_once(use_sources, plug_in, sonardeck):
    name = "sonardeck/board/loader/pages.py"
    fail_once = "import os\nif 'tried' not in os.listdir('/'):\n os.mkdir('/tried'); 1 // 0\n"
    use_sources(load_small_sources() | SMALL | {name: fail_once + load_small_sources()[name]})
    plug_in(runs_main=True)
    status, out, _ = sonardeck("flash")
    assert (status, "through the loader" in out) == (0, True)


@pytest.mark.parametrize("spare_blocks", [200, 4], ids=["backup on board", "backup on host"])
def test_an_update_that_does_not_start_is_rolled_back_to_an_image_that_does(
    use_sources, plug_in, sonardeck, spare_blocks
):
    use_sources(load_small_sources() | SMALL)
    previous = bundle.build_bundle() | {LOADER_PASSED: b"MicroPython v1.30.0 on a stand-in"}
    linked_blocks = image.count_linked_blocks(previous[IMAGE])
    blocks = count_blocks({path: len(data) for path, data in previous.items()}) + linked_blocks
    board = plug_in(previous, runs_main=True, blocks=blocks + 8 + spare_blocks)
    assert sonardeck("doctor")[0] == 0
    assert -(-len(board.read_files()[LINKED_PATH]) // 4096) == linked_blocks

    use_sources(load_small_sources() | SMALL | {"sonardeck/main.py": "1 // 0"})
    status, _, err = sonardeck("flash")
    assert (status, "does not start: ZeroDivisionError" in err) == (1, True)
    assert previous.items() <= board.read_files().items()
    assert board.read_files().keys() <= previous.keys() | LOADER_OUTPUT_PATHS | {"/data/crash"}
    use_sources(load_small_sources() | SMALL)
    assert "starts       yes, through the loader" in sonardeck("doctor")[1]


def test_leftover_modules_do_not_shadow_built_in_ones(use_sources, plug_in, sonardeck):
    paths = ("/hashlib.py", "/binascii.py", "/lib/struct.py", "/os.py", "/lib/array.py")
    leftovers = dict.fromkeys(paths, b"raise ImportError('leftover')")
    use_sources(load_small_sources() | SMALL)
    board = plug_in(leftovers, runs_main=True)
    status, out, err = sonardeck("flash")
    assert (status, "the firmware starts, through the loader" in out) == (0, True), err
    assert leftovers.items() <= board.read_files().items()


def test_an_untested_loader_is_not_run_and_the_oled_and_doctor_say_so(
    use_sources, plug_in, sonardeck
):
    use_sources(load_small_sources() | SMALL)
    board = plug_in(bundle.build_bundle() | {LOADER_PASSED: b"MicroPython v1.26.0"}, runs_main=True)
    status, out, _ = sonardeck("doctor")
    assert status == 1
    assert "starts       no: RuntimeError: the loader is untried on this MicroPython" in out
    assert "the loader is untried" in out.partition("last crash")[2]
    status, _, err = sonardeck("flash")
    assert status == 0, err
    assert board.read_files()[LOADER_PASSED] == b"MicroPython v1.30.0 on a stand-in"

    oled = OledController()
    for transfer in board.i2c_transfers:
        oled.receive(transfer)
    title, *_, advice = oled.get_visible_pages()
    assert [any(title[offset : offset + 8]) for offset in range(0, 128, 8)] == [
        letter != " " for letter in "CANNOT START    "
    ]
    assert any(advice)


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_firmware_that_does_not_start_fails_the_flash(use_sources, plug_in, sonardeck, flags):
    use_sources(load_small_sources() | SMALL | {"sonardeck/main.py": "bytes(1 << 29)"})
    plug_in(runs_main=True, grounded=HUB)
    status, out, err = sonardeck("flash", *flags)
    assert (status, out) == (1, "")
    assert "the new firmware does not start: MemoryError: memory allocation failed" in err


def test_a_stuck_key_fails_the_flash(use_sources, plug_in, sonardeck):
    use_sources(load_small_sources() | SMALL)
    plug_in(bundle.build_bundle(), runs_main=True, grounded=[pins.KEYS[3]])
    status, _, err = sonardeck("flash")
    assert (status, "does not start: a key is held down or stuck" in err) == (1, True)


@pytest.mark.parametrize("command", ["flash", "doctor"])
def test_the_pico_ws_image_is_warned_of(firmware, plug_in, sonardeck, command):
    plug_in(firmware, board="Raspberry Pi Pico W with RP2040")
    status, out, _ = sonardeck(command)
    assert (status, "Pico W's MicroPython, which has less memory" in out) == (0, True)


@pytest.mark.parametrize("command", ["flash", "doctor", "pull"])
def test_a_board_that_never_stops_printing_times_out(firmware, sonardeck, monkeypatch, command):
    monkeypatch.setattr(pico, "EXCHANGE_TIMEOUT_S", 0.2)
    monkeypatch.setattr(pico, "TIMEOUT_S", 600)
    master, slave = pty.openpty()
    done = threading.Event()

    def print_forever():
        while not done.wait(0.002):
            os.write(master, b"21.5 C\r\n")

    printer = threading.Thread(target=print_forever, daemon=True)
    printer.start()
    status, _, err = sonardeck(command, os.ttyname(slave))
    done.set()
    printer.join()
    os.close(master)
    os.close(slave)
    assert (status, "no answer from MicroPython" in err) == (1, True)


def test_out_writes_the_firmware_and_own_data_with_no_board(firmware, sonardeck, tmp_path):
    (tmp_path / "box.txt").write_text("card bypass: mate\n")
    output_directory = tmp_path / "for the board"
    for _ in range(2):
        status, out, _ = sonardeck(
            "flash", "--out", output_directory, "--box", tmp_path / "box.txt"
        )
        assert (status, "mpremote cp -r sonardeck own main.py : + reset" in out) == (0, True)
    paths = [path for path in output_directory.rglob("*") if path.is_file()]
    written = {f"/{path.relative_to(output_directory)}": path.read_bytes() for path in paths}
    assert written.pop("/own/box.txt").endswith(b"card bypass: mate\n")
    assert written == firmware | {LOADER_PASSED: b"MicroPython v1.29.0 \nMicroPython v1.30.0 "}


def test_a_second_out_keeps_earlier_charts_and_drops_obsolete_modules(
    firmware, sonardeck, tmp_path
):
    output_directory = tmp_path / "out"
    for name in ("reef", "shoal"):
        (tmp_path / f"{name}.txt").write_text("..........\n" * 9 + "....#.....\n")
    assert sonardeck("flash", "--out", output_directory, "--chart", tmp_path / "reef.txt")[0] == 0
    (output_directory / "sonardeck/obsolete.mpy").write_bytes(b"M")
    assert sonardeck("flash", "--out", output_directory, "--chart", tmp_path / "shoal.txt")[0] == 0
    assert "own data: charts reef, shoal" in sonardeck("flash", "--out", output_directory)[1]
    charts = (output_directory / "own/charts.txt").read_text()
    assert ("chart reef: " in charts, "chart shoal: " in charts) == (True, True)
    assert not (output_directory / "sonardeck/obsolete.mpy").exists()
    assert sonardeck("flash", "--out", output_directory, "--forget", "charts")[0] == 0
    assert not (output_directory / "own").exists()


def test_out_refuses_its_own_directory_once_another_file_is_in_it(firmware, sonardeck, tmp_path):
    assert sonardeck("flash", "--out", tmp_path / "out")[0] == 0
    (tmp_path / "out/sonardeck/notes.txt").write_text("notes")
    status, _, err = sonardeck("flash", "--out", tmp_path / "out")
    assert (status, "notes.txt" in err) == (2, True)
    assert (tmp_path / "out/sonardeck/notes.txt").read_text() == "notes"


def test_out_does_not_overwrite_other_files(firmware, sonardeck, tmp_path):
    (tmp_path / "main.py").write_text("blink()")
    status, _, err = sonardeck("flash", "--out", tmp_path)
    assert (status, "it holds other files" in err) == (2, True)
    assert (tmp_path / "main.py").read_text() == "blink()"


@pytest.mark.parametrize(
    ("version", "startup"),
    [("1.30.0", "yes, through the loader"), ("1.31.0", "no: RuntimeError: the loader is untried")],
)
def test_the_command_that_out_prints_starts_the_loader_on_a_verified_release_only(
    use_sources, plug_in, sonardeck, tmp_path, version, startup
):
    use_sources(load_small_sources() | SMALL)
    output_directory = tmp_path / "out"
    for flags in (["--plain"], [], []):
        status, out, _ = sonardeck("flash", "--out", output_directory, *flags)
        assert (status, "for a Pico 2" in out) == (0, bool(flags))
    board = plug_in(runs_main=True, version=version)
    arguments = shlex.split(out.rpartition("run: mpremote")[2])
    command = [sys.executable, "-m", "mpremote", "connect", board.port, *arguments]
    subprocess.run(command, cwd=output_directory, check=True, timeout=60, capture_output=True)
    board.restarted.wait(10)
    assert f"starts       {startup}" in sonardeck("doctor")[1]


def test_a_checkout_with_windows_line_ends_gives_the_same_bytes(tmp_path):
    copy = shutil.copytree(bundle.PACKAGE_DIRECTORY.parent, tmp_path / "firmware")
    for path in copy.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert bundle.compile_image(bundle.load_sources(copy / "sonardeck")) == bundle.compile_image(
        bundle.load_sources()
    )
