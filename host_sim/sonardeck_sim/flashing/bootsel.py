"""Blank Picos. In BOOTSEL mode a Pico is a USB drive, and takes MicroPython as a .uf2 file."""

import struct
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from string import ascii_uppercase

from sonardeck_sim.errors import FAILED, CommandError

MOUNT_PATTERNS = ["/media/*", "/media/*/*", "/run/media/*/*", "/mnt", "/mnt/*", "/Volumes/*"]
MOUNT_PATTERNS += [f"{letter}:/" for letter in ascii_uppercase[3:]]
LABEL_DIRECTORY = Path("/dev/disk/by-label")  # Linux lists a drive here even if nothing mounts it

BLOCK_BYTES = 512
MAGIC = b"UF2\nWQ]\x9e"
MAX_IMAGE_BYTES = 32 << 20


@dataclass(frozen=True)
class Model:
    name: str
    label: str  # of the drive, and its Board-ID
    family: int  # of the UF2 blocks that it takes
    download: str


PICO = Model("Pico", "RPI-RP2", 0xE48BFF56, "https://micropython.org/download/RPI_PICO/")
PICO_2 = Model("Pico 2", "RP2350", 0xE48BFF59, "https://micropython.org/download/RPI_PICO2/")
MODELS = (PICO, PICO_2)


@dataclass(frozen=True)
class Image:
    """A complete .uf2 file for one of MODELS."""

    path: Path
    content: bytes
    model: Model

    @staticmethod
    def load(path: Path) -> Image:
        try:
            with path.open("rb") as file:
                content = file.read(MAX_IMAGE_BYTES)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from None
        if not content.startswith(MAGIC):
            raise CommandError(f"{path}: not a .uf2 file")
        # A block's header ends with how many blocks its family has, and the family.
        starts = range(0, len(content) - BLOCK_BYTES + 1, BLOCK_BYTES)
        blocks = [struct.unpack_from("<II", content, start + 24) for start in starts]
        for model in MODELS:
            counts = [count for count, family in blocks if family == model.family]
            if counts and len(counts) >= counts[0]:
                return Image(path, content, model)
            if counts or not blocks:
                raise CommandError(f"{path}: the file is cut short: download it again")
        raise CommandError(f"{path}: not an image for a Pico, or for a Pico 2's Arm cores")

    def copy_to(self, drive: Path) -> None:
        try:
            (drive / "micropython.uf2").write_bytes(self.content)
        except OSError as error:
            # The Pico restarts on the last block, and may remove its drive before the close.
            if (drive / "INFO_UF2.TXT").exists():
                raise CommandError(f"{drive}: cannot write: {error.strerror}", FAILED) from None


def find_drives() -> dict[Path, Model]:
    models_by_drive = {}
    for pattern in MOUNT_PATTERNS:
        for info_file in map(Path, sorted(glob(f"{pattern}/INFO_UF2.TXT"))):
            for model in MODELS:
                if f"Board-ID: {model.label}" in info_file.read_text(errors="replace"):
                    models_by_drive[info_file.parent] = model
    return models_by_drive


def find_unmounted_device() -> Path | None:
    """Return the device of a Pico in BOOTSEL mode, for when find_drives() finds none."""
    return next(
        (
            LABEL_DIRECTORY / model.label
            for model in MODELS
            if (LABEL_DIRECTORY / model.label).exists()
        ),
        None,
    )
