"""Writes the records of a club's season."""

from sonardeck_sim.records.players import POSITIONS, Lineup, parse_typed_name


def write_game(directory, blue, yellow, ending="yellow concede"):
    """Each crew is one name, or a name for each station. Blue wins by default."""
    names = [
        name for crew in (blue, yellow) for name in ([crew] * 4 if isinstance(crew, str) else crew)
    ]
    players = zip(POSITIONS, map(parse_typed_name, names), strict=True)
    lineup = Lineup({position: player for position, player in players if player})
    lines = [*lineup.format_lines(), "blue start C5", "yellow start M10", ending]
    path = directory / f"{len(list(directory.glob('*.game'))):04}.game"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
