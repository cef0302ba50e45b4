"""Tracks both teams' plots and pins during a game, to check what a resume restores."""

from typing import NamedTuple

from sonardeck.hub.table import Table
from sonardeck.table.seats import RADIO, get_active_stations


class TeamPlot(NamedTuple):
    legs: list[tuple[int, tuple[int, ...]]]  # the head and the headings of each
    pin: int
    has_bot_operator: bool  # a bot's pin is computed from the tracker again, and is not compared


def read_plots(table: Table) -> list[TeamPlot]:
    """Return each team's plot in the table's match."""
    assert table.match
    return [
        TeamPlot(
            [(leg.head, tuple(leg.headings)) for leg in plotter.legs],
            crew.pin,
            not get_active_stations(crew.manned, plotter.view) >> RADIO & 1,
        )
        for crew, plotter in zip(table.crews, table.match.plotters, strict=True)
    ]


class _Sample(NamedTuple):
    time_us: int
    order_count: int
    plots: list[TeamPlot]


class PlotHistory:
    def __init__(self) -> None:
        self._samples: list[_Sample] = []  # one for each change, oldest first

    def add_sample(self, time_us: int, order_count: int, plots: list[TeamPlot]) -> None:
        if not self._samples or self._samples[-1][1:] != (order_count, plots):
            self._samples.append(_Sample(time_us, order_count, plots))

    def discard_before(self, time_us: int) -> None:
        """Drop the samples that had been superseded by `time_us`."""
        while len(self._samples) > 1 and self._samples[1].time_us < time_us:
            del self._samples[0]

    def find_mismatch(self, order_count: int, restored: list[TeamPlot]) -> str | None:
        """Return "plots" or "pins" if no sample after `order_count` orders matches `restored`."""
        restored_legs = [plot.legs for plot in restored]
        candidates = [
            sample.plots
            for sample in self._samples
            if sample.order_count == order_count
            and [plot.legs for plot in sample.plots] == restored_legs
        ]
        if not candidates:
            return "plots"
        for plots in candidates:
            pairs = zip(plots, restored, strict=True)
            if all(saved.has_bot_operator or saved.pin == plot.pin for saved, plot in pairs):
                return None
        return "pins"
