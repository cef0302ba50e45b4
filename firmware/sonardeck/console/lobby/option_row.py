"""A list row that steps through the values of a lobby option."""

from ...table.option import Option
from ..state import ConsoleState
from ..ui.content import Row


def create_option_row(
    state: ConsoleState,
    option: Option,
    cycle: list[int] | None = None,
    current_code: int | None = None,
) -> Row:
    """E and W step through `cycle` from `current_code`. Both default to the option's own.

    If `current_code` is not in `cycle`, either key selects the first value.
    """
    options, team = state.snapshot.options, state.snapshot.team
    codes = cycle or option.get_cycle(options)
    code = options[option.code] if current_code is None else current_code

    def change_value(direction: int) -> None:
        index = codes.index(code) + direction if code in codes else 0
        state.commands.send("set", option.code, codes[index % len(codes)])

    value = option.get_value_label(code, team)
    row = Row(option.key, option.get_label(team), change_value, value).with_note(option.help_text)
    row.value_id, row.is_fixed = option.get_value(options).lower(), len(codes) == 1
    return row
