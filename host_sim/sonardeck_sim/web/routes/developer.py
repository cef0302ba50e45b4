"""The routes of /table's tools: saving a key script, and playing on from a record."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from sonardeck_sim.errors import CommandError
from sonardeck_sim.positions.loading import check_user_data
from sonardeck_sim.terminal import make_printable

from ..live import LiveTable
from ..play_from import FILE_RECORD, find_position, get_playing_page, parse_people, play_from
from ..shortcuts import clear_table


async def _get_key_script(request: Request) -> Response:
    script = request.app.state.live.table.format_script(["Play this with `sonardeck script`."])
    headers = {"Content-Disposition": 'attachment; filename="table.keys"'}
    return PlainTextResponse(script, headers=headers)


async def _list_records(request: Request) -> Response:
    live: LiveTable = request.app.state.live
    records = [{"name": name, "title": name} for name in live.directory.past_games.list_names()]
    if live.source_record:
        records.insert(
            0, {"name": FILE_RECORD, "title": make_printable(live.source_record[0].name)}
        )
    return JSONResponse(records)


async def _play_from_record(request: Request) -> Response:
    live, query = request.app.state.live, request.query_params
    try:
        stations = parse_people(query.get("people", "blue"))
        position = find_position(live, query.get("record", ""))
        order_count = int(query.get("orders", len(position.orders)))
        if not 0 <= order_count <= len(position.orders):
            raise ValueError(f"'orders' must be from 0 to {len(position.orders)}")
        check_user_data(position)
    except (ValueError, CommandError) as error:
        raise HTTPException(400, make_printable(str(error))) from error
    clear_table(live)
    play_from(live, position.truncate(order_count), stations)
    return JSONResponse({"page": get_playing_page(stations)})


ROUTES = [
    Route("/api/key-script", _get_key_script),
    Route("/api/records", _list_records),
    Route("/api/play-from", _play_from_record, methods=["POST"]),
]
