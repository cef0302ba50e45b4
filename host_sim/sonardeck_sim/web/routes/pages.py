"""The routes of the HTML pages and their assets."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sonardeck.keys import LEGENDS
from sonardeck_sim.debrief.page import build_chart_module, read_chart_style
from sonardeck_sim.face import FACE

from .. import language
from ..access.team_bindings import PHONE_COOKIE
from ..seats import SEATS

STATIC = Path(__file__).parents[1] / "static"
_PHONE_COOKIE_MAX_AGE_S = 7 * 24 * 3600


def create_page_handler(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def serve_page(_request: Request) -> Response:
        return FileResponse(STATIC / name)

    return serve_page


def get_requested_seat(request: Request) -> str:
    seat: str = request.path_params["seat"]
    if seat not in SEATS:
        raise HTTPException(404, f"There is no such seat. The seats are {', '.join(SEATS)}.")
    return seat


async def _serve_seat_page(request: Request) -> Response:
    get_requested_seat(request)
    response = FileResponse(STATIC / "seat.html")
    if request.app.state.tokens:
        phone = request.cookies.get(PHONE_COOKIE) or secrets.token_urlsafe()
        response.set_cookie(PHONE_COOKIE, phone, _PHONE_COOKIE_MAX_AGE_S, httponly=True)
    return response


async def _get_face(_request: Request) -> Response:
    return JSONResponse({**asdict(FACE), "legends": LEGENDS})


async def _serve_chart_script(_request: Request) -> Response:
    return Response(build_chart_module(), media_type="text/javascript")


async def _serve_chart_style(_request: Request) -> Response:
    return Response(read_chart_style(), media_type="text/css")


ROUTES = [
    Route("/", create_page_handler("home.html")),
    Route("/seat/{seat}", _serve_seat_page),
    Route("/table", create_page_handler("table.html")),
    Route("/watch", create_page_handler("watch.html")),
    Route("/api/face", _get_face),
    Route("/static/debrief-chart.js", _serve_chart_script),
    Route("/static/debrief-chart.css", _serve_chart_style),
    *language.ROUTES,
    Mount("/static", StaticFiles(directory=STATIC)),
]
