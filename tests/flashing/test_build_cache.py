import os
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from sonardeck.board.startup import ARCHIVE
from sonardeck_sim.flashing import board_build, build_cache, bundle, checks, mpy, pico

OLD_FILES, NEW_FILES = {"/sonardeck/image": b"old"}, {"/sonardeck/image": b"new"}


@pytest.fixture(autouse=True)
def cache_directory(monkeypatch, tmp_path):
    monkeypatch.setattr(build_cache, "CACHE_DIRECTORY", tmp_path / "cache")
    return tmp_path / "cache"


def test_a_build_is_reused_until_the_key_changes():
    assert build_cache.load_or_build("image", b"1", OLD_FILES.copy) == OLD_FILES
    assert build_cache.load_or_build("image", b"1", NEW_FILES.copy) == OLD_FILES
    assert build_cache.load_or_build("image", b"2", NEW_FILES.copy) == NEW_FILES


@pytest.mark.parametrize(
    "corrupt", [lambda data: data[:20], lambda data: data.replace(b"old", b"odd")]
)
def test_a_corrupt_cache_is_rebuilt(cache_directory, corrupt):
    build_cache.load_or_build("image", b"1", OLD_FILES.copy)
    [path] = (cache_directory / "builds").iterdir()
    path.write_bytes(corrupt(path.read_bytes()))
    assert build_cache.load_or_build("image", b"1", NEW_FILES.copy) == NEW_FILES


def test_an_unwritable_cache_does_not_fail_the_build(cache_directory):
    cache_directory.write_text("a file in place of the directory")
    assert build_cache.load_or_build("image", b"1", OLD_FILES.copy) == OLD_FILES


def test_the_least_recently_used_entries_are_evicted(cache_directory, monkeypatch):
    monkeypatch.setattr(build_cache, "MAX_BYTES", 1500)
    for key in (b"used", b"unused"):
        build_cache.write_entry(key, bytes(1000))
    for path in (cache_directory / "builds").iterdir():
        os.utime(path, (0, 0))
    build_cache.read_entry(b"used")
    build_cache.load_or_build("image", b"1", OLD_FILES.copy)
    assert build_cache.read_entry(b"used") == bytes(1000)
    assert build_cache.read_entry(b"unused") is None


def test_a_module_is_compiled_again_only_if_its_text_or_name_changes(monkeypatch):
    compile_module = mpy.compile_module.__wrapped__  # without the cache in memory
    run_compiler = Mock(wraps=mpy.mpy_cross.run)
    monkeypatch.setattr(mpy.mpy_cross, "run", run_compiler)
    sources = [("x = 1", "a.py"), ("x = 2", "a.py"), ("x = 1", "b.py")]
    first, second = ([compile_module(*source) for source in sources] for _ in range(2))
    assert first == second
    assert len(set(first)) == run_compiler.call_count == 3


def test_a_stopped_boards_watchdog_is_fed_during_the_build(monkeypatch):
    was_fed = threading.Event()
    board = SimpleNamespace(execute_statement=lambda statement: was_fed.set())
    monkeypatch.setattr(board_build, "FEED_INTERVAL_S", 0.001)
    monkeypatch.setattr(bundle, "build_bundle", lambda plain, language: {"fed": was_fed.wait(10)})
    assert board_build.build_bundle(board, False, "en") == {"fed": True}


def test_the_backup_of_an_image_that_this_computer_flashed_is_not_downloaded(
    firmware, plug_in, sonardeck, monkeypatch
):
    firmware[ARCHIVE] = b"old" * 4000
    previous = dict(firmware)
    board = plug_in(blocks=18)  # with no room for two archives
    assert sonardeck("flash")[0] == 0
    firmware[ARCHIVE] = b"new" * 4000
    read_paths, read = [], pico.Pico.read
    monkeypatch.setattr(pico.Pico, "read", lambda *call: read_paths.append(call[1]) or read(*call))
    monkeypatch.setattr(checks, "find_start_failure", lambda pico: "MemoryError")
    assert "keeps the firmware that it had" in sonardeck("flash")[2]
    assert board.read_files() == previous
    assert ARCHIVE not in read_paths


def test_the_key_depends_on_every_sources_path_and_content(tmp_path):
    package, main = tmp_path / "sonardeck", tmp_path / "main.py"
    (package / "hub").mkdir(parents=True)
    main.touch()
    keys = {build_cache.compute_key(package, [main])}
    for change in (
        (package / "table.py").touch,
        lambda: (package / "table.py").write_text("SEATS = 8"),
        lambda: (package / "table.py").rename(package / "hub/table.py"),
        lambda: main.write_text("pass"),
    ):
        change()
        keys.add(build_cache.compute_key(package, [main]))
    assert len(keys) == 5
