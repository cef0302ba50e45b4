"""Reads and updates the user data on a board."""

import sys

from sonardeck.user_data import DIRECTORY, FILES
from sonardeck_sim.flashing.pico import BoardError, Pico
lazy from sonardeck_sim.flashing.install import STAGED_SUFFIX, replace_files
lazy from sonardeck_sim.owner_data.charts import MAX_CHARTS
lazy from sonardeck_sim.owner_data.user_data import UserData

PARTS = ("charts", "box", "all")


def read_user_data(pico: Pico) -> UserData:
    paths = pico.list_files(DIRECTORY)
    names = [name for name in FILES if f"{DIRECTORY}/{name}" in paths]
    return UserData.from_files({name: pico.read(f"{DIRECTORY}/{name}") for name in names})


def merge_user_data(old_data: UserData, new_data: UserData, parts_to_remove: set[str]) -> UserData:
    """Merge `new_data` into `old_data` less `parts_to_remove`. Raise BoardError if too large."""
    charts = {} if parts_to_remove & {"charts", "all"} else old_data.charts
    box = {} if parts_to_remove & {"box", "all"} else old_data.box
    merged = UserData(charts | new_data.charts, box | new_data.box)
    if len(merged.charts) > MAX_CHARTS:
        raise BoardError(f"a board takes {MAX_CHARTS} charts at most: add `--forget charts`")
    return merged


def update_user_data(pico: Pico, new_data: UserData, parts_to_remove: set[str]) -> UserData:
    """Remove `parts_to_remove` from the board, add `new_data`, and return the board's data."""
    old_data = read_user_data(pico)
    merged = merge_user_data(old_data, new_data, parts_to_remove)
    files = {f"{DIRECTORY}/{name}": content for name, content in merged.to_files().items()}
    if merged != old_data:
        replace_files(pico, files)
    for path in pico.list_files(DIRECTORY):
        if (
            path.removesuffix(STAGED_SUFFIX).removeprefix(f"{DIRECTORY}/") in FILES
            and path not in files
        ):
            pico.execute_statement(f"os.remove({path!r})")
    return read_user_data(pico) if merged != old_data else old_data


def warn_if_editions_differ(user_data_by_port: dict[str, UserData]) -> None:
    """Print a warning unless all the boards have the same user data."""
    if len({board_data.edition for board_data in user_data_by_port.values()}) > 1:
        editions = ", ".join(
            f"{port} has {user_data_by_port[port].edition}" for port in sorted(user_data_by_port)
        )
        print(
            f"warning: boards with unlike own data cannot play together ({editions}): run "
            "`sonardeck flash --forget all` with the --box and --chart that all should have",
            file=sys.stderr,
        )
