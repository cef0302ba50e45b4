"""The host's standings page: ratings, merged names, suggested crews, and a past game's players."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.players import POSITIONS, parse_typed_name
from sonardeck_sim.terminal import make_printable
lazy from sonardeck_sim.standings.aliases import Aliases
lazy from sonardeck_sim.standings.crews import MAX_GAMES_AHEAD, suggest_crews
lazy from sonardeck_sim.standings.games import Season
lazy from sonardeck_sim.standings.table import Standings

from ..storage.records_directory import RecordsDirectory
from .pages import create_page_handler

type Handler = Callable[[Request], Awaitable[Response]]
_MAX_BODY_BYTES = 32_768


def _report_errors(handler: Handler) -> Handler:
    async def handle(request: Request) -> Response:
        try:
            return await handler(request)
        except CommandError as error:
            raise HTTPException(422, make_printable(str(error))) from error

    return handle


async def _read_fields(request: Request) -> dict[str, Any]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_BODY_BYTES:
            raise HTTPException(413, f"The request is over {_MAX_BODY_BYTES} bytes.")
    try:
        fields = json.loads(body)
    except ValueError, RecursionError:
        fields = None
    if not isinstance(fields, dict):
        raise HTTPException(400, "The request is not a JSON object.")
    return fields


def _get_text_field(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if not isinstance(value, str):
        raise HTTPException(400, f"The field {name!r} must be a string.")
    return value


async def _load_standings(request: Request) -> tuple[Season, Standings]:
    directory: RecordsDirectory = request.app.state.live.directory

    def load() -> tuple[Season, Standings]:
        season = directory.season_reader.read_season()
        return season, Standings(season.games, Aliases(directory.path))

    return await asyncio.to_thread(load)


async def _get_standings(request: Request) -> Response:
    season, standings = await _load_standings(request)
    return JSONResponse(
        {
            "players": [standing.to_json() for standing in standings.list_ranked()],
            "merges": list(standings.aliases.merges.items()),
            "game_count": len(season.games),
            "left_out": Counter(omission.reason for omission in season.omissions),
        }
    )


async def _merge_names(request: Request) -> Response:
    fields, (_, standings) = await _read_fields(request), await _load_standings(request)
    standings.merge_names(_get_text_field(fields, "spelling"), _get_text_field(fields, "name"))
    return await _get_standings(request)


async def _unmerge_name(request: Request) -> Response:
    spelling = _get_text_field(await _read_fields(request), "spelling")
    Aliases(request.app.state.live.directory.path).unmerge_name(spelling)
    return await _get_standings(request)


async def _suggest_crews(request: Request) -> Response:
    fields = await _read_fields(request)
    names, games_ahead = fields.get("names"), fields.get("games_ahead", 0)
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise HTTPException(400, "The field 'names' must be a list of strings.")
    if not isinstance(games_ahead, int) or not 0 <= games_ahead <= MAX_GAMES_AHEAD:
        raise HTTPException(400, f"The field 'games_ahead' must be from 0 to {MAX_GAMES_AHEAD}.")
    _, standings = await _load_standings(request)
    suggestion = await asyncio.to_thread(suggest_crews, standings, names, games_ahead)
    return JSONResponse(suggestion.to_json())


async def _set_players(request: Request) -> Response:
    games, name = request.app.state.live.directory.past_games, request.path_params["name"]
    fields = await _read_fields(request)
    if name not in games.list_names():
        raise HTTPException(404, "There is no such game, or it is not over yet.")
    players = {
        position: parse_typed_name(_get_text_field(fields, position))
        for position in POSITIONS
        if position in fields
    }
    games.set_players(name, players)
    return JSONResponse(await asyncio.to_thread(games.describe_game, name))


ROUTES = [
    Route("/standings", create_page_handler("standings.html")),
    Route("/api/standings", _report_errors(_get_standings)),
    Route("/api/standings/merge", _report_errors(_merge_names), methods=["POST"]),
    Route("/api/standings/unmerge", _report_errors(_unmerge_name), methods=["POST"]),
    Route("/api/standings/crews", _report_errors(_suggest_crews), methods=["POST"]),
    Route("/api/games/{name}/players", _report_errors(_set_players), methods=["POST"]),
]
