"""Mission 3: an Attacker with no mine or torpedo hunts the four labs that the Defender has chosen.

The sites are islands marked `b`. Events: `goliath cell, hit`; `survey sector, found`;
`forfeit cell`.
"""

from ...i18n import Text, msg
from ...rules import Game, Order, Setup
from ...rules.cells import find_reachable, format_cell, has_bit, make_cell_set, members
from ...rules.chart import SECTOR
from ...rules.descriptions import format_fact
from ...rules.events import Event
from ...rules.legality import get_activation_refusal
from ...rules.orders import TEAMS
from ...rules.sheets import DRONE, MINE, TORPEDO
from ...rules.state import State, View
from ...rules.system import System
from ..registry import Entry
from . import DEFENDERS_BRIEFING, LAB_COUNT, SITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.endings import Result

GOLIATH_STEPS = 4


class Labs(State):
    scenario = "labs"

    def __init__(self) -> None:
        self.cells: list[int] = []  # those that still stand. The Attacker has none
        self.forfeits = False  # the last lab that the Defender names is lost from the start


class Sites(State):
    scenario = "labs"

    def __init__(self) -> None:
        self.destroyed: list[int] = []
        self.empty: list[int] = []  # found to hold no lab


def get_open_sites(view: View) -> int:
    """Return the sites that may still hold a lab, according to the public events."""
    sites = view.public.state(Sites)
    return view.setup.chart.get_area(SITE) & ~make_cell_set(sites.destroyed + sites.empty)


class Rules(System):
    boat_state = Labs
    public_state = Sites

    def __init__(self, entry: Entry, setup: Setup) -> None:
        super().__init__(entry, setup)
        self.defender = setup.choice("defender", TEAMS)
        self.attacker = 1 - self.defender
        self.teams = [self.attacker]
        self.is_played = self.is_mission

    def get_briefing(self, team: int) -> Text:
        return DEFENDERS_BRIEFING if team == self.defender else self.declaration.briefing

    def fit(self, setup: Setup) -> None:
        super().fit(setup)
        boxes = setup.outfits[self.attacker].boxes
        boxes[MINE] = boxes[TORPEDO] = 0

    def init_game(self, game: Game) -> None:
        """A Defender that would begin damaged gives up a lab instead."""
        boat, advantage = game.boats[self.defender], TEAMS[self.defender] + "-advantage"
        game.public.damage[self.defender] = 0
        boat.state(Labs).forfeits = game.setup.get_line(advantage).lower() == "damaged"
        boat.pending_verbs += ["base"] * LAB_COUNT

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if verb != "survey":
            return super().moment_refusal(view, verb)
        if view.team == self.defender:
            return msg("The enemy has no labs")
        return get_activation_refusal(view, DRONE)

    def targets(self, view: View, verb: str) -> int:
        chart, boat = view.setup.chart, view.boat
        if verb == "base":
            return chart.get_area(SITE) & ~make_cell_set(boat.state(Labs).cells)
        return find_reachable(1 << boat.at, GOLIATH_STEPS, chart.cells) ^ 1 << boat.at

    def explain_invalid_target(self, view: View, verb: str, cell: int) -> Text | None:
        if verb == "base":
            if cell in view.boat.state(Labs).cells:
                return msg("{location} is a lab of yours already", location=format_cell(cell))
            return msg("{location} is not a site for a lab", location=format_cell(cell))
        if cell == view.boat.at:
            return msg("{location} is your own boat", location=format_cell(cell))
        return msg(
            "{location} is out of range: {count} steps",
            location=format_cell(cell),
            count=GOLIATH_STEPS,
        )

    def play(self, game: Game, order: Order) -> None:
        if order.verb == "base":
            self._play_base(game, order.team, *order.args)
        elif order.verb == "survey":
            self._play_survey(game, order.team, *order.args)
        else:
            super().play(game, order)

    def _play_base(self, game: Game, team: int, cell: int) -> None:
        labs = game.boats[team].state(Labs).cells
        labs.append(cell)
        if len(labs) == LAB_COUNT and game.boats[team].state(Labs).forfeits:
            game.public.state(Sites).destroyed.append(labs.pop())
            game.emit_event(team, "forfeit", cell)

    def use(self, game: Game, order: Order) -> None:
        team, (cell,) = order.team, order.args
        labs = game.boats[self.defender].state(Labs).cells
        game.emit_event(team, "goliath", cell, int(cell in labs))
        if cell in labs:
            labs.remove(cell)
            game.public.state(Sites).destroyed.append(cell)
        elif has_bit(get_open_sites(game.view(team)), cell):
            game.public.state(Sites).empty.append(cell)
        if not labs:
            game.public.winner = team

    def _play_survey(self, game: Game, team: int, sector: int) -> None:
        if game.activate_system(team, DRONE):
            chart = game.setup.chart
            surveyed = chart.get_fact_cells(SECTOR, sector) & get_open_sites(game.view(team))
            found = surveyed & make_cell_set(game.boats[self.defender].state(Labs).cells) != 0
            game.emit_event(team, "survey", sector, int(found))
            if not found:
                game.public.state(Sites).empty += members(surveyed)

    def describe_ending(self, result: "Result") -> Text | None:
        return msg(
            "{team}: destroyed the last lab, at {cell}.",
            team=result.get_label(self.attacker),
            cell=format_cell(result.public.state(Sites).destroyed[-1]),
        )

    def describe(self, event: Event, setup: Setup, team_label: Text) -> Text | None:
        if event.kind == "goliath":
            cell, hit = event.args
            if hit:
                return msg(
                    "{team}: Goliath {cell}. Lab destroyed!",
                    team=team_label,
                    cell=format_cell(cell),
                )
            return msg("{team}: Goliath {cell}. No lab", team=team_label, cell=format_cell(cell))
        if event.kind == "survey":
            sector, found = format_fact(setup, SECTOR, event.args[0]), event.args[1]
            if found:
                return msg("{team}: a lab in {sector}? YES", team=team_label, sector=sector)
            return msg("{team}: a lab in {sector}? No", team=team_label, sector=sector)
        if event.kind == "forfeit":
            return msg("{team}: lab {cell} is lost", team=team_label, cell=format_cell(*event.args))
        return None
