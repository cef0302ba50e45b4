"""The lobby's options, and the set-up that is built from them."""

from ..i18n import Text, msg
from ..rules.charts import BASE_CHARTS
from ..rules.setup import Setup, unload_unused_scenarios
from ..seeded_random import SeededRandom
from ..table.options import (
    AUTO,
    CAMPAIGN,
    CHART,
    GUIDED,
    HELP,
    PACE,
    PLOT,
    build_setup,
    get_chart_for_pace,
    get_option,
    get_option_value,
    is_valid_value,
    iterate_active_options,
)
from ..table.seats import RADIO
from .campaign import CampaignSlot
from .crews import Crew


class Lobby:
    def __init__(self, crews: list[Crew], campaign: CampaignSlot, rng: SeededRandom) -> None:
        self._crews = crews
        self._campaign = campaign
        self._rng = rng

    def set_option(self, crew: Crew, option: int, value: int) -> Text | None:
        """Set `option` to `value`. Return the reason if it is refused."""
        if not is_valid_value(option, value):
            return msg("There is no such option")
        reason = None if option == CAMPAIGN else self._campaign.get_refusal(option, value)
        declaration = get_option(option)
        reason = reason or declaration.get_refusal(crew.options, value)
        if reason:
            return reason
        for affected in [crew] if declaration.is_per_team else self._crews:
            options = affected.options
            options[option] = value
            if option == PACE and get_option_value(options, CHART) in BASE_CHARTS:
                options[CHART] = get_chart_for_pace(options, get_option_value(options, CHART))
            elif option == CAMPAIGN:  # so that "off" leaves no mission behind
                options[CHART] = get_chart_for_pace(options)
        if option == CAMPAIGN:
            self._campaign.configure_mission()
        if option in (CHART, CAMPAIGN):
            self._fit_options_to_chart()
        return None

    def _fit_options_to_chart(self) -> None:
        by_team = [crew.options for crew in self._crews]
        for option in iterate_active_options(by_team):
            for options in by_team:
                options[option.code] = option.fit_value_to_chart(options)

    def create_setup(self) -> Setup:
        """Return the set-up, with its random and seating-dependent values resolved."""
        self._fit_options_to_chart()  # the options may be those of a resumed game
        for crew in self._crews:
            crew.help = crew.options[HELP]
            if crew.help == AUTO:
                has_radio_operator = any(seat.stations == 1 << RADIO for seat in crew.seats)
                crew.help = PLOT if has_radio_operator else GUIDED
        setup = build_setup(
            {crew.team: crew.options for crew in self._crews}, self._resolve_random_lines()
        )
        unload_unused_scenarios(setup)
        return setup

    def _resolve_random_lines(self) -> dict[str, str]:
        """Return the set-up lines that no option determines."""
        if self._campaign.is_selected:
            return self._campaign.get_setup_lines()
        by_team = [crew.options for crew in self._crews]
        lines = {}
        for option in iterate_active_options(by_team):
            if any(options[option.code] for options in by_team):
                lines.update(option.resolve_random_lines(by_team, self._rng))
        return lines
