"""Assembles the routes, the sockets and the access middleware into one application."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import WebSocketRoute

from sonardeck_sim.locales import translate

from .access.guard import AccessMiddleware
from .access.tokens import Tokens
from .language import LanguageMiddleware
from .live import LiveTable, RealHubError
from .routes import debriefs, developer, home, join, pages, standings
from .shortcuts import NoFreeSeatError
from .sockets.seat import serve_seat_socket
from .sockets.table import serve_table_socket
from .sockets.watch import serve_watch_socket

# Starlette asks `mimetypes`, which on Windows takes whatever other programs put in the registry.
_MIME_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}


def create_app(live: LiveTable, tokens: Tokens | None = None) -> Starlette:
    """Create the application. With `tokens`, every route of the table requires a token."""
    for suffix, mime_type in _MIME_TYPES.items():
        mimetypes.add_type(mime_type, suffix)

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        run_task = asyncio.create_task(live.run())
        yield
        run_task.cancel()
        live.save()
        live.directory.flush()

    app = Starlette(
        routes=[
            *home.ROUTES,
            *debriefs.ROUTES,
            *developer.ROUTES,
            *standings.ROUTES,
            *(join.ROUTES if tokens else []),
            *pages.ROUTES,
            WebSocketRoute("/ws/seat/{seat}", serve_seat_socket),
            WebSocketRoute("/ws/table", serve_table_socket),
            WebSocketRoute("/ws/watch", serve_watch_socket),
        ],
        middleware=[Middleware(AccessMiddleware, tokens), Middleware(LanguageMiddleware)],
        exception_handlers=dict.fromkeys(
            (RealHubError, NoFreeSeatError),
            lambda *_: PlainTextResponse(translate(RealHubError.TEXT), 409),
        ),
        lifespan=lifespan,
    )
    app.state.live = live
    app.state.tokens = tokens
    return app
