"""Renames a stored file that cannot be read, so that the user can still recover it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .devices import Store


def quarantine_file(store: "Store", name: str, suffix: str = ".bad") -> str:
    """Rename the file, and return its new name. Raises OSError."""
    new_name = find_unused_name(store.list_files(), name, suffix)
    store.rename(name, new_name)
    return new_name


def find_unused_name(names: list[str], name: str, suffix: str = ".bad") -> str:
    """Return `name` + `suffix` or, if that is in `names`, the first free of ".bad2", ".bad3"..."""
    new_name, number = name + suffix, 1
    while new_name in names:
        number += 1
        new_name = name + suffix.rstrip("1") + str(number)
    return new_name
