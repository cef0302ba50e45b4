"""Display text, kept as messages until it is shown.

A message's id is its English sentence, as in gettext. The functions named `msg*` mark a sentence
for extraction and translate nothing: only `format_text` does, with the catalogue of the console
that shows it. A string that is in no catalogue is shown as it is.

Display text is output only. Never compare, search or slice it.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol, TypeAlias

    class Catalogue(Protocol):
        def translate(self, message_id: str, count: int | None) -> str | None:
            """Return the translation in the plural form for `count`, or None if there is none."""

    Text: TypeAlias = "str | Message"
else:
    Text = object

CONTEXT_SEPARATOR = "\x04"  # between a context and its sentence, as in gettext
_NO_ARGUMENTS: "dict[str, Text | int]" = {}
_PLACEHOLDER_NAMES = tuple("abcdefghijklmnopqrstuvwxyz")
_join_templates: dict[tuple[str, int], str] = {}  # a cache, by separator and count


class Message:
    """A sentence with named placeholders, and their values. `str()` formats it in English."""

    def __init__(self, message_id: str, arguments: "dict[str, Text | int]") -> None:
        self.id = message_id
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        is_same_id = isinstance(other, Message) and self.id == other.id
        return is_same_id and self.arguments == other.arguments  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return format_text(self)

    def __repr__(self) -> str:
        return f"Message({self.id!r}, {self.arguments!r})"


def msg(message_id: str, **arguments: "Text | int") -> Text:
    """Mark a whole sentence. `message_id` must be a literal. Text arguments are translated too."""
    return Message(message_id, arguments) if arguments else message_id


def msg_plural(singular: str, plural: str, count: int, **arguments: "Text | int") -> Text:
    """Mark a sentence whose form depends on `count`, which is also the value of {count}."""
    arguments["count"] = count
    return Message(singular if count == 1 else plural, arguments)


def msg_in_context(context: str, message_id: str) -> Text:
    """Mark a word that is ambiguous without `context`, such as the compass letter E."""
    return Message(context + CONTEXT_SEPARATOR + message_id, _NO_ARGUMENTS)


def msg_template(message_id: str) -> str:
    """Mark a sentence whose placeholders `fill_template` fills later. It allocates nothing."""
    return message_id


def fill_template(template: str, **arguments: "Text | int") -> Text:
    """Return the message for a sentence that `msg_template` has marked."""
    return Message(template, arguments)


def join_texts(separator: str, texts: "Sequence[Text]") -> Text:
    """Join list items or whole sentences. `separator` is punctuation, and is not translated."""
    if len(texts) < 2:
        return texts[0] if texts else ""
    template = _join_templates.get((separator, len(texts)))
    if not template:
        template = "{" + ("}" + separator + "{").join(_PLACEHOLDER_NAMES[: len(texts)]) + "}"
        _join_templates[separator, len(texts)] = template
    return Message(template, dict(zip(_PLACEHOLDER_NAMES, texts)))


def to_upper_case(text: Text) -> Text:
    return Message("{_upper}", {"_upper": text})


def capitalize(text: Text) -> Text:
    return Message("{_capital}", {"_capital": text})


def mark_verbatim(text: str) -> Text:
    """Keep a user's text, such as a name, from being looked up in a catalogue."""
    return Message("{_verbatim}", {"_verbatim": text})


def format_text(text: Text, catalogue: "Catalogue | None" = None) -> str:
    """Return `text` in the catalogue's language, or in English if `catalogue` is None."""
    if isinstance(text, str):
        return (catalogue and catalogue.translate(text, None)) or text
    values: dict[str, str | int] = {}
    for name, value in text.arguments.items():
        if not isinstance(value, int):
            value = format_text(value, None if name == "_verbatim" else catalogue)
            if name == "_upper":
                return _convert_to_upper_case(value)
            if name == "_capital":
                return _convert_to_upper_case(value[:1]) + value[1:]
        values[name] = value
    template = catalogue and catalogue.translate(text.id, values.get("count"))  # type: ignore[arg-type]
    if not template:  # each new string costs a Pico a search of the interned ones, so avoid a slice
        template = text.id.split(CONTEXT_SEPARATOR)[1] if CONTEXT_SEPARATOR in text.id else text.id
    return template.format(**values)


def _convert_to_upper_case(string: str) -> str:
    """MicroPython's `upper` converts only ASCII. This adds the other letters of the OLED's font."""
    string = string.upper()
    if len(string.encode()) > len(string):
        for letter in string:
            if "à" <= letter <= "þ" and letter != "÷":
                string = string.replace(letter, chr(ord(letter) - 32))
        string = string.replace("œ", "Œ").replace("ß", "SS")
    return string
