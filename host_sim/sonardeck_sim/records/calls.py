"""Reads one line of a heard record, as docs/reference/records.md describes it."""

from sonardeck.crew import call_forms
from sonardeck.crew.call_forms import CallForm
from sonardeck.crew.heard import NO_CLUE, SHOTS
from sonardeck.crew.tracker import UNKNOWN_DAMAGE
from sonardeck.rules.cells import HEADINGS
from sonardeck.rules.events import Event
from sonardeck.rules.notation import Malformed, _parse_keyword, parse_order
from sonardeck.rules.orders import TEAMS
from sonardeck.scenarios.registry import REGISTRY
from sonardeck_sim.records.spoken import split_spoken_call

SPECIAL_SHOTS = ("kraken", "asgard", "trigger", "island")  # each needs the team's own system

_BASE_NO_CLUES = (
    "charge",
    "mark",
    "sonar",
    "secure",
    "dive",
    "stop",
    "resume",
    "end",
    "concede",
    "timeout",
)
_SCENARIO_NO_CLUES = ("steer", "survey", "drain", "evade", "minos", "ulysses")  # arguments ignored
_BASE_VERBS = (
    "move", "surface", "silence", "mine", "drone", "scan", "answer", *SHOTS, *SPECIAL_SHOTS,
    *_BASE_NO_CLUES, *_SCENARIO_NO_CLUES,
)  # fmt: skip
_BASE_SHAPES = (
    dict.fromkeys(("silence", "mine"), call_forms.PLAIN)
    | dict.fromkeys(("drone", "scan"), call_forms.SECTOR_ANSWER)
    | dict.fromkeys(SHOTS + SPECIAL_SHOTS, call_forms.SHOT)
)
_HEADING_WORDS = {name[0].lower(): name.lower() for name in HEADINGS}
_DAMAGE_WORDS = {"clear": 0, "indirect": 1, "direct": 2} | {str(n): n for n in range(10)}


def parse_call(text: str) -> list[Event]:
    """Return one event, or one for each heading of a run. Raises Malformed.

    crew/heard.py gives the arguments of a call.
    """
    words = text.split()
    caller_length = 2 if words[0].startswith("@") else 1
    caller = " ".join(words[:caller_length]).rstrip(",")
    call = split_spoken_call(" ".join(words[caller_length:]))
    team = parse_order(f"{caller} sonar" if call else caller).team
    verb, arguments = _parse_verb(call[0]), call[1:]
    if verb == "move":
        return [Event(team, "heading", heading) for heading in _parse_headings(arguments)]
    if verb in _BASE_NO_CLUES:
        _parse_order_arguments(verb, arguments)
    if verb in _BASE_NO_CLUES + _SCENARIO_NO_CLUES:
        return [Event(team, NO_CLUE)]
    if verb == "answer":
        return [Event(team, verb, *_parse_order_arguments(verb, arguments))]
    if verb == "surface":
        sector, *damage = _parse_sector_damage(verb, arguments, victim=team)
        return [Event(team, verb, sector, damage[team])]
    if verb in _BASE_SHAPES:
        form = CallForm(verb, _BASE_SHAPES[verb], (), kind="drone" if verb == "scan" else verb)
    else:
        form = _load_forms()[verb]
    return [Event(team, form.kind, *_parse_arguments(team, form, arguments), *[0] * form.padding)]


def _load_forms() -> dict[str, CallForm]:
    """Return every scenario's calls by their verbs."""
    return {form.verb: form for entry in REGISTRY for form in call_forms.load_call_forms(entry)}


def _parse_verb(word: str) -> str:
    verbs = _BASE_VERBS if word in _BASE_VERBS else (*_BASE_VERBS, *_load_forms())
    return verbs[_parse_keyword(word, verbs, "order")]


def _parse_arguments(team: int, form: CallForm, words: list[str]) -> tuple[int, ...]:
    verb = form.verb
    match form.shape:
        case call_forms.SHOT:
            return *_parse_damage(words[1:], victim=1 - team), _parse_cell(verb, words[:1])
        case call_forms.CELL:
            return (_parse_cell(verb, words),)
        case call_forms.SECTOR_DAMAGE:
            return _parse_sector_damage(verb, words, victim=1 - team)
        case call_forms.SECTOR_ANSWER:
            if len(words) != 2:
                raise Malformed(
                    f"'{verb}' needs a sector and then the answer, such as {verb} 5 yes"
                )
            (sector,) = _parse_order_arguments("drone", words[:1])
            return sector, _parse_keyword(words[1], ("no", "yes"), "answer")
        case call_forms.FACT:
            if len(words) != 2:
                raise Malformed(f"'{verb}' needs one fact, such as {verb} row 4")
            return _parse_order_arguments("answer", words * 2)[:2]
        case call_forms.CHOICE:
            word = "-".join(words)
            choices = [choice for choice, _label in form.choices]
            return (_parse_keyword(_HEADING_WORDS.get(word, word), choices, verb),)
    if words:
        raise Malformed(f"nobody hears more than '{verb}': write only '{TEAMS[team]} {verb}'")
    return ()


def _parse_sector_damage(verb: str, words: list[str], victim: int) -> tuple[int, ...]:
    if not words:
        raise Malformed(f"'{verb}' lacks the sector that was called, such as 5")
    return *_parse_order_arguments("drone", words[:1]), *_parse_damage(words[1:], victim)


def _parse_order_arguments(verb: str, words: list[str]) -> tuple[int, ...]:
    return parse_order(" ".join([TEAMS[0], verb, *words])).args


def _parse_cell(verb: str, words: list[str]) -> int:
    if len(words) != 1:
        problem = f"{words[1][:30]!r} is one word too many" if words else "it lacks a cell"
        raise Malformed(f"{problem}: write it as '{verb} C5'")
    return _parse_order_arguments("torpedo", words)[0]


def _parse_headings(words: list[str]) -> list[int]:
    """Each word is a heading or a run of initials, such as `nne`."""
    names = [name for word in words for name in ([word] if word.strip("nsew") else word)]
    headings = {name: _parse_order_arguments("move", [name])[0] for name in dict.fromkeys(names)}
    return [headings[name] for name in names] or list(_parse_order_arguments("move", []))


def _parse_damage(words: list[str], victim: int) -> list[int]:
    """Return each team's damage from words such as `blue 0 yellow 2`.

    `clear`, `indirect` or `direct` with no team before it is the damage of `victim`.
    """
    if words and words[0].isalpha() and words[0] in _DAMAGE_WORDS:
        words = [TEAMS[victim], *words]
    damage = [UNKNOWN_DAMAGE, UNKNOWN_DAMAGE]
    for index in range(0, len(words), 2):
        team = _parse_keyword(words[index], (*TEAMS, "clear"), "team")
        points = _DAMAGE_WORDS.get("".join(words[index + 1 : index + 2]))
        if points is None or team >= len(TEAMS):
            raise Malformed("the damage must follow the team, such as yellow 1")
        if damage[team] != UNKNOWN_DAMAGE:
            raise Malformed(f"{TEAMS[team]}'s damage is given twice")
        damage[team] = points
    return damage
