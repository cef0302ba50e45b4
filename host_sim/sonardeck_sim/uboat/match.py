"""The bot sails a number of patrols, for `sonardeck match --scenario uboat`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from sonardeck.uboat.boat import SAFE, Boat
from sonardeck.uboat.bot import suggest_order
from sonardeck.uboat.orders import Order
from sonardeck.uboat.patrol import Patrol, create_seeded_dice
from sonardeck.uboat.record import write_record


@dataclass(frozen=True)
class Outcome:
    """Its fields are the command's JSON."""

    games: int
    survived: int
    mean_tonnage: int  # in tons, over all patrols, lost ones too

    def __str__(self) -> str:
        return (
            f"The bot came home from {self.survived} of {self.games} patrols, "
            f"and sank {self.mean_tonnage:,} t a patrol."
        )


def sail_patrol(options: int, seed: int) -> tuple[Boat, list[Order]]:
    patrol, orders = Patrol(options, create_seeded_dice(seed)), []
    while not patrol.boat.fate:
        orders.append(suggest_order(patrol.boat)[0])
        patrol.play(orders[-1])
    return patrol.boat, orders


def play_patrols(
    numbers: Iterable[int],
    seed: int,
    write_patrol: Callable[[int, str], object] | None = None,
    options: int = 0,
) -> Outcome:
    """Play one patrol for each of `numbers`. `write_patrol` receives the number and the record."""
    game_count = survived = tonnage = 0
    for number in numbers:
        patrol_seed = Random(f"{seed} {number}").getrandbits(30)
        boat, orders = sail_patrol(options, patrol_seed)
        game_count += 1
        survived += boat.fate == SAFE
        tonnage += boat.tonnage
        if write_patrol:
            write_patrol(number, write_record(options, patrol_seed, orders))
    return Outcome(game_count, survived, round(1000 * tonnage / max(game_count, 1)))
