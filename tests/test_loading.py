from pathlib import Path

from sonardeck.loading import import_temporarily, load, unload
from tests.support.unix_port import run_micropython


def test_micropython_unloads_modules_and_gets_their_heap_back():
    assert run_micropython(Path(__file__).parent / "micropython/unloading.py") == "all passed\n"


def test_cpython_keeps_one_copy_of_each_module():
    module = import_temporarily("uboat.narration")
    unload("uboat")
    assert load("uboat.narration") is module
