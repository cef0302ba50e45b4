"""A flashed catalogue on MicroPython, and `sonardeck flash --language`."""

import pytest

from sonardeck_sim import cli
from sonardeck_sim.flashing import board_language, bundle
from sonardeck_sim.flashing.board_language import CATALOGUE_PATH, LANGUAGE_PATH
from tools import unix_port

MAX_HEAP_BYTES = 1024
SCRIPT = """
import gc
from sonardeck.i18n import capitalize, format_text, msg, msg_plural, to_upper_case
from sonardeck.loading import import_temporarily

gc.collect()
allocated_bytes = gc.mem_alloc()
catalogue = import_temporarily("i18n.installed").CATALOGUE
gc.collect()
print(gc.mem_alloc() - allocated_bytes)
for text in (
    to_upper_case(msg("Engineer")),
    capitalize(msg("island")),
    msg_plural("{count} cell", "{count} cells", 0),
    msg_plural("{count} cell", "{count} cells", 225),
    "not a message",
):
    print(format_text(text, catalogue))
"""


@pytest.mark.parametrize("plain", [False, True])
def test_micropython_reads_a_catalogue_without_copying_it_to_the_heap(plain, tmp_path, monkeypatch):
    monkeypatch.setattr(board_language, "CATALOGUE_PATH", CATALOGUE_PATH.lstrip("/"))
    prefixes = ("sonardeck/board/loader/", "sonardeck/i18n/", "sonardeck/loading.py")
    sources = {
        name: text for name, text in bundle.load_sources().items() if name.startswith(prefixes)
    }
    files = unix_port.build_bundle(sources | board_language.build_sources("fr", plain), plain)
    files |= board_language.build_files("fr", plain)
    heap_bytes, *lines = unix_port.run_script(files, SCRIPT, tmp_path, 300_000).splitlines()
    assert lines == ["MÉCANO", "Île", "0 case", "225 cases", "not a message"]
    # An ordinary import also copies the reader's code to the heap.
    assert int(heap_bytes) <= MAX_HEAP_BYTES * (3 if plain else 1)


def test_an_output_directory_keeps_its_language_until_another_is_given(tmp_path, monkeypatch):
    def build_bundle(plain, language):
        return {bundle.MAIN_PATH: bundle.MAIN_SOURCE} | board_language.build_files(language, plain)

    monkeypatch.setattr(bundle, "build_bundle", build_bundle)
    output_directory, languages = tmp_path / "out", []
    for arguments in (["--language", "DE"], [], ["--language", "en"]):
        assert cli.main(["flash", "--out", str(output_directory), *arguments]) == 0
        languages.append(board_language.read_directory_language(output_directory))
    assert languages == ["de", "de", "en"]
    assert not (output_directory / LANGUAGE_PATH.lstrip("/")).exists()


def test_a_key_script_runs_in_the_given_language(tmp_path, capsys):
    script = tmp_path / "lobby.keys"
    script.write_text("OK\n")
    assert cli.main(["script", str(script), "--language", "de"]) == 0
    assert "Kapitän" in capsys.readouterr().out
