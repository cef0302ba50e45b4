import re
from itertools import groupby
from pathlib import Path

import pytest

import sonardeck
from sonardeck.board.leds import MAX_LEVEL_SUM, PEAK_LEVELS, Encoder
from sonardeck.console.ui import palette
from sonardeck.devices import STOP_HERTZ
from sonardeck.keys import STATION, STOP
from tests.support.tables import SeatedTable


@pytest.mark.parametrize("volume", [0, 3])
def test_every_panel_flashes_twice_as_a_whole_and_then_shows_its_page(volume):
    seated = SeatedTable(2, 2).dive()
    seated.game.boats[0].mines.append(0)
    seated.wait(2)
    for player in seated.all:
        player.board.buzzer.configure(volume)
    seated.blue[0].board.keys.press(STOP)
    samples = []
    for _ in range(60):
        samples.append([len(player.get_lit_pixels(palette.RED)) == 256 for player in seated.all])
        seated.table.run(20)
    for flashing in zip(*samples):
        assert [is_on for is_on, _ in groupby(flashing)] == [False, True, False, True, False]
        assert flashing.index(True) <= 3


def test_a_key_ends_that_flash_on_its_own_panel_and_the_next_still_comes():
    seated = SeatedTable(2, 2).dive()
    seated.game.boats[0].mines.append(0)
    seated.wait(2)
    presser, other = seated.yellow

    def are_flashing():
        return [len(player.get_lit_pixels(palette.RED)) == 256 for player in (presser, other)]

    seated.blue[0].board.keys.press(STOP)
    seated.table.run(100)
    presser.board.keys.press(STATION)
    seated.table.run(20)
    assert are_flashing() == [False, True]
    seated.table.run(400)
    assert are_flashing() == [True, True]


@pytest.mark.parametrize("brightness", range(len(PEAK_LEVELS)))
def test_the_flash_lights_every_led_within_the_current_cap(brightness):
    encoder = Encoder()
    encoder.configure(brightness, 0, 0)
    encoder.encode_frame(bytearray([palette.RED]) * 256, palette.PALETTE)
    assert sum(encoder.frame) <= MAX_LEVEL_SUM
    assert all(any(encoder.frame[at : at + 3]) for at in range(0, 768, 3))


def test_no_other_tune_has_the_pitch_of_stop():
    """It would sound at full power, and flash."""
    files = [file.read_text("utf-8") for file in Path(sonardeck.__file__).parent.rglob("*.py")]
    tunes = [text for text in files if "Tune" in text or "sound.play(" in text]
    assert len(tunes) >= 4
    assert not [text for text in tunes if re.search(rf"\b{STOP_HERTZ}\b", text)]
