"""Ports that cannot be used: each gets one line, and is left free for other programs."""

import os
import pty
import threading
import time
import tty
from contextlib import suppress

import pytest
import serial

from sonardeck.link.frames import VERSION
from sonardeck_sim.usb import port_scanner
from sonardeck_sim.usb.line import GREETING, Introduction, find_introduction
from sonardeck_sim.usb.port_scanner import PortScanner
from sonardeck_sim.usb.serial_line import SerialLine
from tests.support.server import Server
from tests.support.web_client import get_status, request_as_host, wait_until


@pytest.fixture
def terminal(tmp_path):
    """The board's end of a pseudo-terminal, and the name of the computer's."""
    master, slave = pty.openpty()
    tty.setraw(slave)
    (tmp_path / "port").symlink_to(os.ttyname(slave))
    yield master, str(tmp_path / "port")
    os.close(master)
    os.close(slave)


def send_introduction(board, version=VERSION):
    assert os.read(board, 1) == GREETING
    os.write(board, f"\nSonardeck on USB: console 00beef {version} 5V\n".encode())


def test_a_silent_port_is_sent_only_greetings_and_is_then_released(terminal, monkeypatch):
    board, name = terminal
    monkeypatch.setattr(port_scanner, "HANDSHAKE_TIMEOUT_S", 0.5)
    with PortScanner([name]) as scanner:
        assert "no Sonardeck firmware answers" in wait_until(scanner.get_errors)[name]
        serial.Serial(name, exclusive=True).close()
    assert set(os.read(board, 4096)) == set(GREETING)


def test_a_board_rejoins_after_a_stall_of_several_timeouts(terminal, monkeypatch):
    board, name = terminal
    monkeypatch.setattr(port_scanner, "_SCAN_INTERVAL_S", 0.02)
    with PortScanner([name]) as scanner:
        send_introduction(board)
        wait_until(scanner.get_lines)
        monkeypatch.setattr(port_scanner, "HANDSHAKE_TIMEOUT_S", 0.1)
        assert "stopped answering" in wait_until(scanner.get_errors)[name]
        time.sleep(0.5)
        monkeypatch.setattr(port_scanner, "HANDSHAKE_TIMEOUT_S", 60)
        time.sleep(0.3)  # for any reopening to finish
        tty.tcflush(board, tty.TCIFLUSH)
        send_introduction(board)
        assert list(wait_until(scanner.get_lines)) == [name]
        wait_until(lambda: not scanner.get_errors())


def test_other_firmware_is_named_and_the_port_is_tried_again_once_replugged(terminal):
    board, name = terminal
    with PortScanner([name]) as scanner:
        send_introduction(board, VERSION + 1)
        assert "other firmware" in wait_until(scanner.get_errors)[name]
        assert scanner.get_lines() == {}
        os.rename(name, name + "-away")
        wait_until(lambda: scanner.get_errors() == {name: "no such port"})
        tty.tcflush(board, tty.TCIFLUSH)
        os.rename(name + "-away", name)
        send_introduction(board)
        assert list(wait_until(scanner.get_lines)) == [name]
        assert scanner.get_errors() == {}


def test_a_port_can_be_closed_although_its_board_has_stopped_reading(terminal):
    _, name = terminal
    descriptor = os.open(name, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
    for _ in range(3):  # the system makes a little more room soon after
        with suppress(BlockingIOError):
            while True:
                os.write(descriptor, b"x" * 64)
        time.sleep(0.02)
    line = SerialLine(name)
    time.sleep(0.05)  # for the first greeting to get stuck
    close_thread = threading.Thread(target=line.close, daemon=True)
    close_thread.start()
    close_thread.join(10)
    os.close(descriptor)
    assert not close_thread.is_alive()


def test_a_busy_port_is_taken_once_it_is_free(terminal):
    board, name = terminal
    other_program = serial.Serial(name, exclusive=True)
    with PortScanner([name]) as scanner:
        assert "the port is busy" in wait_until(scanner.get_errors)[name]
        other_program.close()
        send_introduction(board)
        assert list(wait_until(scanner.get_lines)) == [name]


def test_a_forbidden_port_names_the_group_to_join(monkeypatch, tmp_path):
    def raise_permission_error(*_args, **_kwargs):
        raise serial.SerialException(13, "Permission denied")

    monkeypatch.setattr(serial, "Serial", raise_permission_error)
    with PortScanner([str(tmp_path / "port")]) as scanner:
        assert "dialout" in wait_until(scanner.get_errors)[str(tmp_path / "port")]


def test_the_table_prints_one_line_for_a_bad_port_and_keeps_serving(tmp_path):
    (tmp_path / "notes.txt").write_text("This is no serial port.")
    with Server(tmp_path / "records", "--usb", tmp_path / "notes.txt") as server:
        printed = [server.process.stdout.readline() for _ in range(2)]
        assert printed[1].startswith(f"{tmp_path / 'notes.txt'}: Cannot open it as a serial port")
        assert len(request_as_host(server, "GET", "/api/summary")["usb"]) == 1
        assert (
            get_status(server.address, "POST", "/api/usb/00beef/blue", Origin=server.address) == 404
        )
        assert server.stop() == (0, "")
    assert (tmp_path / "notes.txt").read_text() == "This is no serial port."


def test_an_introduction_is_found_among_frames_and_across_reads():
    output = b"\0\x05junk\0MPY: soft reboot\r\n\nSonardeck on USB: hub 0000ff 7 no-5V\n\0\x02"
    for offset in range(len(output)):
        first, rest = find_introduction(output[:offset])
        second, _ = find_introduction(rest + output[offset:])
        assert [result for result in (first, second) if result] == [
            Introduction("hub", 255, 7, False)
        ]
