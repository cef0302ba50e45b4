"""Saves a game on real littlefs, then cuts the power at each block write in turn and resumes.

Prints how many writes, saves and roll-overs there were, and how many images resumed.
"""

import vfs

from sonardeck.board.store import Store
from sonardeck.hub.table import Table
from sonardeck.seeded_random import SeededRandom
from sonardeck.table.snapshot import GAME, OFFER
from sonardeck_sim.virtual.scripted_player import step_players
from tests.support.tables import SeatedTable

BLOCK, PAGE, BLOCKS = 4096, 256, 24  # a Pico's geometry, on fewer blocks
BLOCK_COUNT, BLOCK_SIZE, ERASE = 4, 5, 6
DIRECTORY = "/flash/data"
# Allocated first, because a game leaves the heap with no free block of this size.
_game_image, _cut_image, _scratch_image = (bytearray(BLOCK * BLOCKS) for _ in range(3))


class Flash:
    def __init__(self, image):
        """It writes to `image` itself."""
        self.image = image
        self.writes = []

    def readblocks(self, block, buffer, offset=0):
        address = block * BLOCK + offset
        buffer[:] = memoryview(self.image)[address : address + len(buffer)]

    def writeblocks(self, block, data, offset=0):
        self.write_at(block * BLOCK + offset, bytes(data))

    def ioctl(self, operation, block):
        if operation == ERASE:
            self.write_at(block * BLOCK, b"\xff" * BLOCK)
        return {BLOCK_COUNT: BLOCKS, BLOCK_SIZE: BLOCK}.get(operation, 0)

    def write_at(self, address, data):
        self.image[address : address + len(data)] = data
        self.writes.append((address, data))


class CountingStore(Store):
    appends = 0

    def append(self, name, data):
        self.appends += 1
        super().append(name, data)


def mount_flash(flash):
    vfs.mount(vfs.VfsLfs2(flash, progsize=PAGE), "/flash")


def boot_from_image(image):
    """Boot a hub from `image`. Return the outcome, and the recorded orders."""
    _scratch_image[:] = image
    mount_flash(Flash(_scratch_image))
    store, orders = Store(DIRECTORY), []
    table = Table(store, SeededRandom(0), 0)
    table.observer = lambda order, *_: orders.append(str(order))
    outcome = "resumed" if table.phase == OFFER else "no game to resume"
    if table.phase == OFFER:
        table.resume_saved_game()
        while table.phase != GAME and not table.notice:
            table.step(0)
        table.return_to_lobby()  # which must leave a whole record
    assert not table.notice, table.notice
    lines = (store.read("game-0001.game") or b"").decode().split("\n")
    recorded = [line.split(" ", 1)[1] for line in lines if line.startswith("@")]
    assert outcome != "resumed" or recorded == orders
    vfs.umount("/flash")
    return outcome, recorded


def play_game(flash):
    """Returns the orders, and for each save its last write with the orders played by then."""
    mount_flash(flash)
    store = CountingStore(DIRECTORY)
    seated = SeatedTable(seed=5, store=store).set_options({"help": "paper"})
    _cut_image[:], saves = flash.image, []
    flash.writes.clear()
    while "OK: rematch" not in seated.blue[0].lines:
        written = len(flash.writes)
        step_players(seated.table, seated.all, 20_000)
        if len(flash.writes) > written:
            saves.append((len(flash.writes), len(seated.orders)))
    vfs.umount("/flash")
    return seated.orders, saves, store.appends


def format_flash():
    flash = Flash(_game_image)
    for block in range(BLOCKS):
        flash.ioctl(ERASE, block)
    vfs.VfsLfs2.mkfs(flash, progsize=PAGE)
    return flash


def main():
    flash = format_flash()
    orders, saves, appends = play_game(flash)
    image, outcomes = _cut_image, {"resumed": 0, "no game to resume": 0}
    for write_index, (address, data) in enumerate(flash.writes):
        saved_count = max([0] + [played for last, played in saves if last <= write_index])
        for part in (data[: len(data) // 8], data):  # in the middle of the write, and after it
            image[address : address + len(part)] = part
            outcome, recovered = boot_from_image(image)
            assert recovered == orders[: len(recovered)]
            assert len(recovered) >= saved_count, (write_index, len(recovered), saved_count)
            assert outcome == "resumed" or not saved_count or recovered == orders
            outcomes[outcome] += 1
    print(len(flash.writes), len(saves), appends, outcomes["resumed"])


def play_on_full_flash():
    """Old records leave no free block. Prints the files that are left after a game."""
    mount_flash(format_flash())
    store, number = Store(DIRECTORY), 0
    try:
        while True:
            number += 1
            store.append(f"game-{number:04}.game", bytes(3000))
    except OSError:
        seated = SeatedTable(seed=4, store=store)
    seated.play_to_end()
    assert seated.read_record().count("@") == len(seated.orders)
    print(number, " ".join(sorted(store.list_files())))


main()
play_on_full_flash()
