"""`sonardeck flash --language` on a board."""

from sonardeck_sim.flashing import board_language, bundle


def test_a_board_keeps_its_language_until_another_is_given(
    firmware, plug_in, sonardeck, monkeypatch
):
    def build_bundle(plain=False, language="en"):
        return firmware | board_language.build_files(language, plain)

    monkeypatch.setattr(bundle, "build_bundle", build_bundle)
    board = plug_in(firmware)
    assert "language: fr" in sonardeck("flash", "--language", "fr")[1]
    assert board.read_files() == build_bundle(language="fr")
    out = sonardeck("flash")[1]
    assert ("already up to date" in out, "language: fr" in out) == (True, True)
    assert "language     fr" in sonardeck("doctor")[1]
    sonardeck("flash", "--language", "en")
    assert board.read_files() == firmware
