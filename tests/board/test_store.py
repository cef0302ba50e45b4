"""The store on MicroPython and real littlefs, with the power cut at every write to the flash."""

import os
import subprocess
from pathlib import Path

from tools.stand_in.fake_pico import MICROPYTHON

SCRIPT = """
import vfs
from sonardeck.board.store import Store

class Flash:
    read_status = 0
    def __init__(self, image):
        self.image, self.writes_left = bytearray(image), 1 << 20
    def readblocks(self, block, buffer, offset=0):
        buffer[:] = self.image[block * 4096 + offset :][: len(buffer)]
        return self.read_status
    def writeblocks(self, block, buffer, offset=0):
        self.writes_left -= 1
        if self.writes_left >= 0:
            at = block * 4096 + offset
            self.image[at : at + len(buffer)] = buffer
    def ioctl(self, request, argument):
        return {4: 16, 5: 4096}.get(request, 0)

def mount(flash):
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/")
    return Store()

blank = Flash(b"\\xff" * 16 * 4096)
vfs.VfsLfs2.mkfs(blank, progsize=256)
store = mount(blank)
store.write("old", b"o" * 10)
store.append("log", b"0123456789")
store.write("gone", b"")
store.rename("gone", "going")
store.remove("going")
names = sorted(store.list_files())
print(names, store.read("log", 2, 3), store.read("log", 99), store.read("none"))

for put, name in ((Store.write, "old"), (Store.write, "new"), (Store.append, "log")):
    sizes = set()
    for writes in range(12):
        flash = Flash(blank.image)
        store = mount(flash)
        flash.writes_left = writes
        try:
            put(store, name, b"n" * 3000)
        except OSError:
            pass
        store = mount(Flash(flash.image))
        sizes.add(len(store.read(name)) if name in store.list_files() else -1)
    print(name, sorted(sizes))

flash = Flash(blank.image)
store = mount(flash)
flash.read_status = -5
try:
    print(store.read("old"))
except OSError as error:
    print("errno", error.errno)
"""


def test_a_power_cut_leaves_the_old_content_or_the_new():
    environment = os.environ | {"MICROPYPATH": str(Path(__file__).parents[2] / "firmware")}
    output = subprocess.check_output([MICROPYTHON, "-c", SCRIPT], env=environment, text=True)
    assert output.splitlines() == [
        "['log', 'old'] b'234' b'' None",
        "old [10, 3000]",
        "new [-1, 3000]",
        "log [10, 3010]",
        "errno 5",  # a read error is not reported as a missing file
    ]
