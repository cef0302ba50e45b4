"""main.py on the fakes: which role a board takes, and how it handles errors."""

import runpy
import sys
import time
import traceback
from pathlib import Path

import pytest

from sonardeck import keys
from sonardeck.board import hardware, pins, startup
from sonardeck.board import usb as usb_driver
from sonardeck.board.leds import BREADBOARD_MA
from sonardeck.board.store import Store
from sonardeck.console import Console
from sonardeck.hub import Hub
from sonardeck_sim.usb.line import GREETING_INTERVAL_S, INITIAL_GREETING_INTERVAL_S
from sonardeck_sim.virtual.table import Table
from tests.board.fakes import usb
from tests.board.fakes.chip import Reset, SoftReset
from tests.support.led_frames import decode_last_frame, estimate_milliamps
from tools.emulator.oled import OledController
from tools.oled_text import read_page

MAIN = Path(__file__).parents[2] / "firmware/main.py"


@pytest.fixture
def data_directory(monkeypatch, tmp_path):
    monkeypatch.setattr(Store.__init__, "__defaults__", (str(tmp_path / "data"),))
    return tmp_path / "data"


@pytest.fixture
def boot(chip, data_directory):
    chip.i2c_devices[0x3C] = OledController()
    chip.volts[pins.PANEL_POWER] = 2.5
    return runpy.run_path(MAIN)["create_board"]


class Rig:
    """The booted board, and perhaps a cable to a virtual table."""

    def __init__(self, chip, board):
        self.chip, self.board = chip, board
        self.table = self.remote_port = None

    def run(self, duration_ms):
        for tick in range(duration_ms // 4):
            if not tick % 8:
                self.board.run_periodic_tasks()
            self.board.step()
            self.chip.advance_ms(4)
            if self.table:
                self.relay_bytes()

    def press(self, gpio):
        self.chip.grounded.add(gpio)
        self.run(64)
        self.chip.grounded.remove(gpio)
        self.run(320)

    def start_game(self):
        """Join, get ready, start, wait for the countdown, and choose where to dive."""
        for key in (keys.OK, keys.OK, keys.TORPEDO):
            self.press(pins.KEYS[key])
            self.run(320)
        self.run(3600)
        self.press(pins.KEYS[keys.OK])

    @property
    def text(self):
        return " ".join(
            read_page(bytes(page)) for page in self.chip.i2c_devices[0x3C].get_visible_pages()
        )

    def relay_bytes(self):
        uart, buffer = self.chip.uarts[0], bytearray(2048)
        self.remote_port.write(uart.sent, 0, len(uart.sent))
        uart.sent.clear()
        self.table.run(4)
        received = buffer[: self.remote_port.read(buffer)]
        is_hub = pins.STRAP in self.chip.grounded
        if not (is_hub and any(map(self.chip.read_level, pins.HUB_SELECT[0]))):  # the multiplexer
            uart.inject_input(received)

    def plug_into_a_hub(self):
        """Yellow's second socket."""
        self.table = Table((0, 0))
        self.table.plug(board := self.table.add_board(), 1, 1)
        board.power_off()  # only its port is used
        self.remote_port = board.port


def test_a_console_that_detects_no_hub_plays_alone_and_saves(chip, boot, data_directory):
    rig = Rig(chip, boot())
    rig.run(600)
    assert "BLUE 1" in rig.text
    rig.start_game()
    rig.run(2400)
    assert "Your move, Captain" in rig.text
    record = (data_directory / "game-0001.game").read_text()
    assert "chart: alpha-10\npace: turns" in record
    assert "blue start F6" in record


def test_a_console_with_no_heap_for_a_referee_reports_it_and_still_joins_a_hub(
    chip, boot, monkeypatch
):
    monkeypatch.setattr("sonardeck.loading.has_free_heap", lambda required_bytes: False)
    rig = Rig(chip, runpy.run_path(str(MAIN))["create_board"]())
    rig.run(600)
    assert "Too little memory to play alone" in rig.text
    rig.plug_into_a_hub()
    with pytest.raises(Reset):
        rig.run(1000)


def test_a_console_that_boots_before_its_hub_restarts_to_join_it_and_then_waits_for_it(
    chip, boot, monkeypatch
):
    def boot_while_polled(rig):
        """Loading takes a Pico two seconds, in which the hub's frames fill the UART's buffer."""
        load = Console.__init__

        def load_slowly(*arguments):
            chip.uarts[0].inject_input(b"the end of a frame\0")
            for _ in range(500):
                rig.relay_bytes()
            load(*arguments)

        monkeypatch.setattr(Console, "__init__", load_slowly)
        return boot()

    rig = Rig(chip, boot())
    rig.run(600)
    rig.plug_into_a_hub()
    with pytest.raises(Reset):
        rig.run(1000)
    rig.board = boot_while_polled(rig)
    rig.run(1000)
    assert "YELLOW 2" in rig.text
    assert rig.board.hub is None

    table, rig.table = rig.table, None
    rig.run(4000)
    assert "Listening for the hub" in rig.text
    rig.table = table
    rig.run(1000)
    assert "YELLOW 2" in rig.text


def test_u_boat_replaces_the_referee_and_leaving_it_resets_the_board(chip, boot, data_directory):
    rig = Rig(chip, boot())
    rig.run(600)
    for key in (keys.TORPEDO, keys.OK, keys.OK):
        rig.press(pins.KEYS[key])
    rig.run(4000)
    assert "TURN 1/20" in rig.text
    assert rig.board.hub is None
    assert (data_directory / "uboat-campaign").exists()
    rig.press(pins.KEYS[keys.MENU])
    with pytest.raises(Reset):
        rig.press(pins.KEYS[keys.BACK])


def send_greeting(rig):
    """Return the words of the board's response."""
    usb.inject_input(bytes((usb_driver.GREETING,)))
    rig.run(64)
    return usb.drain_output().decode().split(usb_driver.INTRODUCTION)[-1].split()


def test_a_lone_console_joins_a_computer_and_plays_alone_again_without_it(chip, boot):
    rig = Rig(chip, boot())
    rig.run(600)
    with pytest.raises(SoftReset):
        send_greeting(rig)
    usb.inject_input(bytes((usb_driver.GREETING,)))
    rig.board = boot()
    assert rig.board.hub is None
    assert send_greeting(rig)[::3] == ["console", "5V"]
    chip.volts[pins.PANEL_POWER] = 0
    assert send_greeting(rig)[::3] == ["console", "no-5V"]
    with pytest.raises(Reset):
        rig.run(usb_driver.GREETING_TIMEOUT_MS + 64)


@pytest.mark.parametrize("wait_s", [0.05, INITIAL_GREETING_INTERVAL_S, GREETING_INTERVAL_S])
def test_a_console_that_loads_between_two_greetings_waits_for_the_second(
    chip, boot, monkeypatch, wait_s
):
    def sleep_ms(duration_ms):
        chip.advance_ms(duration_ms)
        if chip.time_us >= greeting_us:
            usb.inject_input(bytes((usb_driver.GREETING,)))

    greeting_us = chip.time_us + wait_s * 1_000_000
    monkeypatch.setattr(time, "sleep_ms", sleep_ms)
    assert send_greeting(Rig(chip, boot()))[0] == "console"


def test_a_computer_does_not_interrupt_a_patrol(chip, boot):
    rig = Rig(chip, boot())
    rig.run(600)
    rig.press(pins.KEYS[keys.TORPEDO])
    assert send_greeting(rig)[0] == "in-u-boat"


def test_a_console_on_a_hubs_wire_stays_there_when_a_computer_greets_it(chip, boot, monkeypatch):
    monkeypatch.setattr(boot.__globals__["ConsoleBoard"], "_detect_hub", lambda board: True)
    assert send_greeting(Rig(chip, boot()))[0] == "on-a-hub"


def test_line_noise_is_not_detected_as_a_hub(chip, boot):
    rig = Rig(chip, boot())
    chip.uarts[0].inject_input(b"\xff\0\xfc\x03junk\0" * 9)
    rig.run(600)
    assert "BLUE 1" in rig.text


def test_the_game_continues_with_no_oled_and_no_panel_power(chip, boot, data_directory):
    chip.i2c_devices.clear()
    chip.volts[pins.PANEL_POWER] = 0
    rig = Rig(chip, boot())
    rig.run(600)
    rig.start_game()
    chip.i2c_devices[0x3C] = OledController()
    rig.run(4400)
    assert "Your move, Captain" in rig.text


def test_a_console_on_usb_alone_says_so_when_it_starts(chip, boot):
    chip.volts[pins.PANEL_POWER] = 0
    rig = Rig(chip, boot())
    rig.run(1000)
    assert "The panel has no 5 V" in rig.text


def test_the_strap_makes_a_hub_with_a_lamp_and_a_pause_button(chip, boot):
    def count_lamp_changes():
        levels = []
        for _ in range(32):
            rig.run(32)
            levels.append(chip.read_level(pins.HUB_LED))
        return sum(levels[index] != levels[index - 1] for index in range(32)), max(levels)

    chip.grounded.add(pins.STRAP)
    rig = Rig(chip, boot())
    assert count_lamp_changes() == (2, 1)
    assert all(uart.sent for uart in chip.uarts.values())

    rig.table = Table((1, 0))
    rig.table.hub, rig.remote_port = None, rig.table.ports[0]  # the booted hub replaces it
    console = rig.table.boards[0]
    rig.run(1000)
    for key in (keys.OK, keys.OK, keys.TORPEDO):
        console.keys.press(key)
        rig.run(640)
    rig.run(3200)
    assert count_lamp_changes() == (0, 1)
    rig.press(pins.HUB_BUTTON)
    assert read_page(console.screen.pages[0]) == "PAUSED"
    assert count_lamp_changes() == (4, 1)


@pytest.mark.parametrize("held", [{pins.KEYS[keys.MENU]}, {pins.STRAP, pins.HUB_BUTTON}])
def test_a_key_held_at_boot_skips_the_game_and_the_watchdog(chip, data_directory, capsys, held):
    chip.grounded = held
    startup.launch()
    assert "a key is held" in capsys.readouterr().out
    assert (chip.watchdog, chip.uarts) == (None, {})


@pytest.fixture
def run_until(chip, data_directory, monkeypatch):
    """Run a lone console's main loop for 8 s, which outlasts the watchdog, and then raise."""

    def print_exception(error, file=sys.stdout):
        file.write("".join(traceback.format_exception_only(error)))

    def run_until(error):
        def step(_hub):
            chip.advance_ms(20)
            chip.pwms[pins.BUZZER].duty = 1000
            if chip.time_us > end_us:
                raise error

        chip.power_on()
        chip.i2c_devices[0x3C] = OledController()
        end_us = chip.time_us + 8_000_000
        monkeypatch.setattr(Hub, "step", step)
        with pytest.raises((Reset, KeyboardInterrupt)) as ending:
            runpy.run_path(MAIN)["start"]()
        assert chip.watchdog
        assert (chip.pwms[pins.BUZZER].duty, chip.outputs[pins.BUZZER]) == (0, 0)
        return ending.type, (chip.time_us - end_us) // 1_000_000

    monkeypatch.setattr(sys, "print_exception", print_exception, raising=False)
    return run_until


def test_a_crash_is_stored_and_the_board_resets_but_pauses_if_it_recurs(
    chip, run_until, data_directory
):
    assert run_until(IndexError("no such cell")) == (Reset, 0)
    report = (data_directory / "crash").read_text().splitlines()
    assert report[0] == "Sonardeck crash, format 2"
    assert report[2:5] == ["IndexError: no such cell", "--- details", "key-count: 0"]
    assert run_until(IndexError("no such cell")) == (Reset, 4)
    lines = [page.rstrip(b"\0").decode() for page in chip.i2c_devices[0x3C].get_visible_pages()]
    assert lines[:3] == ["CRASHED AGAIN", "IndexError: no s", "uch cell"]


def test_a_hub_that_cannot_start_flashes_its_led_twice_a_second(chip, data_directory, monkeypatch):
    from sonardeck.board import failure

    def sleep_ms(duration_ms):
        chip.advance_ms(duration_ms)
        levels.append(chip.read_level(pins.HUB_LED))
        if len(levels) == 205:  # ten of the lamp's seconds, which are 1024 ms
            raise KeyboardInterrupt

    levels = []
    chip.grounded.add(pins.STRAP)
    monkeypatch.setattr(time, "sleep_ms", sleep_ms)
    monkeypatch.setattr(sys, "print_exception", lambda error, file=None: None, raising=False)
    with pytest.raises(KeyboardInterrupt):
        failure.halt_with_error(MemoryError())
    assert sum(levels[index] > levels[index - 1] for index in range(205)) == 20
    assert sum(levels) < 205 / 3


def test_a_soft_reset_in_the_first_step_finds_the_buzzer_pin_driven_low(chip, boot, monkeypatch):
    def reset_during_tone(_hub):
        chip.pwms[pins.BUZZER].duty = 1000
        raise SoftReset

    monkeypatch.setattr(Hub, "step", reset_during_tone)
    with pytest.raises(SoftReset):
        runpy.run_path(MAIN)["start"]()
    assert chip.outputs[pins.BUZZER] == 0


def test_ctrl_c_is_not_recorded_as_a_crash(run_until, data_directory):
    assert run_until(KeyboardInterrupt()) == (KeyboardInterrupt, 0)
    assert not (data_directory / "crash").exists()


def test_a_breadboard_console_plays_by_its_matrix_keypad_with_no_divider_on_500_ma(chip, boot):
    Path(hardware.PATH).write_text(f"{hardware.HEADER}\nkeypad matrix\nsupply_ma 500\n")
    del chip.volts[pins.PANEL_POWER]
    rig = Rig(chip, boot())
    rig.run(1000)
    assert ("OK: join" in rig.text, "no 5 V" in rig.text) == (True, False)
    chip.joined = {(pins.MATRIX_ROWS[1], pins.MATRIX_COLUMNS[2])}
    rig.run(400)
    assert "LOBBY" in rig.text
    assert rig.board.console.state.settings.panel.show(bytearray(256), b"\xff\xff\xff")
    assert 400 < estimate_milliamps(decode_last_frame(chip), BREADBOARD_MA) <= 500


def test_a_hub_with_no_multiplexers_keeps_its_console_in_the_first_socket(chip, boot):
    Path(hardware.PATH).write_text(f"{hardware.HEADER}\nmultiplexers no\n")
    chip.grounded.add(pins.STRAP)
    rig = Rig(chip, boot())
    rig.table = Table((1, 0))
    rig.table.hub, rig.remote_port = None, rig.table.ports[0]
    rig.run(400)
    for _ in range(20):
        rig.run(60)
        assert rig.table.boards[0].console.link.socket == 0
    assert chip.outputs.keys().isdisjoint(pins.HUB_SELECT[0])


@pytest.mark.parametrize(
    ("grounded", "joined", "lines"),
    [({9}, set(), ["W", "GP9"]), (set(), {(9, 13)}, ["STOP", "GP9 and GP13"])],
)
def test_a_held_key_is_named_on_the_oled_and_the_picos_led_glows(
    chip, boot, grounded, joined, lines
):
    chip.grounded, chip.joined = grounded, joined
    startup.launch()
    pages = chip.i2c_devices[0x3C].get_visible_pages()
    assert [page.rstrip(b"\0").decode() for page in pages[:3]] == ["A KEY IS HELD", *lines]
    assert (chip.pwms[pins.PICO_LED].hertz, chip.pwms[pins.PICO_LED].duty) == (1000, 8192)
    assert (chip.watchdog, chip.uarts, chip.clock_log) == (None, {}, [])
