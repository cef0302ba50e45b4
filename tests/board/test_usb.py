"""The USB driver, on a fake that follows MicroPython's source for the port."""

import pytest

from sonardeck.board import usb as driver
from sonardeck.board.ports import UsbMonitor
from sonardeck.link.frames import VERSION
from sonardeck_sim.usb.line import GREETING, escape_bytes
from tests.board.fakes import usb


@pytest.fixture
def port(clock):
    return driver.UsbPort(clock)


def read_all(chip, port):
    data, buffer = b"", bytearray(128)
    while chip.usb_input:
        data += buffer[: port.read(buffer)]
    return data


def test_every_byte_arrives_whole_and_none_is_taken_for_ctrl_c_or_a_greeting(chip, port):
    usb.inject_input(escape_bytes(bytes(range(256))))
    assert read_all(chip, port) == bytes(range(256))
    assert not port.is_computer_connected()
    with pytest.raises(KeyboardInterrupt):
        usb.inject_input(bytes(range(256)))


def test_a_computer_that_stops_reading_never_stalls_the_board(chip, port):
    data, sent = bytearray(range(200)) * 3, 0
    for _ in range(50):
        sent += port.write(data, sent, len(data))
    usb.inject_input(GREETING)
    port.discard_input()
    port.send_introduction(driver.HUB, 1, VERSION)
    assert (sent, chip.blocked_us) == (usb.OUTPUT_BYTES, 0)

    received = b""
    while sent < len(data) or chip.usb_output:
        received += usb.drain_output()
        sent += port.write(data, sent, len(data))
    assert received == data


def test_a_greeting_is_answered_once_and_not_in_the_middle_of_a_frame(port):
    frame = bytearray(60)
    sent = port.write(frame, 0, len(frame))
    usb.inject_input(GREETING)
    port.discard_input()
    for _ in range(3):
        port.send_introduction(driver.CONSOLE, 0xBEEF, VERSION, powered=False)
        sent += port.write(frame, sent, len(frame))
    assert (
        usb.drain_output()
        == frame + f"\nSonardeck on USB: console 00beef {VERSION} no-5V\n".encode()
    )


def test_typed_input_is_not_a_greeting_and_cannot_block_ctrl_c(chip, clock):
    monitor = UsbMonitor(clock)
    usb.inject_input(b"AT+GMM\r" * 100)
    assert [monitor.poll_computer(False) for _ in range(40)] == [None] * 40
    with pytest.raises(KeyboardInterrupt):
        usb.inject_input(b"\r\x03")


def test_a_computer_times_out_once_it_stops_greeting(chip, clock):
    monitor = UsbMonitor(clock)
    usb.inject_input(GREETING)
    assert monitor.poll_computer(False)
    chip.advance_ms(driver.GREETING_TIMEOUT_MS - 1)
    assert monitor.poll_computer(False)
    chip.advance_ms(1)
    assert not monitor.poll_computer(False)
