"""Boots a board as the hub, or as a console: linked to a hub, linked to a computer, or standalone.

On a board this is the module `sonardeck.main`, and sonardeck/board/startup.py calls `start`.
"""

import os
import time
from binascii import crc32

import machine

from sonardeck.board import heap, pins, startup
from sonardeck.board.clock import Clock
from sonardeck.board.keypad import Keypad
from sonardeck.board.ports import HubPort, Port, UsbMonitor
from sonardeck.board.store import Store
from sonardeck.link import BAUD
from sonardeck.link.frames import SHORT_FRAME, VERSION, Framer
from sonardeck.loading import has_free_heap, import_temporarily
from sonardeck.ticks import get_elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonardeck import devices
    from sonardeck.board.usb import UsbPort
    from sonardeck.hub import Hub
    from sonardeck.hub.gateway import Gateway

WATCHDOG_MS = 5000  # the slowest save takes about 1.2 s
RESTART_WATCHDOG_MS = 8388  # the chip's maximum
TASK_INTERVAL_MS = 32
REFEREE_BYTES = 80_000  # of heap. A Pico with ordinary .mpy files has about half as much free
OLED_PROBE_INTERVAL_MS = 1000
REFEREE_TIMEOUT_MS = 1100  # at boot. A computer greets at least once a second

board: "HubBoard | ConsoleBoard | None" = None  # so that `sonardeck doctor` finds the game's heap


def generate_seed() -> int:
    """Return 24 random bits."""
    return int.from_bytes(os.urandom(3), "little")


def compute_board_id() -> int:
    checksum: int = crc32(machine.unique_id())
    return checksum & 0xFFFFFF


def create_hub_port(team: int, has_multiplexer: bool) -> "devices.HubPort":
    if has_multiplexer:
        return HubPort(team, BAUD)
    from sonardeck.link.single_socket import SingleSocketPort

    return SingleSocketPort(Port(team, pins.HUB_TX[team], pins.HUB_RX[team], BAUD))


class HubBoard:
    def __init__(self, clock: Clock, store: Store, settings: dict[str, str]) -> None:
        # Each kind of board imports only what it runs, to save heap.
        from sonardeck.board.lamp import Lamp
        from sonardeck.hub import Hub

        self._button = Keypad((pins.HUB_BUTTON,), clock)
        self._clock = clock
        self._store = store
        self._board_id = compute_board_id()
        self._lamp = Lamp(is_hub=True)
        self._usb = UsbMonitor(clock)
        self._gateway: Gateway | None = None
        has_multiplexers = settings["multiplexers"] == "yes"
        ports = [create_hub_port(team, has_multiplexers) for team in (0, 1)]
        self.hub = Hub(ports, store, clock, generate_seed())
        self.hub.table.set_default_pace()
        self.step = self.hub.step

    def run_periodic_tasks(self) -> None:
        table, lamp = self.hub.table, self._lamp
        if self._button.read() == 0:
            table.toggle_pause()
        if self.hub.is_time_to_collect():
            heap.collect_garbage()
        pattern = lamp.STEADY if self.hub.has_console else lamp.SLOW
        lamp.show_pattern(lamp.FAST if table.is_halted else pattern, self._clock.now_ms())
        computer = self._usb.poll_computer(self._gateway is not None)
        if computer:
            self._serve_computer(computer)
        elif self._gateway:
            self._gateway, self.step = None, self.hub.step

    def halt_outputs(self) -> None:
        self._lamp.show_pattern(0, 0)

    def _serve_computer(self, computer: "UsbPort") -> None:
        from sonardeck.board import usb
        from sonardeck.hub.gateway import Gateway

        computer.send_introduction(usb.HUB, self._board_id, VERSION)
        if not self._gateway:
            self._gateway = Gateway(self.hub, self._store, computer)
            self.step = self._step_with_gateway

    def _step_with_gateway(self) -> None:
        assert self._gateway
        self.hub.step()
        self._gateway.step(self._clock.now_ms())


class ConsoleBoard:
    """A console. It runs the referee itself until it detects a hub or computer, then resets."""

    def __init__(self, clock: Clock, store: Store, settings: dict[str, str]) -> None:
        # The UART comes first, to catch a hub's polls while the rest is loading.
        self._uart_port = Port(0, pins.LINK_TX, pins.LINK_RX, BAUD)
        start_ms = clock.now_ms()
        from sonardeck.board.buzzer import Buzzer
        from sonardeck.board.oled import Oled
        from sonardeck.board.panel import Panel

        if settings["keypad"] == "matrix":
            from sonardeck.board.matrix_keypad import MatrixKeypad

            self._keypad: Keypad = MatrixKeypad(clock)
        else:
            self._keypad = Keypad(pins.KEYS, clock)
        self._clock = clock
        self._store = store
        self._buzzer = Buzzer()
        self._panel = Panel(clock, int(settings["supply_ma"]))
        self._oled = Oled()
        self._oled_probed_ms = clock.now_ms()
        # Only needs to detect a hub, so a buffer for one poll is enough.
        self._hub_detector = Framer(
            self._uart_port, max_send_bytes=0, max_receive_bytes=SHORT_FRAME
        )
        self.hub: Hub | None = None
        self._is_uboat_requested = False
        self._usb = UsbMonitor(clock)
        self._board_id = compute_board_id()
        self.is_alone = self._is_on_usb = self._is_in_uboat = False
        self._start_console(self._uart_port)
        self._wait_for_referee(start_ms)

    def step(self) -> None:
        self.console.step()
        if self.hub:
            self.hub.step()
        elif self.console.is_time_to_collect():
            heap.collect_garbage()

    def run_periodic_tasks(self) -> None:
        if self._is_uboat_requested:
            self._load_uboat()
        if self.is_alone and not self.console.is_picture_pending:
            heap.collect_above_threshold()
        computer = self._usb.poll_computer(self._is_on_usb)
        if not self._is_in_uboat:
            self._reset_if_referee_changed(computer is not None)
        if computer:
            self._send_introduction(computer)
        now_ms = self._clock.now_ms()
        if get_elapsed_ms(self._oled_probed_ms, now_ms) >= OLED_PROBE_INTERVAL_MS:
            self._oled_probed_ms = now_ms
            self._oled.probe_module()
        self._oled.send_stale_page()

    def halt_outputs(self) -> None:
        self._buzzer.shut_down()

    def _detect_hub(self) -> bool:
        return self._hub_detector.receive() > 0 or self._hub_detector.has_version_mismatch

    def _reset_if_referee_changed(self, has_computer: bool) -> None:
        """Only a reset frees all the heap that a standalone console's referee allocated."""
        if self.is_alone and (has_computer or self._detect_hub()):
            if self.hub:
                self.hub.table.save()
            if not has_computer:
                machine.reset()  # by the time it has loaded, the hub is polling
            machine.WDT(timeout=RESTART_WATCHDOG_MS)  # it keeps running while the board loads
            machine.soft_reset()  # unlike a hard reset, this keeps USB connected
        if self._is_on_usb and (self._detect_hub() or not has_computer):
            machine.reset()

    def _send_introduction(self, computer: "UsbPort") -> None:
        from sonardeck.board import usb

        if self._is_on_usb:
            role = usb.CONSOLE
        else:
            role = usb.IN_U_BOAT if self._is_in_uboat else usb.ON_A_HUB
        computer.send_introduction(role, self._board_id, VERSION, self._panel.is_powered())

    def _start_console(self, port: "devices.Port") -> None:
        from sonardeck.console import Console

        self._buzzer.set_tone(0)
        peripherals = self._panel, self._oled, self._keypad, self._buzzer
        self.console = Console(
            *peripherals, port, self._clock, generate_seed(), self._board_id, self._store
        )
        self.console.state.navigation.open_uboat = self._request_uboat

    def _request_uboat(self) -> None:
        self._is_uboat_requested = True  # deferred: the calling page will be unloaded

    def _load_uboat(self) -> None:
        """Replace Captain Sonar's modules with U-Boat's. Only a reset frees all of that heap."""
        self._is_uboat_requested, self._is_in_uboat = False, True
        self._buzzer.set_tone(0)  # nothing would end the key's click while the modules load
        if self.hub:
            self.hub.table.save()
        self.hub = self.console.state.navigation.menu = None
        self.console.unload_captain_sonar(machine.reset)
        heap.start_loading()
        self.console.open_uboat()
        heap.finish_loading()
        self.console.redraw()

    def _wait_for_referee(self, start_ms: int) -> None:
        """Wait up to REFEREE_TIMEOUT_MS, or a fast boot would miss the referee that it reset
        for.
        """
        while not self._detect_hub():
            computer = self._usb.poll_computer(False)
            if computer:
                self._is_on_usb = True
                self._start_console(computer)
                return
            if get_elapsed_ms(start_ms, self._clock.now_ms()) >= REFEREE_TIMEOUT_MS:
                self._start_standalone()
                return
            time.sleep_ms(10)

    def _start_standalone(self) -> None:
        from sonardeck.link.memory import MemoryHubPort

        self.is_alone = True
        if not has_free_heap(REFEREE_BYTES):
            self._start_console(MemoryHubPort().connect_console())
            self.console.state.lacks_heap_for_hub = True
            return
        from sonardeck.hub import Hub

        ports = MemoryHubPort(), MemoryHubPort()
        self.hub = Hub(ports, self._store, self._clock, generate_seed())
        self.hub.table.set_default_pace()
        self._start_console(ports[0].connect_console())


def create_board() -> "HubBoard | ConsoleBoard":
    settings = import_temporarily("board.hardware").read_settings()
    heap.start_loading()
    board = (HubBoard if startup.is_hub() else ConsoleBoard)(Clock(), Store(), settings)
    heap.finish_loading()
    if isinstance(board, ConsoleBoard) and board.is_alone:
        heap.set_standalone_gc_threshold()
    else:
        heap.fill_heap_fragments()
    return board


def run_main_loop(board: "HubBoard | ConsoleBoard") -> None:
    feed_watchdog = machine.WDT(timeout=WATCHDOG_MS).feed
    now_ms = Clock().now_ms
    try:
        while True:
            feed_watchdog()
            board.run_periodic_tasks()
            step, start_ms = board.step, now_ms()
            while get_elapsed_ms(start_ms, now_ms()) < TASK_INTERVAL_MS:
                step()
    finally:
        board.halt_outputs()


def _describe_board(board: "HubBoard | ConsoleBoard") -> str:
    """Return the last keys and the game for a crash report, as far as heap and state allow."""
    details = ""
    try:
        if isinstance(board, ConsoleBoard):
            details = import_temporarily("console.crash_details").describe_console(board.console)
        if board.hub:
            details += import_temporarily("hub.crash_details").describe_game(board.hub.table)
    except Exception:
        pass  # the traceback matters more
    return details


def start() -> None:
    """Boot and run. An exception up to the end of the first step propagates; a later one resets."""
    global board
    board = create_board()
    try:
        board.run_periodic_tasks()
        board.step()
    except BaseException:  # a soft reset is raised as SystemExit
        board.halt_outputs()
        raise
    print(startup.STARTED)
    try:
        run_main_loop(board)
    except Exception as error:
        details = _describe_board(board)
        board = None  # free heap for the report, since the error may be a MemoryError
        from sonardeck.board import failure

        failure.reset_after_crash(error, details)
