"""Builds the files of a board: ordinary .mpy files, or one image and its loader."""

import struct
from functools import cache
from itertools import accumulate
from pathlib import Path, PurePosixPath
lazy from hashlib import sha256

import sonardeck
from sonardeck.board import archive
from sonardeck.board.crash import BUILD_PATH
from sonardeck.board.startup import ARCHIVE, IMAGE
from sonardeck_sim.locales import ENGLISH
lazy from sonardeck_sim.flashing import board_language, build_cache, image, mpy
lazy from sonardeck_sim.flashing.folding import ConstantFolder
lazy from sonardeck_sim.flashing.mpy import compile_module as compile_module

PACKAGE_DIRECTORY = Path(sonardeck.__file__).parent
MAIN_PATH = "/main.py"
MAIN_SOURCE = b"from sonardeck.board.startup import launch\n\nlaunch()\n"
# A script that begins with this can import the image's modules.
INSTALL = b"from sonardeck.board.loader import install; install()\n"

_LOADER = "sonardeck/board/loader"
# These are needed before the image can be used, so each is a file of its own.
_BOOTSTRAP_PATHS = (
    "sonardeck/__init__.py",
    "sonardeck/board/__init__.py",
    "sonardeck/board/pins.py",
    "sonardeck/board/startup.py",
    _LOADER + "/",
)
# These report a failure, which may be the loader's. So they are files as well as in the image.
_FAILURE_REPORT_PATHS = (
    "sonardeck/keys.py",
    *(f"sonardeck/board/{name}.py" for name in ("failure", "crash", "store", "oled", "lamp")),
)
# This sets the clock before the image is used, and is imported from the image later.
_DUPLICATED_PATHS = ("sonardeck/board/hardware.py", *_FAILURE_REPORT_PATHS)
# Only a computer replays and debriefs a game. `doctor` sends the probes to a board as source.
_HOST_ONLY = ("/report.py", "/reporting.py", "/board/probes.py")
# Path prefixes of the files that mount the archive, or report a failure to do so.
_OUTSIDE_THE_ARCHIVE = tuple(
    "/" + name.removesuffix("py").removesuffix("/")
    for name in ("main.py", "sonardeck/board/archive.py", *_BOOTSTRAP_PATHS, *_DUPLICATED_PATHS)
)

Bundle = dict[str, bytes]  # by path on the board
Sources = dict[str, str]  # by path from the firmware's directory


@cache
def load_sources(package: Path = PACKAGE_DIRECTORY) -> Sources:
    """Return the constant-folded sources. On a board, main.py is a module of the package."""
    paths = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*.py")}
    # A wheel carries main.py inside the package; a checkout has it beside the package.
    paths.setdefault("sonardeck/main.py", package.with_name("main.py"))
    constant_folder = ConstantFolder(package.parent)
    return {
        name: constant_folder.fold_module(paths[name])
        for name in sorted(paths)
        if not name.endswith(_HOST_ONLY)
    }


def build_bundle(plain: bool = False, language: str = ENGLISH) -> Bundle:
    """Return every file that `sonardeck flash` owns on a board."""
    key = build_cache.compute_key(PACKAGE_DIRECTORY, PACKAGE_DIRECTORY.parent.glob("main.py"))
    sources = board_language.build_sources(language, plain)
    key += sha256(repr(sources).encode()).digest()
    if plain:
        files = build_cache.load_or_build(
            "plain", key, lambda: compile_files(_remove_loader(load_sources() | sources))
        )
    else:
        files = build_cache.load_or_build(
            f"image-{language}", key, lambda: compile_image(load_sources() | sources)
        )
    files = files | board_language.build_files(language, plain)
    return {MAIN_PATH: MAIN_SOURCE, BUILD_PATH: compute_build_hash().encode()} | files


def compute_build_hash() -> str:
    """Return a short hash of the firmware's sources, which is the same on any computer."""
    paths = {*PACKAGE_DIRECTORY.rglob("*.py"), *PACKAGE_DIRECTORY.parent.glob("main.py")}
    sources = sorted(path.read_text(encoding="utf-8") for path in paths)
    return sha256("\0".join(sources).encode()).hexdigest()[:10]


def is_sonardeck_main(content: bytes) -> bool:
    """Whether a main.py with this content launches any release of Sonardeck."""
    return b"from sonardeck.board" in content


def filter_for_pico(plain: Bundle) -> Bundle:
    """The same modules in one archive, which fits a Pico's flash. It runs on a Pico 2 as well."""
    modules = {
        path: data for path, data in plain.items() if path not in (MAIN_PATH, *board_language.PATHS)
    }
    separate_files = {
        path: data
        for path, data in plain.items()
        if path.startswith((*_OUTSIDE_THE_ARCHIVE, BUILD_PATH, *board_language.PATHS))
    }
    return separate_files | {ARCHIVE: _pack_archive(modules)}


def _pack_archive(modules: Bundle) -> bytes:
    """board/archive.py describes the format."""
    offsets = dict(zip(modules, accumulate(map(len, modules.values()), initial=0)))
    directories = {str(parent) for path in modules for parent in PurePosixPath(path).parents[:-1]}
    buckets = [b""] * archive.BUCKET_COUNT
    for path, offset in sorted((offsets | dict.fromkeys(directories, archive.DIRECTORY)).items()):
        buckets[archive.get_bucket_index(path)] += f"\n{path} {offset}".encode()
    header = struct.Struct(f"<{len(buckets) + 1}I")
    bucket_offsets = accumulate(map(len, buckets), initial=header.size)
    return b"".join([header.pack(*bucket_offsets), *buckets, *modules.values()])


def _remove_loader(texts: Sources) -> Sources:
    """Keep only the loader's `install`, which does nothing without an image."""
    kept = {name: text for name, text in texts.items() if not name.startswith(_LOADER + "/")}
    return kept | {_LOADER + ".py": texts[_LOADER + "/__init__.py"]}


def compile_files(texts: Sources) -> Bundle:
    return {f"/{name[:-3]}.mpy": code for name, code in mpy.compile_modules(texts).items()}


def compile_image(texts: Sources, target: image.Target | None = None) -> Bundle:
    """Return the loader's files, and an image of the other sources, by default for a Pico."""
    module_texts = {}
    for name, text in texts.items():
        if not name.startswith(_BOOTSTRAP_PATHS):
            path = name.removesuffix(".py")
            if path.endswith("/__init__"):
                path = path.removesuffix("/__init__")
                text = f"__path__ = '/{path}'; {text}"
            # Tracebacks name the module and not its file, as each name costs the board some heap.
            module_texts[path.replace("/", ".")] = text
    standalone_paths = _BOOTSTRAP_PATHS + _DUPLICATED_PATHS
    files = compile_files(
        {name: text for name, text in texts.items() if name.startswith(standalone_paths)}
    )
    return files | {IMAGE: image.pack_image(module_texts, target or image.PICO)}
