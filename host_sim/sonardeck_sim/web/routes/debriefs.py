"""The list of past games, and their debriefs."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from sonardeck.i18n import msg
from sonardeck_sim.debrief.page import enable_play_link
from sonardeck_sim.errors import CommandError
from sonardeck_sim.locales import translate
from sonardeck_sim.terminal import make_printable

from ..access.guard import find_token_holder
from ..access.tokens import HOST
from ..storage.past_games import PastGames

_PAGE_SIZE = 5


async def _list_games(request: Request) -> Response:
    """List the newest games, or with ?before=NAME those older than NAME."""
    games: PastGames = request.app.state.live.directory.past_games
    before = request.query_params.get("before")
    names = [name for name in games.list_names() if before is None or name < before]
    listed = await asyncio.to_thread(list, map(games.describe_game, names[:_PAGE_SIZE]))
    return JSONResponse({"games": listed, "more": len(names) > _PAGE_SIZE})


async def _serve_latest_debrief(request: Request) -> Response:
    name = request.app.state.live.get_finished_game_name()
    if not name:
        raise HTTPException(
            404, translate(msg("No game has just ended. The first page lists the past ones."))
        )
    return await _serve_debrief(request, name)


async def _serve_named_debrief(request: Request) -> Response:
    return await _serve_debrief(request, request.path_params["name"])


async def _serve_debrief(request: Request, name: str) -> Response:
    games: PastGames = request.app.state.live.directory.past_games
    if name not in games.list_names():
        raise HTTPException(404, translate(msg("There is no such game, or it is not over yet.")))
    try:
        page = await asyncio.to_thread(games.render_debrief, name)
    except CommandError as error:
        raise HTTPException(
            422,
            make_printable(
                translate(msg("This record cannot be replayed. {error}", error=str(error)))
            ),
        ) from error
    tokens = request.app.state.tokens
    if not tokens or find_token_holder(request, tokens) == HOST:
        page = enable_play_link(page, name)
    # The page has its own CSP, which allows its one script. /watch shows it in a frame.
    return HTMLResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'self'"})


ROUTES = [
    Route("/api/games", _list_games),
    Route("/debrief", _serve_latest_debrief),
    Route("/debrief/{name}", _serve_named_debrief),
]
