"""Refusals and notices cross the link as a message id with typed arguments."""

import pytest

from sonardeck.i18n import Message, capitalize, format_text, msg
from sonardeck.link.messages import BadMessage
from sonardeck.link.packing import pack_snapshot
from sonardeck.link.reader import Reader
from sonardeck.link.texts import MAX_TEXT_BYTES, decode_text, encode_text
from sonardeck.link.unpacking import Unpacker
from sonardeck.rules import Game, Refused, Setup
from sonardeck.table.seats import ALL_STATIONS, format_station_refusal
from sonardeck.table.snapshot import Snapshot


class FrenchCatalogue:
    def translate(self, message_id, _count):
        translations = {"{location} is an island": "{location} : une île", "East": "Est"}
        return translations.get(message_id)


def send_text(text):
    snapshot, unpacker = Snapshot(0), Unpacker(0)
    snapshot.notice = snapshot.seats[1].refusal = text
    unpacker.unpack(bytes(pack_snapshot(snapshot)))
    assert unpacker.snapshot.notice == unpacker.snapshot.seats[1].refusal
    return unpacker.snapshot.notice


@pytest.mark.parametrize(
    "text",
    [
        "",
        "C'est une île",
        "Unmarked {braces} stay",
        msg("{name} took {damage}", name="Benoît", damage=-70_000),
        format_station_refusal(ALL_STATIONS),
    ],
    ids=str,
)
def test_a_text_arrives_unchanged(text):
    assert send_text(text) == text


def test_a_console_formats_a_refusal_in_its_own_language():
    game = Game(Setup(pace="turns"))
    game.play("blue start B2")
    game.play("yellow start M10")
    with pytest.raises(Refused, match=r"^East is an island$") as raised:
        game.play("blue move E")
    assert format_text(send_text(raised.value.reason), FrenchCatalogue()) == "Est : une île"


@pytest.mark.parametrize("text", ["î" * 200, msg("{name}", name="î" * 200)])
def test_a_text_over_the_limit_is_truncated_between_characters(text):
    assert len(encode_text(text)) <= 1 + MAX_TEXT_BYTES
    assert send_text(text) == "î" * 126


def test_a_deeply_nested_message_arrives_in_english():
    text = "island"
    for _ in range(7):
        text = capitalize(text)
    assert send_text(text) == "Island"


@pytest.mark.parametrize("template", ["{missing}", "{0}", "{cell.row}", "{cell[a]}"])
def test_a_message_that_cannot_be_formatted_is_rejected(template):
    with pytest.raises(BadMessage):
        decode_text(Reader(encode_text(Message(template, {"cell": "C5"}))))
