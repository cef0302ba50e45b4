"""Replaces a board's firmware as a transaction: any failure restores the previous firmware.

If the flash has room for both versions, the new files are staged and verified beside the old ones,
which are then moved to a backup directory. Otherwise the old files are backed up to this computer's
memory and replaced in place. While the files are a mixture there is no main.py, so a board that
loses power boots to the REPL, and the next run completes the installation.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count

from sonardeck.board.startup import ARCHIVE, IMAGE, LOADER_PASSED
from sonardeck_sim.flashing.bundle import MAIN_PATH, Bundle, is_sonardeck_main
from sonardeck_sim.flashing.pico import BoardError, BootScriptError, FlashFullError, Pico
from sonardeck_sim.flashing.storage_space import DIRECTORY_BLOCKS, count_blocks, describe_full_flash
lazy from sonardeck_sim.flashing import build_cache
lazy from sonardeck_sim.flashing.image import count_linked_blocks

LINKED_PATH = IMAGE + ".linked"
LOADER_OUTPUT_PATHS = {LOADER_PASSED, LINKED_PATH, IMAGE + ".stamp"}  # the board writes these
FIRMWARE_DIRECTORY = "/sonardeck"
BACKUP_DIRECTORY = FIRMWARE_DIRECTORY + "/.backup"
STAGED_SUFFIX = ".new"
SPARE_BLOCKS = 10  # for the backup directory, the owner's data and what a first start writes

type ProgressCallback = Callable[[float], None]


def find_changed_files(pico: Pico, files: Bundle) -> Bundle:
    """Return those of `files` that the board lacks, or has with other content."""
    digests = pico.compute_digests(list(files))
    return {path: data for path, data in files.items() if digests[path] != sha256(data).digest()}


@contextmanager
def install_firmware(pico: Pico, bundle: Bundle, on_progress: ProgressCallback) -> Iterator[str]:
    """Install `bundle` and yield a summary. A BoardError in the block rolls the board back."""
    boot_note = _soft_reset(pico)
    transaction = _Transaction(pico, bundle)
    try:
        yield transaction.apply_changes(on_progress) + boot_note
    except BoardError as error:
        transaction.roll_back()
        if isinstance(error, FlashFullError):
            error = BoardError(describe_full_flash(transaction.other_files, error.missing_blocks))
        outcome = "keeps the firmware that it had" if transaction.had_main else "has no firmware"
        raise BoardError(f"{error}\n  the board {outcome}{boot_note}") from None
    transaction.commit()


def replace_files(pico: Pico, files: Bundle) -> None:
    """Replace each file atomically, even if the cable is unplugged."""
    changed = find_changed_files(pico, files)
    _stage_files(
        pico, {path + STAGED_SUFFIX: data for path, data in changed.items()}, lambda _: None
    )
    for path in changed:
        pico.rename(path + STAGED_SUFFIX, path)


class _Transaction:
    def __init__(self, pico: Pico, bundle: Bundle) -> None:
        self._pico, self._bundle = pico, bundle
        sizes = pico.get_file_sizes("")
        self._sizes = {path: size for path, size in sizes.items() if _is_firmware(path)}
        self.other_files = {path: size for path, size in sizes.items() if not _is_firmware(path)}
        self.had_main = MAIN_PATH in sizes
        self._changed = find_changed_files(pico, bundle)
        self._staged = {path + STAGED_SUFFIX: data for path, data in self._changed.items()}
        obsolete = self._sizes.keys() - bundle.keys() - self._staged.keys()
        if IMAGE in bundle and not self._changed:
            obsolete -= LOADER_OUTPUT_PATHS
        # An interrupted run leaves these, and no firmware uses them.
        self._leftovers = {
            path for path in obsolete if path.endswith(STAGED_SUFFIX) or BACKUP_DIRECTORY in path
        }
        self._obsolete = obsolete - self._leftovers
        self._untouched = self._sizes.keys() - self._staged.keys()  # still at their original paths
        self._moved: dict[str, str] = {}  # backup paths on the board, keyed by original path
        self._downloaded: Bundle = {}
        self._is_in_progress = False  # whether the previous firmware has been disabled

    def apply_changes(self, on_progress: ProgressCallback) -> str:
        """Put the new firmware in place, and return a summary."""
        pico, changed = self._pico, self._changed
        self._remove_files(self._leftovers)
        if not changed and not self._obsolete:
            return "already up to date"
        unsent = find_changed_files(pico, self._staged)
        outdated = sorted((changed.keys() & self._sizes.keys() | self._obsolete) - {MAIN_PATH})
        has_room_for_both = self._check_space(unsent)
        if has_room_for_both:
            _stage_files(pico, unsent, on_progress)
        elif self.had_main:
            # A board relinks itself.
            self._download_backups([path for path in outdated if path != LINKED_PATH])

        main_note = self._disable_main()
        if has_room_for_both:
            for index, path in enumerate(outdated):
                self._move_to_backup(path, f"{BACKUP_DIRECTORY}/{index}")
        self._remove_files(set(outdated) - self._moved.keys())
        if not has_room_for_both:
            _stage_files(pico, unsent, on_progress)
        for path in [*sorted(changed.keys() - {MAIN_PATH}), MAIN_PATH]:
            pico.rename(path + STAGED_SUFFIX, path)
        removed_count = len(self._obsolete - LOADER_OUTPUT_PATHS)
        removed = f", {removed_count} removed" if removed_count else ""
        return (
            f"{len(changed)} of {len(self._bundle)} files copied and verified{removed}{main_note}"
        )

    def commit(self) -> None:
        for path in self._bundle.keys() & {IMAGE, ARCHIVE}:  # for the next _download_backups
            build_cache.write_entry(sha256(self._bundle[path]).digest(), self._bundle[path])
        self._remove_files(
            {path for path in self._moved.values() if path.startswith(BACKUP_DIRECTORY)}
        )

    def roll_back(self) -> None:
        pico = self._pico
        pico.soft_reset()  # closes a file that a failed write left open
        present = set(filter(_is_firmware, pico.list_files("")))
        if not self._is_in_progress:
            self._remove_files(present & self._staged.keys())
            return
        if MAIN_PATH in present:
            pico.rename(MAIN_PATH, MAIN_PATH + STAGED_SUFFIX)
        self._remove_files(
            present
            - self._untouched
            - {*self._moved.values(), MAIN_PATH, MAIN_PATH + STAGED_SUFFIX}
        )
        for path, backup_path in self._moved.items():
            if path != MAIN_PATH:
                pico.rename(backup_path, path)
        missing = find_changed_files(pico, self._downloaded)
        main_content = missing.pop(MAIN_PATH, None)
        _stage_files(pico, missing, lambda _: None)
        if MAIN_PATH in self._moved:
            pico.rename(self._moved[MAIN_PATH], MAIN_PATH)
        elif main_content:
            replace_files(pico, {MAIN_PATH: main_content})
        self._remove_files({MAIN_PATH + STAGED_SUFFIX} & set(pico.list_files("")))

    def _check_space(self, unsent: Bundle) -> bool:
        """Whether both versions fit. Raises FlashFullError if even the new one alone cannot."""
        free_blocks = self._pico.count_free_blocks()
        linked_blocks = count_linked_blocks(self._bundle[IMAGE]) if IMAGE in self._bundle else 0
        new_blocks = count_blocks({path: len(data) for path, data in self._bundle.items()})
        current = {path: self._sizes[path] for path in self._sizes.keys() - self._leftovers}
        missing_blocks = new_blocks + linked_blocks - count_blocks(current) - free_blocks
        if missing_blocks > 0:
            raise FlashFullError(missing_blocks)
        staged_blocks = count_blocks({path: len(data) for path, data in unsent.items()})
        split_blocks = DIRECTORY_BLOCKS * (len(unsent) // 4)  # directories grow with their entries
        return staged_blocks + split_blocks + linked_blocks + SPARE_BLOCKS <= free_blocks

    def _download_backups(self, paths: list[str]) -> None:
        """A file that this computer has flashed is taken from its cache, by its digest."""
        for path, digest in self._pico.compute_digests(paths).items():
            cached = build_cache.read_entry(digest) if digest else None
            self._downloaded[path] = cached or self._pico.read(path)
        for path in find_changed_files(self._pico, self._downloaded):
            raise BoardError(f"the backup of {path} arrived damaged: run this again")

    def _disable_main(self) -> str:
        """Move main.py away. Another program's is kept under a new name, which the result gives."""
        pico, note = self._pico, ""
        if self.had_main and not is_sonardeck_main(content := pico.read(MAIN_PATH)):
            new_path = _find_unused_path(pico, "main")
            self._move_to_backup(MAIN_PATH, new_path)
            note = f"; the main.py that was there is now {new_path[1:]}"
        elif self.had_main:
            self._downloaded[MAIN_PATH] = content
            if MAIN_PATH in self._changed:
                pico.execute_statement(f"os.remove({MAIN_PATH!r})")
            else:
                pico.rename(MAIN_PATH, MAIN_PATH + STAGED_SUFFIX)
        self._is_in_progress = True
        return note

    def _move_to_backup(self, path: str, backup_path: str) -> None:
        self._pico.rename(path, backup_path)
        self._moved[path] = backup_path
        self._untouched.discard(path)

    def _remove_files(self, paths: set[str]) -> None:
        for path in sorted(paths):
            self._pico.execute_statement(f"os.remove({path!r})")
            self._untouched.discard(path)
        # An empty directory would hide a module of its name.
        self._pico.execute_statement(f"prune({FIRMWARE_DIRECTORY!r})")


def _is_firmware(path: str) -> bool:
    return path in (MAIN_PATH, MAIN_PATH + STAGED_SUFFIX) or path.startswith(
        FIRMWARE_DIRECTORY + "/"
    )


def _soft_reset(pico: Pico) -> str:
    """A boot.py that blocks would block main.py too, so it is renamed. The result says so."""
    try:
        pico.soft_reset()
    except BootScriptError:
        new_path = _find_unused_path(pico, "boot")
        pico.rename("/boot.py", new_path)
        pico.soft_reset()
        return f"; its boot.py did not return, and is now {new_path[1:]}"
    return ""


def _find_unused_path(pico: Pico, stem: str) -> str:
    names = pico.evaluate_expression("os.listdir('/')")
    return next(f"/{name}" for number in count(1) if (name := f"{stem}-{number}.py") not in names)


def _stage_files(pico: Pico, files: Bundle, on_progress: ProgressCallback) -> None:
    total_bytes = sum(map(len, files.values())) or 1
    sent_bytes = 0

    def count_sent(size: int) -> None:
        nonlocal sent_bytes
        sent_bytes += size
        on_progress(sent_bytes / total_bytes)

    for path, data in files.items():
        pico.write(path, data, count_sent)
    for path in find_changed_files(pico, files):
        raise BoardError(f"{path.removesuffix(STAGED_SUFFIX)} arrived damaged: run this again")
