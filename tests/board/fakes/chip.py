"""The state shared by the fakes: time, pins and attached devices."""


class Reset(BaseException):
    """machine.reset() never returns."""


class SoftReset(BaseException):
    """Nor does machine.soft_reset()."""


class Chip:
    def __init__(self):
        self.power_on()

    def power_on(self):
        self.time_us = ((1 << 30) - 40) * 1000  # so that ticks_ms wraps in nearly every test
        self.blocked_us = 0  # spent inside calls that blocked
        self.grounded = set()
        self.joined = set()  # pairs of GPIOs, as the closed keys of a matrix join them
        self.pulled_up = set()
        self.module_pull_ups = set()  # these overcome the chip's pull-downs
        self.outputs = {}
        self.volts = {}
        self.uarts = {}
        self.pwms = {}
        self.i2c_devices = {}
        self.swapped_i2c_addresses = []
        self.i2c_stuck = False
        self.watchdog = None
        self.clock_hz, self.vreg = 125_000_000, 0xB1
        self.clock_log = []  # (time in us, clock_hz, vreg) after each change
        self.bitstreams = []
        self.on_uart_write = lambda uart: None
        self.on_pin_read = lambda: None
        self.usb_input, self.usb_output = bytearray(), bytearray()
        self.bursts = []  # (start in us, [(high ns, low ns), ...]) for each DMA transfer to PIO

    def ticks_ms(self):
        return self.time_us // 1000 % (1 << 30)

    def advance_ms(self, milliseconds):
        self.time_us += round(milliseconds * 1000)

    def block_us(self, microseconds):
        self.time_us += microseconds
        self.blocked_us += microseconds

    def read_level(self, gpio):
        net = {gpio}
        for _ in self.joined:
            net = net.union(*(pair for pair in self.joined if not net.isdisjoint(pair)))
        levels = {self.outputs[member] for member in net & self.outputs.keys()}
        assert len(levels) < 2, f"outputs at both levels are joined: {net}"
        if net & self.grounded:
            return 0
        if levels:
            return levels.pop()
        return int(gpio in self.pulled_up or gpio in self.module_pull_ups)  # pads reset pulled down

    def log_clock(self):
        self.clock_log.append((self.time_us, self.clock_hz, self.vreg))


chip = Chip()
