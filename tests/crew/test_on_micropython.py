from tests.crew import duels
from tests.support.unix_port import run_micropython


def test_bots_play_and_track_alike_on_both_interpreters():
    lines = list(duels.iter_lines())
    for verb in (
        "silence",
        "detonate",
        "answer",
        "surface",
        "torpedo",
        "goliath",
        "card",
        "launch",
    ):
        assert any(line.split()[2] == verb for line in lines)
    assert run_micropython(duels.__file__).splitlines() == lines
