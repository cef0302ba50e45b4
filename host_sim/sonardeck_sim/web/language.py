"""The language of a request or a socket, and the route that gives a page its translations."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from sonardeck_sim.locales import ENGLISH, LANGUAGES, WEB, load_translations, use_language


def negotiate_language(connection: HTTPConnection) -> str:
    """Prefer the query's `language`, then Accept-Language, which browsers send in order."""
    tags = connection.query_params.get("language", ""), connection.headers.get("accept-language")
    codes = re.findall(r"(?:^|,)\s*([a-z]+)", ",".join(filter(None, tags)).lower())
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


class LanguageMiddleware:
    """Makes `locales.translate` use the language of the request or socket that is being served."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_lifespan = scope["type"] == "lifespan"
        with use_language(ENGLISH if is_lifespan else negotiate_language(HTTPConnection(scope))):
            await self._app(scope, receive, send)


async def _serve_messages(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "languages":
        return JSONResponse(LANGUAGES)
    if name not in LANGUAGES:
        raise HTTPException(404)
    return JSONResponse(load_translations(name, WEB))


ROUTES = [Route("/static/messages/{name}.json", _serve_messages)]
