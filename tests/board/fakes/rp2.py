"""PIO and DMA, as far as a program that shifts bits out to one pin needs them."""

from functools import cache
from types import FunctionType

from tests.board.fakes.chip import chip

LATCH_US = 280


class PIO:
    OUT_LOW = 2
    SHIFT_LEFT, SHIFT_RIGHT = 0, 1


class _Instruction:
    def __init__(self, program, *words):
        self.words, self.cycles = words, 1
        program.append(self)

    def __getitem__(self, delay):
        assert 0 <= delay <= 31
        self.cycles += delay


def asm_pio(*, out_init, set_init, out_shiftdir, autopull, pull_thresh):
    assert autopull
    assert out_init == set_init == PIO.OUT_LOW

    def assemble(source):
        program = []
        names = {
            word: lambda *operands, word=word: _Instruction(program, word, *operands)
            for word in ("out", "set", "mov")
        }
        FunctionType(source.__code__, {"x": "x", "pins": "pins", **names})()
        return program, out_shiftdir, pull_thresh

    return assemble


class StateMachine:
    def __init__(self, number, program, *, freq, out_base, set_base):
        assert out_base.gpio == set_base.gpio
        self.request = number // 4 * 8 + number % 4
        self.running = False
        self._instructions, self._direction, self._bits = program
        self._cycle_ns = 1e9 / freq
        self._pulse = cache(self._run_once)

    def active(self, running):
        self.running = bool(running)

    def shift_out(self, word):
        bit_indexes = range(31, -1, -1) if self._direction == PIO.SHIFT_LEFT else range(32)
        return [self._pulse(word >> bit_index & 1) for bit_index in bit_indexes[: self._bits]]

    def _run_once(self, bit):
        level, x, cycles = 0, None, [0, 0]
        for instruction in self._instructions:
            match instruction.words:
                case ("out", "x", 1):
                    assert level == 0, "the line must be low while the program waits for data"
                    x = bit
                case ("set", "pins", value):
                    level = value
                case ("mov", "pins", "x"):
                    level = x
                case unknown:
                    raise NotImplementedError(unknown)
            cycles[level] += instruction.cycles
        assert level == 0
        return cycles[1] * self._cycle_ns, cycles[0] * self._cycle_ns


class DMA:
    def __init__(self):
        self._registers = {}
        self._latched_us = 0

    def pack_ctrl(self, *, size=2, inc_write=True, treq_sel=0x3F):
        return size, inc_write, treq_sel

    def config(self, *, trigger=False, **registers):
        assert registers.keys() <= {"read", "write", "count", "ctrl"}
        self._registers |= registers
        if trigger:
            # The address is left at the buffer's end.
            self._run_transfer(self._registers.pop("read"))

    def _run_transfer(self, source):
        machine, count = self._registers["write"], self._registers["count"]
        assert self._registers["ctrl"] == (0, False, machine.request)
        assert machine.running
        assert count <= len(source)
        assert chip.time_us >= self._latched_us, "the last frame has not latched"
        # The bus repeats a narrow write in all four lanes of the word.
        pulses = [
            pulse for byte in source[:count] for pulse in machine.shift_out(byte * 0x01010101)
        ]
        chip.bursts.append((chip.time_us, pulses))
        self._latched_us = chip.time_us + sum(map(sum, pulses)) / 1000 + LATCH_US
