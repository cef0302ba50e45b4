"""The files that the timed commands and pages read."""

import random
from copy import deepcopy
from functools import cache, cached_property
from pathlib import Path

from sonardeck.rules import Game, Setup
from sonardeck_sim.matches.series import play_game
from sonardeck_sim.records.players import POSITIONS, RESULT_NOTE, get_line_name

ORDER_COUNT = 400
RECORD_COUNT = 200
_DISTINCT_GAME_COUNT = 40  # every file is read anew, so more would change nothing
_NAMES = [f"Zoë {number}" for number in range(40)]
_BATCH_SIZE = 20
_VERB_WEIGHTS = {"surface": 0.1, "stop": 0.1}


class Inputs:
    """Each property writes its input on first use, and gives its path in `directory`."""

    def __init__(self, root: Path, scale: int) -> None:
        self.scale = scale
        self.cache_directory = root / "cache"
        self.directory = root / str(scale)
        self.directory.mkdir()

    def write_file(self, name: str, text: str) -> str:
        path = self.directory / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    @cached_property
    def record(self) -> str:
        return self.write_file("one/long.game", generate_record(ORDER_COUNT * self.scale))

    @cached_property
    def base_game(self) -> str:
        return self.write_file("base.game", _play_bots(0))

    @cached_property
    def script(self) -> str:
        return self.write_file("keys.txt", "OK\n" + "S N\n" * 50 * self.scale + "START\n")

    @cached_property
    def club(self) -> str:
        """Bots' games, with people's names put in."""
        return self._write_records("club", has_notes=True)

    @cached_property
    def club_without_notes(self) -> str:
        return self._write_records("typed", has_notes=False)

    def _write_records(self, directory_name: str, has_notes: bool) -> str:
        rng = random.Random(1)
        for number in range(RECORD_COUNT * self.scale):
            names = rng.sample(_NAMES, len(POSITIONS))
            lines = [f"{position}: {name}" for position, name in zip(POSITIONS, names, strict=True)]
            lines += [
                line
                for line in _play_bots(number % _DISTINCT_GAME_COUNT).splitlines()
                if get_line_name(line) not in POSITIONS
                and (has_notes or not RESULT_NOTE.fullmatch(line))
            ]
            self.write_file(f"{directory_name}/{number:04}.game", "\n".join(lines) + "\n")
        return directory_name


@cache
def _play_bots(game_number: int) -> str:
    return play_game(Setup(), ("normal", "normal"), 1, game_number).record


def generate_record(order_count: int) -> str:
    """Random orders under Armada that damage nobody, and then a concession."""
    setup, rng = Setup(armada="on"), random.Random(1)
    history = [(Game(setup), [str(setup)])]  # the state after each batch of orders, and the batch
    while len(history) <= order_count // _BATCH_SIZE:
        game = deepcopy(history[-1][0], {id(setup): setup, id(setup.chart): setup.chart})
        lines: list[str] = []
        while len(lines) < _BATCH_SIZE and not any(game.public.damage):
            orders = game.legal_orders(0) + game.legal_orders(1)
            verbs = sorted({order.verb for order in orders} - {"concede", "timeout"})
            [verb] = rng.choices(verbs, [_VERB_WEIGHTS.get(verb, 1) for verb in verbs])
            order = rng.choice([order for order in orders if order.verb == verb])
            game.play(order)
            lines.append(f"@{len(history)} {order}")
        if not any(game.public.damage):
            history.append((game, lines))
        elif len(history) > 1 and rng.random() < 0.2:
            history.pop()  # the damage may be unavoidable from this state
    return "\n".join([*(line for _, lines in history for line in lines), "blue concede", ""])
