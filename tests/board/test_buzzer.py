import math

import pytest

from sonardeck.board import pins
from sonardeck.board.buzzer import DUTIES, Buzzer
from sonardeck.devices import STOP_HERTZ


def test_a_tone_sounds_until_it_is_silenced_and_never_blocks(chip):
    buzzer = Buzzer()
    pwm = chip.pwms[pins.BUZZER]
    assert pwm.duty == 0
    buzzer.configure(volume=4)
    buzzer.set_tone(880)
    assert (pwm.hertz, pwm.duty) == (880, DUTIES[4])
    buzzer.set_tone(0)
    assert (pwm.duty, chip.blocked_us) == (0, 0)


def test_volume_runs_from_silent_to_a_sixth_duty(chip):
    buzzer = Buzzer()
    duties = []
    for volume in range(len(DUTIES)):
        buzzer.configure(volume)
        buzzer.set_tone(3)  # lower than PWM can go
        duties.append(chip.pwms[pins.BUZZER].duty)
    assert duties == sorted(set(duties))
    assert (duties[0], duties[-1]) == (0, pytest.approx(65536 / 6, rel=0.01))


@pytest.mark.parametrize("volume", range(1, len(DUTIES)))
def test_stop_has_half_duty_and_is_6_db_above_any_other_tone(chip, volume):
    buzzer = Buzzer()
    pwm = chip.pwms[pins.BUZZER]
    buzzer.configure(volume)
    buzzer.set_tone(STOP_HERTZ)
    assert (pwm.hertz, pwm.duty) == (2048, 32768)
    buzzer.set_tone(STOP_HERTZ + 1)
    assert 20 * math.log10(math.sin(math.pi * pwm.duty / 65536)) <= -6


def test_a_muted_buzzer_does_not_sound_stop(chip):
    buzzer = Buzzer()
    buzzer.configure(0)
    buzzer.set_tone(STOP_HERTZ)
    assert chip.pwms[pins.BUZZER].duty == 0
