"""Encodes display text for the link, so that each console formats it in its own language.

A value is a tag and its payload. A string is a byte count and UTF-8. An integer is 4 bytes. A
message is its id as a string, an argument count, and a name and a value for each argument.
"""

from struct import pack, unpack

from ..i18n import Message, Text
from .messages import BadMessage
from .reader import Reader

MAX_TEXT_BYTES = 255  # of one encoded text
_STRING, _INTEGER, _MESSAGE = 0, 1, 2
_MAX_DEPTH = 6  # of nested messages, which keeps decoding within a Pico's stack


def encode_text(text: Text, max_bytes: int = MAX_TEXT_BYTES) -> bytes:
    """Return a byte count and the encoded `text`.

    A text that needs more than `max_bytes` is sent as its English, truncated to fit.
    """
    if not text:
        return b"\0"
    try:
        data = _encode_value(text, _MAX_DEPTH)
    except ValueError:
        data = b""
    if not 0 < len(data) <= max_bytes:
        english = str(text)[: max_bytes - 2]
        while len(english.encode()) > max_bytes - 2:
            english = english[:-1]
        data = _encode_value(english, 0)
    return bytes((len(data),)) + data


def decode_text(reader: Reader) -> Text:
    """Raises ValueError if the bytes are not a text that can be formatted."""
    data = reader.read_prefixed()
    if not data:
        return ""
    text = _decode_value(Reader(data), _MAX_DEPTH)
    if isinstance(text, int):
        raise BadMessage("expected a text, got an integer")
    try:
        str(text)
    except (LookupError, AttributeError, TypeError, NotImplementedError):
        raise BadMessage("a message's placeholders do not match its arguments") from None
    return text


def _encode_string(string: str) -> bytes:
    data = string.encode()
    if len(data) > MAX_TEXT_BYTES:
        raise ValueError("string exceeds MAX_TEXT_BYTES")
    return bytes((len(data),)) + data


def _encode_value(value: "Text | int", max_depth: int) -> bytes:
    if isinstance(value, str):
        return bytes((_STRING,)) + _encode_string(value)
    if isinstance(value, int):
        return pack("<Bi", _INTEGER, value)
    if not max_depth:
        raise ValueError("message nesting exceeds _MAX_DEPTH")
    data = bytes((_MESSAGE,)) + _encode_string(value.id) + bytes((len(value.arguments),))
    for name in sorted(value.arguments):
        data += _encode_string(name) + _encode_value(value.arguments[name], max_depth - 1)
    return data


def _decode_value(reader: Reader, max_depth: int) -> "Text | int":
    tag = reader.read_byte(_MESSAGE + 1 if max_depth else _MESSAGE)
    if tag == _INTEGER:
        return int(unpack("<i", reader.read_bytes(4))[0])
    string = reader.read_string()
    if tag == _STRING:
        return string
    arguments = {}
    for _ in range(reader.read_byte()):
        name = reader.read_string()
        arguments[name] = _decode_value(reader, max_depth - 1)
    return Message(string, arguments)
