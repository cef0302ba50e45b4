"""The home page's API: the table's summary, and the shortcuts that start something."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from sonardeck.rules.orders import TEAMS
from sonardeck.scenarios.registry import get_mission_titles
from sonardeck.table import options
from sonardeck_sim.locales import translate

from .. import shortcuts
from ..seats import SEATS
from ..sockets.serving import BadMessage, get_choice_field
from .pages import get_requested_seat


async def _get_summary(request: Request) -> Response:
    state = request.app.state
    lan = state.tokens is not None
    missions = {name: translate(title) for name, title in get_mission_titles().items()}
    return JSONResponse({**state.live.build_summary(), "lan": lan, "missions": missions})


async def _start_game(request: Request) -> Response:
    choices = {"game": "base", **request.query_params}
    try:
        pace = get_choice_field(choices, "pace", options.list_option_values(options.PACE))
        bots = get_choice_field(choices, "bots", options.list_option_values(options.BOTS))
        stations = get_choice_field(choices, "stations", ("captain", "all"))
        game = get_choice_field(choices, "game", shortcuts.GAMES)
    except BadMessage as error:
        raise HTTPException(400, str(error)) from error
    ask_side = choices.get("side") == "ask"
    shortcuts.play_now(request.app.state.live, pace, bots, stations, game, ask_side)
    return JSONResponse({"seat": SEATS[0]})


async def _open_training(request: Request) -> Response:
    return JSONResponse({"seat": shortcuts.open_training(request.app.state.live)})


async def _open_radio_aid(request: Request) -> Response:
    return JSONResponse({"seat": shortcuts.open_radio_aid(request.app.state.live)})


async def _open_uboat(request: Request) -> Response:
    return JSONResponse({"seat": shortcuts.open_uboat(request.app.state.live)})


async def _return_to_game(request: Request) -> Response:
    seat = get_requested_seat(request)
    shortcuts.return_to_game(request.app.state.live, seat)
    return JSONResponse({"seat": seat})


async def _clear_table(request: Request) -> Response:
    shortcuts.clear_table(request.app.state.live)
    return await _get_summary(request)


async def _free_seat(request: Request) -> Response:
    request.app.state.live.free_seat(get_requested_seat(request))
    return await _get_summary(request)


async def _assign_team(request: Request) -> Response:
    usb, (console, team) = request.app.state.live.usb, request.path_params.values()
    consoles = [status.console for status in usb.list_statuses()] if usb else []
    if console not in consoles or team not in TEAMS:
        raise HTTPException(404, "There is no such console on USB, or no such team.")
    usb.table.seating.assign_team(int(console, 16), TEAMS.index(team))
    return await _get_summary(request)


ROUTES = [
    Route("/api/usb/{console}/{team}", _assign_team, methods=["POST"]),
    Route("/api/summary", _get_summary),
    Route("/api/play", _start_game, methods=["POST"]),
    Route("/api/training", _open_training, methods=["POST"]),
    Route("/api/radio-aid", _open_radio_aid, methods=["POST"]),
    Route("/api/uboat", _open_uboat, methods=["POST"]),
    Route("/api/return/{seat}", _return_to_game, methods=["POST"]),
    Route("/api/clear", _clear_table, methods=["POST"]),
    Route("/api/free/{seat}", _free_seat, methods=["POST"]),
]
