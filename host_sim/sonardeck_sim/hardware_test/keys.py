"""Asks for each key in turn, and echoes the contact that closes."""

from collections.abc import Iterable

from sonardeck.board import pins
from sonardeck.keys import LEGENDS, MATRIX
from sonardeck_sim.flashing.header import format_pin
from sonardeck_sim.hardware_test.bench import Bench

type Contact = tuple[int, ...]  # as board/probes.py reports it

KEY_TIMEOUT_S = 6

# The legend of each contact, for each value of the keypad setting.
LAYOUTS: dict[str, dict[Contact, str]] = {
    "direct": {(gpio,): legend for gpio, legend in zip(pins.KEYS, LEGENDS, strict=True)},
    "matrix": {
        (row_gpio, column_gpio): legend
        for row_gpio, row in zip(pins.MATRIX_ROWS, MATRIX, strict=True)
        for column_gpio, legend in zip(pins.MATRIX_COLUMNS, row.split(), strict=True)
    },
}


def list_held_keys(bench: Bench, is_hub: bool) -> list[str]:
    """The legend of each closed key in either layout, or else the pins that are joined."""
    if is_hub:
        return ["the button"] if bench.call_probe("read_contacts", (pins.HUB_BUTTON,)) else []
    legends = LAYOUTS["direct"] | LAYOUTS["matrix"]
    contacts = bench.call_probe("read_contacts", pins.KEYS)
    return [legends.get(contact) or describe_contact(contact) for contact in contacts]


def describe_contact(contact: Contact) -> str:
    return " to ".join([*map(format_pin, contact), "ground"][:2])


def check_keys(bench: Bench, keypad: str) -> None:
    layout = LAYOUTS[keypad]
    listener = _ContactListener(bench, pins.KEYS)
    stuck = listener.report_stuck(layout)
    silent: list[Contact] = []
    for expected, legend in layout.items():
        if expected in stuck:
            continue
        bench.report("keys", f"press {legend}")
        contact = listener.wait_for_press()
        if contact is None:
            silent.append(expected)
            bench.report(legend, f"nothing within {KEY_TIMEOUT_S} s")
        elif contact == expected:
            bench.report(legend, f"ok: {describe_contact(contact)}")
        elif len(contact) != len(expected):
            wired = "matrix" if len(contact) == 2 else "direct"
            bench.report_failure(
                legend,
                f"it joins {describe_contact(contact)}, but the board is set to keypad={keypad}: "
                f"run `sonardeck flash --set keypad={wired}`, or move that wire",
            )
            break
        else:
            bench.report_failure(
                legend,
                f"it joins {describe_contact(contact)}, which is {layout.get(contact, 'no key')}, "
                f"and should join {describe_contact(expected)}: wires are swapped or misplaced",
            )
    _report_silent_keys(bench, layout, silent)


def check_hub_button(bench: Bench) -> None:
    """A hub plays without its button, so silence is no failure."""
    contact = (pins.HUB_BUTTON,)
    listener = _ContactListener(bench, contact)
    if not listener.report_stuck({contact: "button"}):
        bench.report("button", "press it, if the hub has one")
        if listener.wait_for_press():
            bench.report("button", f"ok: {describe_contact(contact)}")
        else:
            bench.report("button", f"no press seen: it should join {describe_contact(contact)}")


def _report_silent_keys(bench: Bench, layout: dict[Contact, str], silent: list[Contact]) -> None:
    """If every key of a matrix's row or column is silent, its wire is the likely cause."""
    if len(silent) == len(layout):
        first, *_, last = map(format_pin, sorted({gpio for contact in layout for gpio in contact}))
        cause = "the keypad is unplugged, or the keys' common ground is open"
        bench.report_failure("keys", f"no contact on {first} to {last}: {cause}")
        return
    open_gpios = set()
    for gpio in (*pins.MATRIX_ROWS, *pins.MATRIX_COLUMNS):
        contacts = [contact for contact in layout if gpio in contact]
        if len(contacts) > 1 and set(contacts) <= set(silent):
            open_gpios.add(gpio)
            legends = ", ".join(layout[contact] for contact in contacts)
            bench.report_failure(
                "keys", f"the wire to {format_pin(gpio)} is open: {legends} use it"
            )
    for contact in silent:
        if open_gpios.isdisjoint(contact):
            cause = "a faulty switch or an open joint"
            bench.report_failure(
                layout[contact], f"it does not join {describe_contact(contact)}: {cause}"
            )


class _ContactListener:
    def __init__(self, bench: Bench, gpios: Iterable[int]) -> None:
        self._bench, self._gpios = bench, tuple(gpios)
        self._closed: list[Contact] = bench.call_probe("read_contacts", self._gpios)

    def report_stuck(self, layout: dict[Contact, str]) -> list[Contact]:
        for contact in self._closed:
            self._bench.report_failure(
                layout.get(contact, "keys"),
                f"a short or a held key joins {describe_contact(contact)}",
            )
        return self._closed

    def wait_for_press(self) -> Contact | None:
        """The next contact to close, or None after KEY_TIMEOUT_S without a change."""
        idle_s = 0
        while idle_s < KEY_TIMEOUT_S:
            previous = self._closed
            self._closed = self._bench.call_probe("wait_for_change", self._gpios, previous, 1000)
            if pressed := [contact for contact in self._closed if contact not in previous]:
                return tuple(pressed[0])
            idle_s += self._closed == previous
        return None
