import shutil
from pathlib import Path

import pytest

from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.record import read_record_lines
from sonardeck_sim.textfile import MAX_BYTES, read_lines

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = [
    "# Équipe de Zoé", "chart: récif.txt", "# año", "# 5 € ½", "# Søren", "# Jürgen\u2019s",
    "# Große Übung", "chart: küste.txt", "# ¿Dónde está?", "# João e Conceição", "# “Zoé” déjà…",
]  # fmt: skip
OTHERS = ["# 海", "# 🚢", "# Привет", "# Łódź", "# 潜水艦の記録です。青組が先に動きました。"]


@pytest.fixture
def read(tmp_path):
    def run(data):
        (tmp_path / "a").write_bytes(data)
        return read_lines(tmp_path / "a", "game record")

    return run


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("orders", [1, 300])
def test_short_and_long_files_read_back_as_they_were_typed(read, encoding, orders):
    for first in ["", "# a+b-c ~{d~}", *WESTERN, *OTHERS * (encoding in UNICODE)]:
        lines = [first, *["blue start A1"] * orders]
        assert read("\n".join(lines).encode(encoding)) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_shortest_files_and_control_codes_are_still_text(read, encoding):
    for text in ["#", "end", "é", "# \x1b[2J é", "# \0", *OTHERS]:
        assert read(text.encode(encoding)) == [text]
    assert read("".encode(encoding)) == []


def test_an_accent_at_the_end_of_a_long_file_is_noticed(read):
    assert read(b"blue move N\n" * 30_000 + "# Zoé".encode("cp1252"))[-1] == "# Zoé"


def test_a_stray_byte_in_a_comment_does_not_turn_a_byte_order_mark_into_letters(read):
    assert read("blue start A1\n".encode("utf-8-sig") + b"# Zo\xe9")[0] == "blue start A1"


def test_an_invalid_byte_in_what_cannot_be_windows_1252_affects_only_itself(read):
    assert read("# “Zoé”\n".encode() + b"# Zo\xe9\nend") == ["# “Zoé”", "# Zo\ufffd", "end"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_each_kind_of_line_end_is_one_line_end(read, end):
    assert read(f"a{end}{end}b\f\u2028c{end}".encode()) == ["a", "", "b\f\u2028c"]


def test_a_long_run_of_carriage_returns_is_read(read):
    assert len(read(b"\r" * 500_000)) == 500_000


def test_a_picture_or_an_archive_is_reported_by_type(read, tmp_path):
    picture = Path(__file__).parents[1] / "docs/pictures/table.jpg"
    with pytest.raises(CommandError, match="this is no game record: it is a picture"):
        read(picture.read_bytes())
    with pytest.raises(CommandError, match="this is no game record: it is not plain text"):
        read(Path(shutil.make_archive(tmp_path / "b", "zip", tmp_path, "a")).read_bytes())


@pytest.mark.parametrize("name", ["a.game", "a.tail"])
def test_a_file_over_the_limit_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(bytes(MAX_BYTES + 1))
    with pytest.raises(CommandError, match="over 5 MB"):
        read_record_lines(tmp_path / name)
