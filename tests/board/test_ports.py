import pytest

from sonardeck.board import pins
from sonardeck.board.ports import HubPort, Port

BAUD = 460800


@pytest.fixture
def port(chip):
    return Port(0, pins.LINK_TX, pins.LINK_RX, BAUD)


def test_an_empty_read_gives_zero_at_once(chip, port):
    assert port.read(bytearray(64)) == 0
    assert chip.blocked_us == 0


def test_a_read_takes_what_is_waiting_and_what_fits(chip, port):
    chip.uarts[0].inject_input(b"periscope")
    buffer = bytearray(6)
    assert (port.read(buffer), buffer) == (6, b"perisc")
    assert (port.read(buffer), buffer[:3]) == (3, b"ope")
    assert chip.blocked_us == 0


@pytest.mark.parametrize("max_write_bytes", [None, 7])
def test_data_larger_than_the_buffer_is_sent_in_order_without_blocking(chip, port, max_write_bytes):
    chip.uarts[0].max_write_bytes = max_write_bytes
    data = bytearray(range(251)) * 12
    offset = 5
    while offset < len(data):
        offset += port.write(data, offset, len(data))
        chip.advance_ms(1)
    assert chip.uarts[0].sent == data[5:]
    assert chip.blocked_us == 0


def test_a_write_that_takes_nothing_counts_as_zero(chip, port):
    chip.uarts[0].max_write_bytes = 0
    assert port.write(bytearray(b"dive"), 0, 4) == 0


@pytest.mark.parametrize("team", [0, 1])
def test_the_hub_addresses_each_socket_on_its_teams_multiplexer(chip, team):
    ports = [HubPort(0, BAUD), HubPort(1, BAUD)]
    for socket in (3, 2, 1, 0):
        ports[team].select(socket)
        addresses = [
            chip.read_level(low) + 2 * chip.read_level(high) for low, high in pins.HUB_SELECT
        ]
        assert (addresses[team], addresses[1 - team]) == (socket, 0)
    ports[team].write(bytearray(b"poll"), 0, 4)
    assert (chip.uarts[team].sent, chip.uarts[1 - team].sent) == (b"poll", b"")
