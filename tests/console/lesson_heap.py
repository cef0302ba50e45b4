"""On MicroPython: prints the most live heap that one lesson adds to a console's first page.

The argument is a station, or "explain" for the Captain's explanation, or "game" for a game
against bots to compare with. Then it prints the packages that are loaded before and afterwards.
"""

import gc
import sys

from tests.support.pupil import create_pupil


def measure_live_bytes():
    pupil.screens.clear()
    gc.collect()
    return gc.mem_alloc()


def list_loaded_packages():
    return [name for name in ("explain", "training") if "sonardeck.console." + name in sys.modules]


pupil, subject = create_pupil(), sys.argv[1]
if subject == "explain":
    pupil.press("OK START OK")
at_first, before = list_loaded_packages(), measure_live_bytes()
most = before
if subject == "explain":
    pupil.press("EXPLAIN")
    most = measure_live_bytes()
    pupil.press("BACK STATION")
elif subject == "game":
    pupil.press("OK START OK")
    for _ in range(60):
        pupil.wait(1000)
        most = max(most, measure_live_bytes())
else:
    pupil.start_lesson(subject)
    assert "sonardeck.console.training.captain" not in sys.modules
    while pupil.title != "TRAINING":
        most = max(most, measure_live_bytes())
        pupil.advance_lesson()
    pupil.press("BACK")
print(most - before, measure_live_bytes() - before, at_first, list_loaded_packages())
