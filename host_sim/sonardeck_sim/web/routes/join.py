"""The host's page of QR codes. These routes exist only with --lan."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ..access import qr_codes
from ..access.tokens import HOLDERS, HOST, WATCH, Tokens
from ..live import LiveTable
from ..open_pages import REVOKED
from ..seats import SEATS, get_seat_team
from .pages import create_page_handler, get_requested_seat


def _get_guest_holder(request: Request) -> str:
    """Return the token holder that the request's path names: a seat, or WATCH."""
    return WATCH if request.path_params["seat"] == WATCH else get_requested_seat(request)


async def _list_phones(request: Request) -> Response:
    live: LiveTable = request.app.state.live
    tokens: Tokens = request.app.state.tokens
    phones = {
        seat: {"link": tokens.get_link(seat), "pages": len(live.seat_pages[seat])} for seat in SEATS
    }
    requested_seats = list(live.team_bindings.join_requests)
    return JSONResponse(
        {
            **live.build_summary(),
            "phones": phones,
            "watch": tokens.get_link(WATCH),
            "asking": requested_seats,
        }
    )


async def _serve_qr_code(request: Request) -> Response:
    link = request.app.state.tokens.get_link(_get_guest_holder(request))
    return Response(qr_codes.render_svg(link), media_type="image/svg+xml")


async def _renew_token(request: Request) -> Response:
    live: LiveTable = request.app.state.live
    holder = _get_guest_holder(request)
    request.app.state.tokens.renew_tokens(holder)
    if holder == WATCH:
        live.watch_pages.close_all(REVOKED)
    else:
        live.seat_pages[holder].close_all(REVOKED)
        live.owners.set_owner(holder, "")
        live.rename_player(holder, "")
    return await _list_phones(request)


async def _renew_all_tokens(request: Request) -> Response:
    """Renew every token. Only the requesting browser keeps the host's access."""
    live: LiveTable = request.app.state.live
    tokens: Tokens = request.app.state.tokens
    tokens.renew_tokens(*HOLDERS)
    for pages in (live.table_pages, live.watch_pages, *live.seat_pages.values()):
        pages.close_all(REVOKED)
    print(f"Every code is new. The host's link is now {tokens.get_link(HOST)}", flush=True)
    response = await _list_phones(request)
    response.headers["Set-Cookie"] = tokens.format_host_cookie()
    return response


async def _resolve_join_request(request: Request) -> Response:
    """Admit or refuse a phone that has changed teams, as that team's Captain also may."""
    seat, answer = get_requested_seat(request), request.path_params["answer"]
    if answer not in ("admit", "refuse"):
        raise HTTPException(404)
    request.app.state.live.team_bindings.resolve_request(
        seat, get_seat_team(seat), admitted=answer == "admit"
    )
    return await _list_phones(request)


ROUTES = [
    Route("/join", create_page_handler("join.html")),
    Route("/api/phones", _list_phones),
    Route("/api/code/{seat}", _serve_qr_code),
    Route("/api/renew", _renew_all_tokens, methods=["POST"]),
    Route("/api/renew/{seat}", _renew_token, methods=["POST"]),
    Route("/api/asking/{seat}/{answer}", _resolve_join_request, methods=["POST"]),
]
