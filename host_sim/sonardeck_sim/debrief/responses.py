"""Measures how long each station took over each of its duties."""

from collections import defaultdict
from math import isfinite, nan
from statistics import median

from sonardeck.i18n import Text, msg
from sonardeck.rules import Game, Order
from sonardeck.rules.names import STATION_NAMES
from sonardeck.rules.state import View
from sonardeck.table.seats import CAPTAIN, ENGINEER, MATE, get_securing_station
from sonardeck_sim.locales import translate

Duty = tuple[int, Text]  # a station and its task

STEER, ANSWER = (CAPTAIN, msg("steering")), (CAPTAIN, msg("answering a sonar"))
CHARGE, MARK = (MATE, msg("charging a gauge")), (ENGINEER, msg("marking a breakdown"))
_SECURING = msg("securing the boat")
_DUTY_BY_VERB = {
    **dict.fromkeys(("move", "silence", "surface"), STEER),
    **dict.fromkeys(("charge", "reserve"), CHARGE),
    "mark": MARK,
    "answer": ANSWER,
}


class ResponseTimer:
    """A duty's clock runs only while the crew is free to do it."""

    def __init__(self, game: Game) -> None:
        self._views = [game.view(team) for team in range(2)]
        self._last_s: float | None = None
        self._waited_s: list[dict[Duty, float]] = [{}, {}]  # NaN once a time is missing
        self._durations_s: dict[Duty, list[list[float]]] = defaultdict(lambda: [[], []])

    def record_order(self, order: Order, seconds: float | None) -> None:
        """Update the timers. Call before `order` is played."""
        last_s, self._last_s = self._last_s, seconds
        elapsed_s = (
            nan if last_s is None or seconds is None or seconds < last_s else seconds - last_s
        )
        for view, waited in zip(self._views, self._waited_s):
            for duty, owed in ((CHARGE, view.boat.pending_boxes), (MARK, view.boat.symbol_choices)):
                if not owed:  # as when a card has excused it
                    waited.pop(duty, None)
            for duty in _list_duties(view):
                waited[duty] = waited.get(duty, 0) + elapsed_s

        view, waited = self._views[order.team], self._waited_s[order.team]
        completed_duty = (
            _get_securing_duty(view) if order.verb == "secure" else _DUTY_BY_VERB.get(order.verb)
        )
        if completed_duty and isfinite(duration_s := waited.pop(completed_duty, nan)):
            self._durations_s[completed_duty][order.team].append(duration_s)
        if completed_duty != ANSWER:
            waited.pop(STEER, None)  # the Captain was busy with this order

    def build_summary(self) -> list[dict[str, object]]:
        return [
            {
                "station": translate(STATION_NAMES[station]),
                "task": translate(task),
                "teams": list(map(_compute_statistics, by_team)),
            }
            for (station, task), by_team in sorted(self._durations_s.items(), key=_get_sort_key)
        ]


def _list_duties(view: View) -> list[Duty]:
    public, boat, enemy = view.public, view.boat, 1 - view.team
    if public.answering_team == view.team:
        return [ANSWER] if public.required_verb == "answer" else []
    if not public.under_way or enemy in (
        public.answering_team,
        public.stopping_team,
        public.to_play,
    ):
        return []
    if boat.has_pending_marks:
        return [CHARGE] * bool(boat.pending_boxes) + [MARK] * bool(boat.symbol_choices)
    return [_get_securing_duty(view) if boat.unsecured else STEER]


def _get_securing_duty(view: View) -> Duty:
    return get_securing_station(view), _SECURING


def _get_sort_key(item: tuple[Duty, object]) -> tuple[int, bool, bool]:
    """Sort by station, with its routine task first."""
    station, task = duty = item[0]
    return station, task == _SECURING, duty == ANSWER


def _compute_statistics(durations_s: list[float]) -> dict[str, float] | None:
    if not durations_s:
        return None
    median_s, slowest_s = round(median(durations_s), 1), round(max(durations_s), 1)
    return {"times": len(durations_s), "median": median_s, "slowest": slowest_s}
