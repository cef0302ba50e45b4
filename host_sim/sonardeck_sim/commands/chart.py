"""`sonardeck chart`: check a chart and draw it, or make a random fair one."""

import argparse
from pathlib import Path

from sonardeck.rules import Chart
from sonardeck.rules.cells import count_cells
from sonardeck.rules.chart import SIZES
from sonardeck.rules.charts import NAMES
from sonardeck_sim.charting import checks, drawing, generation
from sonardeck_sim.errors import DONE, CommandError
from sonardeck_sim.output import write_output
from sonardeck_sim.terminal import make_printable


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a chart file, or a built-in chart's name")
    add("--seed", type=int, metavar="S", help="make a fair chart; the same seed gives the same one")
    add("--size", type=int, choices=SIZES, help=f"of the chart made (default: {max(SIZES)})")
    add("--islands", type=int, metavar="N", help="of the chart made (default: 27, or 8 at size 10)")
    add("--out", type=Path, metavar="NEW", help="save the chart as a new file")


def run_command(arguments: argparse.Namespace) -> int:
    if (arguments.file is None) == (arguments.seed is None):
        raise CommandError("sonardeck chart: give either a FILE to check or a --seed to make one")
    chart = _generate_chart(arguments) if arguments.file is None else _load_chart(arguments)
    if arguments.out:
        write_output(
            arguments.out, "".join(f"{row}\n" for row in drawing.list_rows(chart)).encode()
        )
    island_count, reasons = (
        count_cells(chart.cells ^ chart.sea),
        checks.list_fairness_problems(chart),
    )
    name = make_printable(chart.name)
    print(
        f"{name}: {chart.size} by {chart.size}, {island_count} island{'s' * (island_count != 1)}\n"
    )
    print(drawing.format_with_labels(chart), end="\n\n")
    print(f"Playable, but uneven: {'; '.join(reasons)}." if reasons else "Playable and fair.")
    if arguments.file is None and not arguments.out:
        print("Add --out FILE to keep it.")
    return DONE


def _load_chart(arguments: argparse.Namespace) -> Chart:
    if arguments.size is not None or arguments.islands is not None:
        raise CommandError("sonardeck chart: --size and --islands go with --seed")
    if arguments.file.lower() in NAMES:  # as in a record
        return Chart.load_built_in(arguments.file.lower())
    return checks.read_playable_chart(Path(arguments.file))


def _generate_chart(arguments: argparse.Namespace) -> Chart:
    size = arguments.size or max(SIZES)
    island_count = (
        generation.DEFAULT_ISLAND_COUNTS[size] if arguments.islands is None else arguments.islands
    )
    max_islands = generation.MAX_ISLAND_COUNTS[size]
    if not 0 <= island_count <= max_islands:
        raise CommandError(f"sonardeck chart: at size {size}, --islands is from 0 to {max_islands}")
    return generation.generate_chart(arguments.seed, size, island_count)
