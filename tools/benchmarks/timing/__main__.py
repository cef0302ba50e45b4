"""Times each command, each web page and a board's power-on, on a usual input and a large one."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmarks.timing import commands, pages, power_on
from tools.benchmarks.timing.inputs import Inputs
from tools.benchmarks.timing.processes import Case, Timing

SCALES = (1, 10)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="make timing", description=__doc__)
    parser.add_argument("uf2", nargs="?", type=Path, help="MicroPython, to time a power-on too")
    parser.add_argument("--only", nargs="+", default=[""], metavar="PREFIX", help="of case names")
    parser.add_argument("--runs", type=int, default=3, help="the median of these is printed")
    arguments = parser.parse_args(argv)
    cases = commands.CASES + pages.CASES
    if arguments.uf2:
        cases += power_on.list_cases(arguments.uf2)
    cases = [case for case in cases if case.name.startswith(tuple(arguments.only))]
    if not cases or arguments.runs < 1:
        parser.error("--only must match a case, and --runs must be at least 1")
    with TemporaryDirectory() as directory:
        inputs = [Inputs(Path(directory), scale) for scale in SCALES]
        results = {}
        for case in cases:
            results[case] = _measure_case(case, inputs, arguments.runs)
            print(_format_row(case, results[case]), file=sys.stderr)  # as progress
    print("| case | usual input | CPU s | wall s | ten times: CPU s | wall s |")
    print("|---" * 6 + "|")
    for case in sorted(results, key=lambda case: max(results[case]), reverse=True):
        print(_format_row(case, results[case]))


def _format_row(case: Case, timings: list[Timing]) -> str:
    cells = [f"{seconds:.2f}" for timing in timings for seconds in timing]
    return f"| {' | '.join([case.name, case.usual_input, *cells, '', ''][:6])} |"


def _measure_case(case: Case, inputs: list[Inputs], run_count: int) -> list[Timing]:
    """Return the run with the median CPU time, for each scale that applies to `case`."""
    return [
        sorted(case.measure(scaled_inputs) for _ in range(run_count))[run_count // 2]
        for scaled_inputs in (inputs if case.usual_input else inputs[:1])
    ]


if __name__ == "__main__":
    main()
