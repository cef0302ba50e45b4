"""`sonardeck fit`, on real MicroPython."""

import re

import pytest

from sonardeck_sim.cli import main
from sonardeck_sim.fit import measuring
from sonardeck_sim.flashing import bundle
from tools.unix_port import MICROPYTHON

RECORD = "pace: turns\nblue start C5\nyellow start M10\n"
MENU_PATH = "sonardeck/console/dialogs/menu.py"


@pytest.fixture
def run_fit(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(measuring, "_TOLERANCE_BYTES", 30_000)  # fewer runs
    (tmp_path / "a.game").write_text(RECORD)

    def run_fit(text):
        (tmp_path / "a.keys").write_text(text)
        return main(["fit", "a.keys", "--micropython", str(MICROPYTHON)]), *capsys.readouterr()

    return run_fit


def test_each_boards_least_free_heap_is_reported(run_fit):
    status, out, err = run_fit(
        "from:a.game S MINE OK 'order:blue end' 2s open:uboat OK picture:a.png"
    )
    assert (status, err) == (0, "")
    free_kb = {name: int(kb) for name, kb in re.findall(r"  (\S.*?) +(\d+) KB", out)}
    assert list(free_kb) == ["lone console", "hub", "blue-1"]
    assert 0 < free_kb["lone console"] <= free_kb["hub"] < 200


def test_a_memory_error_names_the_firmwares_line_and_the_scripts(run_fit, monkeypatch, tmp_path):
    sources = bundle.load_sources()
    source = f"{sources[MENU_PATH].rstrip()}\nPLANTED = bytearray(400_000)\n"
    monkeypatch.setattr(bundle, "load_sources", lambda: sources | {MENU_PATH: source})
    monkeypatch.setattr(measuring.build_cache, "CACHE_DIRECTORY", tmp_path / "cache")
    status, out, err = run_fit("OK\nMENU\n")
    assert (status, re.findall(r"  (\S+) +\d+ KB", out)) == (1, ["hub"])
    assert err.startswith("a.keys:2: 'MENU': lone console: MemoryError")
    assert f"({MENU_PATH}:{source.count('\n')})" in err
