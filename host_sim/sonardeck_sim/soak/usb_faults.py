"""The faults of a table with a computer."""

from sonardeck_sim.usb.virtual import Computer, VirtualLine

from .faults import Fault, FaultContext, FaultSteps
from .tables import PAGE, USB
from .usb_tables import HubOnUsbTable, TableWithComputer


def _get_computer(context: FaultContext) -> Computer:
    assert isinstance(context.table, TableWithComputer)
    return context.table.computer


def _draw_absence_ms(context: FaultContext) -> int:
    """Return a random duration. Half of them are longer than the other players wait."""
    return context.draw_duration_ms() + context.rng.choice((0, 6000))


def _unplug_console(context: FaultContext) -> FaultSteps:
    computer = _get_computer(context)
    computer.unplug_console(context.board, has_own_supply=context.rng.randrange(2) == 1)
    yield _draw_absence_ms(context)
    computer.plug_console(context.board)


def _change_team(context: FaultContext) -> FaultSteps:
    """Move a console to the other team, and then back."""
    computer, team = _get_computer(context), context.table.get_team(context.board)
    assert team is not None
    computer.usb.seating.assign_team(context.board.number, 1 - team)
    yield _draw_absence_ms(context)
    computer.usb.seating.assign_team(context.board.number, team)


def _stall_line(context: FaultContext, line: VirtualLine | None) -> FaultSteps:
    """Delay the bytes in one direction, and then deliver them all."""
    if line:
        direction = context.rng.choice((line.cable.up, line.cable.down))
        normal_delay_us, stall_ms = direction.delay_us, 2 * context.draw_duration_ms()
        direction.delay_us = 1000 * stall_ms
        yield 100
        direction.delay_us = normal_delay_us
        yield stall_ms


def _stall_console(context: FaultContext) -> FaultSteps:
    yield from _stall_line(context, _get_computer(context).find_line(context.board))


def _close_page(context: FaultContext) -> FaultSteps:
    assert isinstance(context.table, TableWithComputer)
    context.table.closed_pages.add(context.board)
    yield _draw_absence_ms(context)
    context.table.closed_pages.remove(context.board)


def _unplug_hub(context: FaultContext) -> FaultSteps:
    assert isinstance(context.table, HubOnUsbTable)
    context.table.hub_cable.is_plugged = False
    yield _draw_absence_ms(context)
    context.table.hub_cable.is_plugged = True


def _stall_hub(context: FaultContext) -> FaultSteps:
    assert isinstance(context.table, HubOnUsbTable)
    yield from _stall_line(context, context.table.hub_cable.line)


def _kill_server(context: FaultContext) -> FaultSteps:
    computer = _get_computer(context)
    computer.stop()
    yield _draw_absence_ms(context)
    computer.start()
    computer.table.restore_power()


GUEST_FAULTS = (
    Fault("console off USB", USB, _unplug_console, 3),
    Fault("console's team changed", USB, _change_team),
    Fault("console's USB stalled", USB, _stall_console),
    Fault("page closed", PAGE, _close_page, 2),
)
USB_HUB_FAULTS = (
    Fault("hub off USB", "hub's USB", _unplug_hub, 4),
    Fault("hub's USB stalled", "hub's USB", _stall_hub, 2),
    Fault("server killed beside a hub", "computer", _kill_server, 3),
)
