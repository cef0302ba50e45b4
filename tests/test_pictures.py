"""The key scripts behind the manual's pictures."""

from PIL import Image

from sonardeck.console.ui import palette
from sonardeck_sim.key_scripts import picture
from sonardeck_sim.key_scripts.runner import play_script
from tools import draw_consoles


def test_every_script_plays_and_has_its_picture_in_the_manual(tmp_path):
    for run in ("one", "two"):
        draw_consoles.draw_pictures([], tmp_path / run)
    drawn = {path.name: path.read_bytes() for path in (tmp_path / "one").iterdir()}
    assert drawn == {path.name: path.read_bytes() for path in (tmp_path / "two").iterdir()}
    assert set(drawn) == {path.name for path in draw_consoles.PICTURE_DIRECTORY.iterdir()}
    assert len(set(drawn.values())) == len(drawn)


def test_a_picture_has_each_led_at_its_position_with_blinking_leds_lit(tmp_path):
    play_script(f"OK START E 'picture:{tmp_path}/start.png'")
    image = Image.open(tmp_path / "start.png").convert("RGB")

    def get_colour(column, row):
        middle = picture.MARGIN + picture.PITCH // 2
        return image.getpixel([middle + picture.PITCH * index for index in (column, row)])

    assert bytes(get_colour(8, 7)) == palette.PALETTE[3 * palette.CURSOR :][:3]
    assert bytes(get_colour(2, 1)) == palette.PALETTE[3 * palette.ISLAND :][:3]


def test_a_picture_shows_the_page_and_not_the_flash_of_a_stop(tmp_path):
    script = f"{draw_consoles.read_scripts()['aiming']} 'picture:{tmp_path}/aiming.png'"
    assert palette.TARGET in play_script(script).board.panel.pixels
