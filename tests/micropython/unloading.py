"""Run on MicroPython by tests/test_loading.py. It stops at the first assertion that fails."""

import gc
import sys

import sonardeck
from sonardeck.loading import import_temporarily, load, unload


def list_loaded_modules(package):
    return sorted(name for name in sys.modules if name.startswith("sonardeck." + package))


def measure_live_bytes():
    gc.collect()
    return gc.mem_alloc()


def check_package_unloads_submodules():
    load("console.uboat.tunes")
    unload("console")
    assert list_loaded_modules("console") == []
    assert not hasattr(sonardeck, "console")


def check_kept_modules_stay_loaded():
    tables = load("uboat.tables")
    load("uboat.patrol")
    unload("uboat", keep=["tables"])
    assert list_loaded_modules("uboat") == ["sonardeck.uboat", "sonardeck.uboat.tables"]
    assert load("uboat.tables") is tables
    assert not hasattr(sonardeck.uboat, "patrol")


def check_live_code_survives_unload():
    rng = load("seeded_random").SeededRandom(1)
    unload("seeded_random")
    gc.collect()
    fresh = load("seeded_random").SeededRandom(1)
    assert type(fresh) is not type(rng)
    assert fresh.randrange(1000) == rng.randrange(1000)


def check_temporary_import_restores_state():
    assert str(import_temporarily("uboat.narration").format_tonnage(2)) == "2,000 t"
    assert list_loaded_modules("uboat.narration") == []
    kept = load("uboat.narration")
    assert import_temporarily("uboat.narration") is kept
    assert list_loaded_modules("uboat.narration") == ["sonardeck.uboat.narration"]


def check_unload_frees_heap():
    unload("uboat")
    before = measure_live_bytes()
    load("uboat.patrol")
    module_bytes = measure_live_bytes() - before
    unload("uboat")
    assert measure_live_bytes() - before < module_bytes // 4


def check_unloading_absent_module():
    before = list_loaded_modules("")
    unload("hub.saves.tail")
    assert list_loaded_modules("") == before


for check in (
    check_package_unloads_submodules,
    check_kept_modules_stay_loaded,
    check_live_code_survives_unload,
    check_temporary_import_restores_state,
    check_unload_frees_heap,
    check_unloading_absent_module,
):
    check()
print("all passed")
