"""`sonardeck doctor --test`: the real probes, on a fake chip with one fault at a time."""

import re
import time
from contextlib import contextmanager

import pytest

from sonardeck import keys
from sonardeck.board import hardware, pins
from sonardeck.link.responder import Responder
from sonardeck_sim import cli
from sonardeck_sim.commands import doctor
from sonardeck_sim.hardware_test import bench, sockets
from sonardeck_sim.hardware_test.keys import LAYOUTS
from tools.emulator.oled import OledController

GOOD_ANSWERS = {"OLED": "y", "panel": "all", "buzzer": "three", "LED": "yes"}


class InProcessPico:
    """Runs what the computer sends, and presses each key that the report asks for."""

    def __init__(self, chip):
        self.chip, self.files, self.statements = chip, {}, []
        self.answers = dict(GOOD_ANSWERS)
        self.wiring = {legend: contact for contact, legend in LAYOUTS["direct"].items()}
        self._globals = {}
        self._pressed = None

    def set_hardware(self, line):
        self.files[hardware.PATH] = f"{hardware.HEADER}\n{line}\n".encode()

    def use_matrix(self):
        self.wiring = {legend: contact for contact, legend in LAYOUTS["matrix"].items()}

    def press_key(self, legend):
        if self._pressed:
            self.chip.grounded -= set(self._pressed)
            self.chip.joined -= {self._pressed}
        self._pressed = contact = self.wiring.get(legend)
        if contact and len(contact) == 1:
            self.chip.grounded |= set(contact)
        elif contact:
            self.chip.joined.add(contact)

    def soft_reset(self):
        pass

    def list_files(self, directory):
        return list(self.files)

    def read(self, path):
        return self.files[path]

    def execute_statement(self, statement):
        self.statements.append(statement)
        exec(statement, self._globals)

    def evaluate_expression(self, expression):
        return eval(expression, self._globals)


@pytest.fixture
def pico(chip, monkeypatch):
    def sleep_us(duration_us):
        chip.block_us(100 * duration_us)  # so that a key's timeout takes few scans

    monkeypatch.setattr(time, "sleep_us", sleep_us)
    monkeypatch.setattr(hardware, "PATH", "/data/hardware")
    monkeypatch.setattr(sockets, "POLL_COUNT", 16)
    chip.i2c_devices[0x3C] = OledController()
    chip.module_pull_ups = {pins.OLED_SDA, pins.OLED_SCL}
    chip.volts = {pins.PANEL_POWER: 2.5, 29: 4.7 / 3}
    return InProcessPico(chip)


@pytest.fixture
def run_test(pico, monkeypatch, capsys):
    """Returns the exit status, the failures' lines and the whole output."""
    report = bench.Bench.report

    def report_and_press(self, part, finding):
        report(self, part, finding)
        if finding.startswith("press "):
            pico.press_key(finding.split()[1])

    def answer(prompt):
        if not (reply := pico.answers.get(prompt.split()[0])):
            raise EOFError
        return reply() if callable(reply) else reply

    def run_test():
        status = cli.main(["doctor", "--test", "PORT"])
        output = capsys.readouterr().out
        return status, re.findall(r".*FAILED.*", output), output

    monkeypatch.setattr(doctor, "connect", contextmanager(lambda port: (yield pico)))
    monkeypatch.setattr(bench.Bench, "report", report_and_press)
    monkeypatch.setattr("builtins.input", answer)
    return run_test


@pytest.mark.parametrize("keypad", ["direct", "matrix"])
def test_a_good_console_passes_with_each_key_echoed_and_its_outputs_off(
    chip, pico, run_test, keypad
):
    pico.set_hardware(f"keypad {keypad}")
    if keypad == "matrix":
        pico.use_matrix()
    status, failures, output = run_test()
    assert (status, failures) == (0, [])
    assert set(keys.LEGENDS) == set(re.findall(r"(\w+) +ok: GP", output))
    assert ("found 0x3c" in output, "ok: 5.0 V" in output, "4.7 V" in output) == (True, True, True)
    assert [sum(frame) for _, frame in chip.bitstreams] == [4 * 256, 0]
    assert (chip.pwms[pins.BUZZER].duty, chip.outputs[pins.BUZZER]) == (0, 0)


FAULTS = {
    "chip.volts[29] = 1.1": r"VSYS \(pin 39\) has only 3.3 V",
    "chip.volts[26] = 0": r"GP26 \(pin 31\) measures 0.0 V: the power lead",
    "chip.grounded.add(5)": r"GP5 \(pin 7\) held low",
    "chip.i2c_devices.clear()": r"not acknowledge on GP4 \(pin 6\): bridge D2",
    "chip.i2c_devices.clear(); chip.module_pull_ups = {5}": r"no pull-up on GP4 \(pin 6\): a loose",
    "chip.i2c_devices.clear(); chip.swapped_i2c_addresses = [60]": r"swapped: SDA goes to GP4",
    "chip.i2c_devices[0x27] = chip.i2c_devices.pop(0x3C)": "is not at 0x3c or 0x3d",
    "chip.grounded.add(2)": r"GP2 \(pin 4\) does not follow its output: it is shorted to ground",
    "pico.answers['panel'] = 'NONE '": r"GP2 \(pin 4\) is not on DIN",
    "pico.answers['buzzer'] = 'o'": r"GP3 \(pin 5\) has its own oscillator",
    "chip.grounded.add(21)": r"STOP .* held key joins GP21 \(pin 27\) to ground",
    "del pico.wiring['OK']": r"OK .* does not join GP16 \(pin 21\) to ground: a faulty switch",
    "pico.wiring['STOP'] = (6,)": r"GP6 \(pin 9\) to ground, which is N, and should join GP21",
    "pico.wiring.clear()": r"no contact on GP6 \(pin 9\) to GP21 \(pin 27\)",
    "pico.use_matrix()": "sonardeck flash --set keypad=matrix",
    "pico.use_matrix(); pico.set_hardware('keypad matrix')\n"
    "for legend in ('N', 'OK', 'S', 'SCENARIO'): del pico.wiring[legend]": r"pin 16\) is open",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_console_fault_gives_one_failure_with_its_pin_and_cause(chip, pico, run_test, fault):
    exec(fault, {"chip": chip, "pico": pico})
    status, [failure], _ = run_test()
    assert status == 1
    assert re.search(FAULTS[fault], failure), failure


def test_a_missing_divider_and_unanswered_questions_are_reported_as_untested(chip, pico, run_test):
    del chip.volts[pins.PANEL_POWER]
    pico.answers.clear()
    status, _, output = run_test()
    assert (status, "has no divider" in output, output.count("not confirmed")) == (0, True, 3)


def test_the_watchdog_is_fed_while_a_question_is_open(pico, run_test, monkeypatch):
    def answer_after_a_feed():
        pico.statements.clear()
        deadline = time.monotonic() + 10
        while not pico.statements and time.monotonic() < deadline:
            time.sleep(0.001)
        return "all" if pico.statements else "none"

    monkeypatch.setattr(bench, "KEEPALIVE_S", 0.001)
    pico.answers["panel"] = answer_after_a_feed
    assert run_test()[0] == 0


def attach_console(chip, sockets_reached, version_offset=0):
    """A console on yellow's UART, which the hub hears at those multiplexer addresses."""

    def respond(uart):
        low, high = (chip.outputs[gpio] for gpio in pins.HUB_SELECT[1]) if uart.number else (0, 0)
        if uart.number and low + 2 * high in sockets_reached:
            port = sockets.BufferPort(uart.sent)
            responder = Responder(port, 1, 1)
            responder.step(0)
            if version_offset:
                port.data.clear()
                responder.framer.version += version_offset
                responder.framer.send(13)
            uart.inject_input(port.data)

    chip.on_uart_write = respond


def test_a_hub_names_the_sockets_that_answer(chip, run_test):
    chip.grounded.add(pins.STRAP)
    attach_console(chip, {2})
    status, _, output = run_test()
    assert (status, re.findall(r"(\w+ \d) +ok", output)) == (0, ["yellow 3"])
    assert output.count("no reply") == 7


HUB_FAULTS = {
    "pass": "no console answers",
    "attach_console(chip, {0, 1})": r"level of GP8 \(pin 11\): an open joint",
    "attach_console(chip, range(4))": "sonardeck flash --set multiplexers=no",
    "attach_console(chip, {0}, 1)": r"console on GP5 \(pin 7\) has another release",
    "chip.grounded.add(1)": r"GP1 \(pin 2\) is held low",
    "chip.on_uart_write = lambda uart: uart.inject_input(uart.sent)": r"GP0 \(pin 1\) is shorted",
    "chip.on_uart_write = lambda uart: uart.inject_input(b'\\0noise\\0')": "only noise on GP1",
}


@pytest.mark.parametrize("fault", HUB_FAULTS)
def test_a_hub_fault_is_named(chip, run_test, fault):
    chip.grounded.add(pins.STRAP)
    exec(fault, {"chip": chip, "attach_console": attach_console})
    status, [failure, *_], _ = run_test()
    assert status == 1
    assert re.search(HUB_FAULTS[fault], failure), failure


def test_a_hub_set_to_no_multiplexers_passes(chip, pico, run_test):
    chip.grounded.add(pins.STRAP)
    pico.set_hardware("multiplexers no")
    attach_console(chip, range(4))
    status, _, output = run_test()
    assert (status, re.findall(r"(\w+ \d) +(ok|no)", output)) == (
        0,
        [("blue 1", "no"), ("yellow 1", "ok")],
    )
