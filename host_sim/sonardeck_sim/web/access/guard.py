"""Rejects cross-site requests and, with --lan or --public-url, requests without a valid token.

The client's address is never trusted: a reverse proxy's requests arrive from loopback.
"""

from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from .tokens import HOST, Tokens, is_authorized, is_debrief_path

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
}
_REFUSED_PAGE = (Path(__file__).parents[1] / "static/refused.html").read_bytes()


def find_token_holder(request: HTTPConnection, tokens: Tokens) -> str | None:
    """Return the holder of the token in the query string, or else in a cookie."""
    if "token" in request.query_params:
        return tokens.find_holder(request.query_params["token"])
    holder = tokens.find_holder(request.cookies.get(tokens.cookie, ""))
    if holder is None and is_debrief_path(request.scope["path"]):
        return tokens.find_holder(request.cookies.get(tokens.debrief_cookie, ""))
    return holder


def _get_host_name(request: HTTPConnection) -> str | None:
    """Return the name in the Host header, or None if that is malformed."""
    host = request.headers.get("host", "")
    try:
        return None if "@" in host else urlsplit("//" + host).hostname
    except ValueError:
        return None


class AccessMiddleware:
    def __init__(self, app: ASGIApp, tokens: Tokens | None) -> None:
        self._app = app
        self._tokens = tokens
        self._local_names = (*_LOOPBACK, str(tokens.address)) if tokens else _LOOPBACK
        self._public_url = tokens.public_url if tokens else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                self._set_cookies(request, headers)
            await send(message)

        rejection = self._build_rejection(request)
        if rejection is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await rejection(scope, receive, send_with_headers)

    def _set_cookies(self, request: HTTPConnection, headers: MutableHeaders) -> None:
        """Copy the query's token to a cookie, and mark a proxied response's cookies Secure."""
        tokens = self._tokens
        if tokens and (holder := tokens.find_holder(request.query_params.get("token", ""))):
            is_host = holder == HOST
            cookie = (
                tokens.format_host_cookie() if is_host else tokens.format_debrief_cookie(holder)
            )
            headers.append("Set-Cookie", cookie)
        is_proxied = (
            request.scope["scheme"] == "https" or _get_host_name(request) not in self._local_names
        )
        if self._public_url and is_proxied:
            cookies = headers.getlist("Set-Cookie")
            del headers["Set-Cookie"]
            for cookie in cookies:
                headers.append("Set-Cookie", f"{cookie}; Secure")

    def _list_allowed_origins(self, request: HTTPConnection) -> list[str]:
        """Return the origins of the table's own pages, or none if the Host header is foreign."""
        host_name, public_url = _get_host_name(request), self._public_url
        is_local = host_name in self._local_names
        origins = [f"http://{request.headers['host']}"] if is_local else []
        # A proxy either forwards the browser's Host header, or names the table's own address.
        if public_url and (is_local or host_name == public_url.host_name):
            origins.append(public_url.origin)
        return origins

    def _build_rejection(self, request: HTTPConnection) -> Response | None:
        origins, scope = self._list_allowed_origins(request), request.scope
        if not origins:  # DNS rebinding: another site's name may resolve here.
            return PlainTextResponse("Sonardeck answers only at the address that it printed.", 403)
        changes_state = scope["type"] == "websocket" or scope["method"] not in ("GET", "HEAD")
        if changes_state and request.headers.get("origin") not in origins:
            return PlainTextResponse("Sonardeck takes keys only from its own pages.", 403)
        if self._tokens and not is_authorized(
            find_token_holder(request, self._tokens), scope["path"]
        ):
            return HTMLResponse(_REFUSED_PAGE, 403)
        return None
