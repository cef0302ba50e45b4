"""Decodes the frames that the LED panel's driver has sent."""


def decode_last_frame(chip):
    """Return the bytes that a WS2812 reads from the last burst of pulses."""
    bits = "".join("1" if high_ns > 500 else "0" for high_ns, _ in chip.bursts[-1][1])
    return int(bits, 2).to_bytes(len(bits) // 8)


def estimate_milliamps(frame, board_ma=200):
    return board_ma + 256 + 20 * sum(frame) / 255
