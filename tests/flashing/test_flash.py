import errno
import os
import pty
import struct
import threading
import time
from types import SimpleNamespace

import pytest
import serial

from sonardeck.board.crash import BUILD_PATH
from sonardeck.board.startup import ARCHIVE
from sonardeck_sim.commands import flash
from sonardeck_sim.flashing import boards, bootsel, bundle, checks, install, pico, releases
from tools.emulator import volume

GAME = "/sonardeck/rules/game.mpy"
SAVES = {"/data/settings": b"settings 1\n", "/data/game-0001.game": b"blue start C5\n"}


def build_older_firmware(firmware):
    return firmware | {GAME: b"last year's rules", "/sonardeck/rules/empty.mpy": b"not yet"}


def test_a_fresh_pico_gets_the_whole_firmware_compiled_and_restarts(plug_in, sonardeck):
    board = plug_in()
    status, out, err = sonardeck("flash", "--plain")
    files = board.read_files()
    assert (status, err) == (0, f"{board.port}: copying\n")
    assert f"{len(files)} of {len(files)} files copied and verified; restarted" in out
    assert files == bundle.filter_for_pico(bundle.build_bundle(plain=True))
    assert sorted(path for path in files if not path.endswith(".mpy")) == [
        "/main.py",
        ARCHIVE,
        BUILD_PATH,
    ]
    board.restarted.wait(10)
    assert (board.restarted.is_set(), board.watchdog_resets) == (True, 0)


def test_ordinary_files_leave_a_pico_room_for_own_data_and_ten_games():
    records = {f"/data/game-{number:04}.game": bytes(4000) for number in range(2, 12)}
    files = (
        bundle.filter_for_pico(bundle.build_bundle(plain=True))
        | SAVES
        | records
        | {"/own/box": bytes(900)}
    )
    assert volume.unpack(volume.pack(files)) == files


def test_a_playing_board_gets_only_what_changed_and_keeps_its_saves(firmware, plug_in, sonardeck):
    board = plug_in(
        build_older_firmware(firmware) | SAVES | {"/sonardeck/rules/game.py": b"# shadows the .mpy"}
    )
    status, out, _ = sonardeck("flash", board.port)
    assert status == 0
    assert "2 of 4 files copied and verified, 1 removed" in out
    assert board.read_files() == firmware | SAVES
    assert board.received_bytes > 8000  # longer than any watchdog waits
    assert board.watchdog_resets == 0


def test_a_board_that_is_up_to_date_is_not_written_to(firmware, plug_in, sonardeck):
    board = plug_in(firmware)
    before = board.image.read_bytes()
    assert "already up to date" in sonardeck("flash")[1]
    assert board.image.read_bytes() == before


def test_an_obsolete_firmware_directory_is_removed(firmware, plug_in, sonardeck):
    board = plug_in(
        firmware | {"/sonardeck/rules/game/old.mpy": b"its directory would hide game.mpy"}
    )
    assert sonardeck("flash")[0] == 0
    with pico.connect(board.plug_in().port) as connected:
        assert connected.evaluate_expression("os.listdir('/sonardeck/rules')") == [
            "empty.mpy",
            "game.mpy",
        ]


def test_someone_elses_main_is_kept(firmware, plug_in, sonardeck):
    board = plug_in({"/main.py": b"blink()", "/main-1.py": b"older()"})
    assert "the main.py that was there is now main-2.py" in sonardeck("flash")[1]
    assert board.read_files() == firmware | {"/main-1.py": b"older()", "/main-2.py": b"blink()"}


@pytest.mark.parametrize(
    ("identity", "reason"),
    [
        ({"version": "1.24.1"}, "1.24.1 on Raspberry Pi Pico with RP2040 is too old"),
        ({"version": "2.0.0", "mpy": 0x1007}, "cannot load this bytecode"),
        ({"mpy": 0x2F06}, "is the RISC-V build"),
    ],
)
def test_an_incompatible_board_is_unchanged_and_the_others_are_flashed(
    firmware, plug_in, sonardeck, identity, reason
):
    first, incompatible, pico_2 = plug_in(), plug_in(**identity), plug_in(mpy=0x1F06)
    status, out, err = sonardeck("flash")
    assert status == 1
    assert reason in err.splitlines()[-1]
    assert bootsel.PICO.download in err
    assert out.count("restarted") == 2
    assert (first.read_files(), incompatible.read_files(), pico_2.read_files()) == (
        firmware,
        {},
        firmware,
    )


@pytest.mark.parametrize(
    "trigger", [9000, b"os.rename('/main.py'", b"os.rename('/sonardeck/rules/g"]
)
def test_a_pulled_cable_never_leaves_a_mixture_that_boots(firmware, plug_in, sonardeck, trigger):
    board = plug_in(build_older_firmware(firmware) | SAVES)
    board.disconnect_at = trigger
    status, _, err = sonardeck("flash")
    assert status == 1
    assert err.endswith("the board stopped answering: check the cable and run this again\n")
    board.unplug()
    remaining_files = board.read_files()
    assert (
        "/main.py" not in remaining_files
        or build_older_firmware(firmware).items() <= remaining_files.items()
    )

    board.plug_in()
    assert sonardeck("flash")[0] == 0
    assert board.read_files() == firmware | SAVES


def test_a_damaged_copy_is_caught_before_it_replaces_anything(firmware, plug_in, sonardeck):
    firmware[GAME] = bytes(300)
    board = plug_in(build_older_firmware(firmware))
    board.corruption = (b"AAAAAAAA", b"AAAABAAA")
    status, _, err = sonardeck("flash")
    assert status == 1
    assert f"{GAME} arrived damaged" in err
    assert build_older_firmware(firmware).items() <= board.read_files().items()


def test_a_hub_with_no_space_for_two_copies_is_flashed_in_place(firmware, plug_in, sonardeck):
    board = plug_in(firmware | SAVES | {GAME: bytes(12_000)}, blocks=12)
    assert "1 of 4 files copied" in "".join(sonardeck("flash")[1:])
    assert board.read_files() == firmware | SAVES


def test_a_flash_that_another_project_has_filled_is_reported_and_unchanged(
    firmware, plug_in, sonardeck
):
    files = {"/main.py": b"play()", "/sounds/song.wav": bytes(345 * 4088)}
    board = plug_in(files)
    status, _, err = sonardeck("flash")
    assert status == 1
    assert "the board's flash is full: the firmware needs at least" in err
    assert "The largest other entries are /sounds (1378 KB)" in err
    assert board.read_files() == files


@pytest.mark.parametrize("is_predicted", [True, False])
def test_an_update_that_does_not_fit_leaves_the_previous_firmware(
    firmware, plug_in, sonardeck, monkeypatch, is_predicted
):
    if not is_predicted:
        monkeypatch.setattr(install, "count_blocks", lambda sizes: 0)
    previous = firmware | SAVES | {GAME: bytes(3000), "/sonardeck/old/rules.mpy": b"obsolete"}
    firmware[GAME] = bytes(30_000)
    board = plug_in(previous, blocks=13)
    status, _, err = sonardeck("flash")
    assert (status, "flash is full" in err, "`sonardeck pull`" in err) == (1, True, True)
    assert board.read_files() == previous


def test_a_failed_start_restores_another_programs_main(firmware, plug_in, sonardeck, monkeypatch):
    monkeypatch.setattr(checks, "find_start_failure", lambda pico: "MemoryError")
    board = plug_in({"/main.py": b"blink()"})
    assert sonardeck("flash")[0] == 1
    assert board.read_files() == {"/main.py": b"blink()"}


@pytest.mark.parametrize("loop_body", ["pass", "print('21.5 C')"])
def test_a_boot_script_that_never_returns_is_named_and_renamed(
    firmware, plug_in, sonardeck, monkeypatch, loop_body
):
    monkeypatch.setattr(pico, "BOOT_TIMEOUT_S", 0.5)
    monkeypatch.setattr(pico, "TIMEOUT_S", 1)
    script = f"import time\nwhile True: time.sleep_ms(5); {loop_body}".encode()
    board = plug_in(firmware | {"/boot.py": script})
    status, out, _ = sonardeck("doctor")
    assert (status, "no: /boot.py does not return" in out) == (1, True)
    status, out, _ = sonardeck("flash")
    assert (status, "its boot.py did not return, and is now boot-1.py" in out) == (0, True)
    assert board.read_files() == firmware | {"/boot-1.py": script}


def test_a_boot_script_that_returns_stays(firmware, plug_in, sonardeck):
    board = plug_in({"/boot.py": b"print('hello')"})
    assert sonardeck("flash")[0] == 0
    assert board.read_files() == firmware | {"/boot.py": b"print('hello')"}


def test_circuitpython_is_recognised_by_its_usb_id(firmware, sonardeck, monkeypatch, tmp_path):
    port = SimpleNamespace(device=str(tmp_path / "tty"), vid=0x2E8A, pid=0x000B)
    monkeypatch.setattr(boards.list_ports, "comports", lambda: [port])
    status, _, err = sonardeck("flash")
    assert (status, "runs CircuitPython" in err, bootsel.PICO_2.download in err) == (1, True, True)


def test_circuitpython_is_recognised_at_its_prompt(firmware, plug_in, sonardeck):
    plug_in(name="circuitpython", version="10.0.3", board="Raspberry Pi Pico with rp2040")
    status, _, err = sonardeck("flash")
    assert (status, "runs CircuitPython" in err, bootsel.PICO.download in err) == (1, True, True)


@pytest.mark.parametrize("version", ["1.26.0", "1.31.0"])
def test_an_unverified_release_is_flashed_with_a_warning(firmware, plug_in, sonardeck, version):
    plug_in(version=version)
    status, out, _ = sonardeck("flash")
    assert (status, f"{version} is not a verified release: 1.30.0 is" in out) == (0, True)


def test_the_manual_names_the_verified_releases(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/build/flashing.md").read_text()
    verified = ", ".join(map(releases.format_release, releases.VERIFIED_RELEASES))
    assert f"| {verified} | verified" in manual
    assert f"**MicroPython {releases.format_release(releases.RECOMMENDED_RELEASE)}**" in manual


@pytest.mark.parametrize("command", ["flash", "doctor", "pull"])
def test_no_board_is_reported_before_any_build(sonardeck, monkeypatch, tmp_path, command):
    monkeypatch.setattr(
        bundle, "build_bundle", lambda *_, **__: pytest.fail("it built the firmware")
    )
    status, out, err = sonardeck(command)
    assert (status, out) == (1, "")
    assert err.startswith("no Pico found: plug one in, with a USB cable that carries data")
    assert sonardeck(command, tmp_path / "tty") == (1, "", f"{tmp_path}/tty: no such port\n")


def test_a_busy_port_is_reported(firmware, plug_in, sonardeck):
    with serial.Serial(plug_in().port, exclusive=True):
        status, _, err = sonardeck("flash")
    assert status == 1
    assert "the port is busy" in err


def test_a_port_without_permission_is_reported(firmware, plug_in, sonardeck, monkeypatch):
    def deny_open(path, flags):  # file modes would not stop root
        raise PermissionError(errno.EACCES, "Permission denied", path)

    board = plug_in()
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", deny_open)
        status, _, err = sonardeck("flash")
    assert status == 1
    assert err.startswith(f"{board.port}: no permission to use the port: join its group")


def test_a_port_with_no_response_times_out(firmware, sonardeck, monkeypatch):
    monkeypatch.setattr(pico, "TIMEOUT_S", 0.2)
    master, slave = pty.openpty()
    status, out, err = sonardeck("flash", os.ttyname(slave))
    os.close(master)
    os.close(slave)
    assert (status, out) == (1, "")
    assert "no answer from MicroPython: hold any key" in err


def build_uf2(model, block_count=3):
    header = [
        bootsel.MAGIC + struct.pack("<6I", 0x2000, 0, 256, index, 3, model.family)
        for index in (0, 1, 2)
    ]
    return b"".join(block.ljust(512, b"\0") for block in header[:block_count])


@pytest.fixture
def drive(tmp_path):
    drive = tmp_path / "media/RPI-RP2"
    drive.mkdir(parents=True)
    (drive / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n")
    return drive


def test_a_blank_pico_goes_from_bootsel_to_the_game(
    firmware, drive, plug_in, attached, sonardeck, tmp_path, monkeypatch
):
    def boot_rom():
        for _ in range(1000):
            if (drive / "micropython.uf2").exists():
                return plug_in()
            time.sleep(0.01)

    monkeypatch.setattr(flash, "UDEV_DELAY_S", 0)
    (tmp_path / "pico.uf2").write_bytes(build_uf2(bootsel.PICO))
    threading.Thread(target=boot_rom).start()
    assert sonardeck("flash", "--uf2", tmp_path / "pico.uf2")[0] == 0
    assert (drive / "micropython.uf2").read_bytes() == build_uf2(bootsel.PICO)
    assert attached[0].read_files() == firmware


def test_a_blank_pico_with_no_image_says_where_to_get_one(firmware, drive, sonardeck):
    status, _, err = sonardeck("flash")
    assert status == 1
    assert "https://micropython.org/download/RPI_PICO/ and run `sonardeck flash --uf2" in err


def test_an_unmounted_bootsel_drive_is_reported(firmware, sonardeck, tmp_path):
    (tmp_path / "by-label/RP2350").mkdir(parents=True)
    assert "drive is not mounted" in sonardeck("flash")[2]


@pytest.mark.parametrize(
    ("content", "status", "reason"),
    [
        (None, 2, "No such file"),
        (b"<html>", 2, "not a .uf2 file"),
        (build_uf2(bootsel.PICO, block_count=2), 2, "cut short"),
        (build_uf2(bootsel.PICO)[:100], 2, "cut short"),
        (build_uf2(bootsel.Model("other", "", 0x1C5F21B0, "")), 2, "not an image for a Pico"),
        (build_uf2(bootsel.PICO_2), 1, "is for a Pico 2"),
    ],
    ids=["missing", "web page", "short", "stub", "another chip", "another model"],
)
def test_a_wrong_image_is_not_copied(firmware, drive, sonardeck, tmp_path, content, status, reason):
    if content:
        (tmp_path / "pico.uf2").write_bytes(content)
    outcome = sonardeck("flash", "--uf2", tmp_path / "pico.uf2")
    assert outcome[0] == status
    assert reason in outcome[2]
    assert outcome[2].count("\n") == 1
    assert not (drive / "micropython.uf2").exists()
