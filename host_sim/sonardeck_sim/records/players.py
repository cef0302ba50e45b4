"""A record's player lines: who held each station, each team's help, and whether it was practice."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from sonardeck.i18n import msg
from sonardeck.rules.names import TEAM_NAMES
from sonardeck.rules.notation import _parse_keyword
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.verbs import CREW
from sonardeck_sim.locales import translate

POSITIONS = tuple(f"{team}-{station}" for team in TEAMS for station in CREW)
_HELP_LINES = tuple(f"{team}-help" for team in TEAMS)
PLAYER_LINES = (*POSITIONS, *_HELP_LINES, "practice")
BOT_LEVELS = ("random", "cadet", "easy", "normal", "hard", "expert", "custom")
_HELP_TEXTS = {
    "paper": msg("help: paper"),
    "plot": msg("help: plot"),
    "guided": msg("help: guided"),
}
STATION_TITLES = dict(zip(CREW, ("Captain", "First Mate", "Engineer", "Radio"), strict=True))
_KEYWORDS = {"practice": ("no", "yes")} | dict.fromkeys(_HELP_LINES, ("paper", "plot", "guided"))
_QUOTED_NAME = re.compile(r'\s*("(?:[^"\\]|\\.)+")\s*(#.*)?', re.DOTALL)
# hub/station_times.py writes it. Each station has a seat's number, or its bots' level.
FOOTER = re.compile(r"# Held longest by blue((?: \w+){4}) yellow((?: \w+){4})\s*")
RESULT_NOTE = re.compile(r"# Result: (blue|yellow|draw), checksum ([0-9a-f]{8})\s*")


@dataclass(frozen=True)
class Player:
    name: str  # a bot's is "bot LEVEL"
    is_bot: bool = False

    @classmethod
    def create_bot(cls, level: str) -> Player:
        return cls(f"bot {level}", is_bot=True)


@dataclass
class Lineup:
    players: dict[str, Player] = field(default_factory=dict)  # by position, such as "blue-mate"
    help_levels: dict[str, str] = field(default_factory=dict)  # by team
    is_practice: bool = False

    def add_line(self, name: str, value: str) -> None:
        """Add a player line. `value` is all that follows its colon. Raises Malformed."""
        if name in POSITIONS:
            self.players[name] = parse_player(value)
            return
        keywords = _KEYWORDS[name]
        keyword = keywords[_parse_keyword(value.partition("#")[0].strip(), keywords, name)]
        if name == "practice":
            self.is_practice = keyword == "yes"
        else:
            self.help_levels[name.removesuffix("-help")] = keyword

    def apply_footer(
        self, lines: Iterable[str], get_seat_name: Callable[[str], str] = lambda _seat: ""
    ) -> None:
        """Apply a hub's footer, which corrects the bots that it named at the start of the game.

        `get_seat_name` gives the name at a seat such as "blue-1", or "". A person's line stands.
        """
        for footer in filter(None, map(FOOTER.fullmatch, lines)):
            for position, holder in zip(POSITIONS, "".join(footer.groups()).split(), strict=True):
                if position in self.players and not self.players[position].is_bot:
                    continue
                if holder in BOT_LEVELS:
                    self.players[position] = Player.create_bot(holder)
                elif name := get_seat_name(f"{position.partition('-')[0]}-{holder}"):
                    self.players[position] = Player(name)
                else:
                    self.players.pop(position, None)

    def format_lines(self) -> list[str]:
        lines = [
            f"{position}: {format_player(self.players[position])}"
            for position in POSITIONS
            if position in self.players
        ]
        lines += [f"{team}-help: {level}" for team, level in self.help_levels.items()]
        return lines + ["practice: yes"] * self.is_practice

    def describe(self) -> list[str]:
        """Return a line of plain text for each crew that is known, and one for a practice game."""
        crews = {translate(name): self.describe_crew(team) for team, name in zip(TEAMS, TEAM_NAMES)}
        lines = [f"{team}: {crew}" for team, crew in crews.items() if crew]
        return (
            lines
            + [translate(msg("A practice game, which the standings leave out."))] * self.is_practice
        )

    def describe_crew(self, team: str) -> str:
        """Return a team's players as plain text, such as "Ann (Captain, Radio), Bo (Engineer)"."""
        stations: dict[Player, list[str]] = {}
        for station, title in STATION_TITLES.items():
            if player := self.players.get(f"{team}-{station}"):
                stations.setdefault(player, []).append(translate(title))
        crew = ", ".join(
            player.name if len(titles) == len(CREW) else f"{player.name} ({', '.join(titles)})"
            for player, titles in stations.items()
        )
        help_level = self.help_levels.get(team)
        return "; ".join(filter(None, (crew, help_level and translate(_HELP_TEXTS[help_level]))))


@lru_cache(maxsize=1024)
def get_line_name(line: str) -> str:
    """Return what stands before a set-up line's colon, in lower case. Empty for any other line."""
    name, colon, _ = line.partition("#")[0].partition(":")
    return name.strip().lower() if colon else ""


def is_remark_line(line: str) -> bool:
    """Return whether a `#` in `line` would begin a remark on the game, for people to read."""
    is_note = FOOTER.fullmatch(line) or RESULT_NOTE.fullmatch(line)
    return not is_note and get_line_name(line) not in POSITIONS


@lru_cache(maxsize=1024)
def parse_player(value: str) -> Player:
    """Parse what follows a player line's colon. A JSON string is always a person's name."""
    if quoted := _QUOTED_NAME.fullmatch(value):
        try:
            return Player(_replace_surrogates(json.loads(quoted[1], strict=False)))
        except ValueError:
            pass  # the quotes are part of a name that was typed
    return parse_typed_name(" ".join(value.partition("#")[0].split())) or Player("")


def parse_typed_name(name: str) -> Player | None:
    """Return the player for a name from a form or a command line, or None if it is blank."""
    kind, _, level = " ".join(name.lower().split()).partition(" ")
    if kind == "bot" and level in BOT_LEVELS:
        return Player.create_bot(level)
    return Player(_replace_surrogates(name.strip())) if name.strip() else None


def format_player(player: Player) -> str:
    """Return the text that `parse_player` reads as `player`."""
    if player.name.isprintable() and parse_player(player.name) == player:
        return player.name
    return json.dumps(player.name, ensure_ascii=not player.name.isprintable())


def _replace_surrogates(name: str) -> str:
    """An unpaired surrogate is no character, and no page or file could hold it."""
    return name.encode(errors="replace").decode()
