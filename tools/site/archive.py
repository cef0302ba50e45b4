"""Packs the bytecode and the catalogues that the site's worker loads."""

import gzip
import json
import re
from pathlib import Path

import sonardeck
import sonardeck_sim
from sonardeck_sim.flashing.bundle import compile_files
from sonardeck_sim.locales import (
    CONSOLE,
    ENGLISH,
    LANGUAGES,
    WEB,
    compile_buckets,
    load_translations,
)

# Each directory's package name in the archive, and the patterns of its modules.
_PACKAGES = (
    ("sonardeck", Path(sonardeck.__file__).parent, ["**/*.py"]),
    ("sonardeck_sim", Path(sonardeck_sim.__file__).parent, ["__init__.py", "virtual/**/*.py"]),
    ("runtime", Path(__file__).with_name("runtime"), ["*.py"]),
)
# The hardware's drivers, and the scenarios' parts of a debrief, which need CPython.
_EXCLUDED = re.compile(r"sonardeck/(board/(?!(__init__|store)\.py)|.*/report(ing)?\.py)")
# The WebAssembly port has no native emitter, so these functions run as bytecode, as on CPython.
_VIPER_DECORATOR = re.compile(r"^ *@micropython\.viper$", re.MULTILINE)


def read_sources() -> dict[str, str]:
    """Return the source of each module that the site runs, by its path under /lib."""
    paths = {
        f"{package}/{path.relative_to(directory).as_posix()}": path
        for package, directory, patterns in _PACKAGES
        for pattern in patterns
        for path in sorted(directory.glob(pattern))
    }
    sources = {
        name: _VIPER_DECORATOR.sub("", path.read_text(encoding="utf-8"))
        for name, path in paths.items()
        if not _EXCLUDED.match(name)
    }
    for language in sorted({*LANGUAGES} - {ENGLISH}):
        # Speech needs both domains. Where they share an id, the console's text fits the OLED.
        translations = load_translations(language, WEB) | load_translations(language, CONSOLE)
        sources[f"runtime/catalogue_{language}.py"] = f"BUCKETS = {compile_buckets(translations)!r}"
    return sources


def build_archive(sources: dict[str, str]) -> bytes:
    """Return the gzip of a JSON line with each file's path and size, and then the files."""
    files = {f"/lib{path}": code for path, code in compile_files(sources).items()}
    index = json.dumps({path: len(data) for path, data in files.items()})
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)
