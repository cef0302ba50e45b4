"""The shared screen and the voice, in real Chromium, with a fake speech synthesizer."""

from playwright.sync_api import expect

from tests.support.page_audio import RECORD_GAINS_SCRIPT, wait_for_audio
from tests.support.web_client import SeatPage, begin_game, request_as_host
from tests.support.web_pages import expect_oled_text

# Nothing ends until the test calls `finish`, unless `endsAtOnce` is set.
SPEECH = """
    window.spoken = [];
    window.endsAtOnce = true;
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    Object.defineProperty(window, "speechSynthesis", { value: {
        getVoices: () => VOICES,
        addEventListener() {},
        cancel: () => spoken.push("(broken off)"),
        speak(utterance) {
            spoken.push(utterance.text);
            window.finish = utterance.onend;
            if (endsAtOnce) queueMicrotask(finish);
        },
    } });
"""
WITH_A_VOICE = SPEECH.replace("VOICES", "[{ lang: 'en-GB', localService: true }]")
WITH_ONLY_A_REMOTE_VOICE = SPEECH.replace("VOICES", "[{ lang: 'en-GB', localService: false }]")


def wait_for_speech(page, expected):
    page.wait_for_function("words => spoken.includes(words)", arg=expected)


def test_the_shared_screen_shows_and_speaks_what_both_crews_hear(open_device, lan_server):
    link = lan_server.build_link("/watch", "watch")
    screen = open_device(link, 1280, 720, WITH_A_VOICE)
    voiceless = open_device(link, init_script=WITH_ONLY_A_REMOTE_VOICE + RECORD_GAINS_SCRIPT)
    expect(screen.locator("#headline")).to_have_text("The crews are gathering")
    expect(voiceless.locator("#headline")).to_have_text("The crews are gathering")
    voiceless.locator("#headline").tap()
    wait_for_audio(voiceless)
    with SeatPage(lan_server, "blue-1") as blue, SeatPage(lan_server, "yellow-1") as yellow:
        blue.send(do="name", name="<u>Ann")
        begin_game(blue, yellow)
        expect(screen.locator("#announcements li").first).to_contain_text(": dive!")
        expect(screen.locator("#crews")).to_be_hidden()
        listener = open_device(
            lan_server.build_link("/seat/yellow-1", "yellow-1"), init_script=WITH_A_VOICE
        )
        expect_oled_text(listener, "CAPTAIN")
        listener.get_by_role("button", name="Options").tap()
        listener.get_by_role("button", name="Voice").tap()
        voiceless.evaluate("gains.length = 0")

        blue.wait_for_text("Your move")
        blue.press("N", until="Charge a gauge")
        expect(screen.locator("#announcements li").first).to_have_text("Blue: North")
        for page in (screen, listener):
            wait_for_speech(page, "Blue, heading north")
        voiceless.wait_for_function("() => Math.max(...gains) > 0")
        expect(voiceless.get_by_role("button", name="Voice")).to_be_disabled()
        assert voiceless.evaluate("spoken") == []

        for symbol in ("N1", "N3", "N4"):
            if symbol != "N1":
                blue.press("N", until="Charge a gauge")
            blue.press("TORPEDO", until="cross one")
            if symbol != "N1":  # This spares the red N2, which the torpedo needs.
                blue.press("S", until=f">{symbol}")
            blue.press("OK", until="Your move")
        blue.press("TORPEDO", until="BACK: cancel")
        expect(screen.locator("#stop")).to_contain_text("called by Blue")
        blue.send(touch=7 * 16 + 7)
        blue.wait_for_text("Fire at H8")
        blue.send(key="OK")
        expect(screen.locator("#boats .yellow").get_by_label("hull 2 of 4")).to_be_visible()
        expect(screen.locator("#chart .hit")).to_have_text("H8")
        wait_for_speech(screen, "Blue, torpedo H-8. Yellow took 2")

        yellow.press("MENU", until=">Pause")
        yellow.send(key="OK")
        expect(screen.locator("#headline")).to_have_text("Paused by Yellow 1")
        request_as_host(lan_server, "POST", "/api/free/blue-1")
        expect(screen.locator("#headline")).to_have_text("Waiting for <u>Ann, Blue's Captain")
        expect(screen.locator("#stop")).to_be_hidden()


def test_the_voice_never_falls_behind_play(page):
    def announce(*speeches, kind="heading"):
        announcements = [{"kind": kind, "speech": speech} for speech in speeches]
        page.evaluate("news => voice.announce(news)", announcements)

    def pop_spoken():
        return page.evaluate("spoken.splice(0)")

    page.add_init_script(WITH_A_VOICE + "endsAtOnce = false;")
    page.goto("/watch")
    page.evaluate(
        "async () => { window.voice = new (await import('/static/voice.js')).Voice('voice', true) }"
    )
    page.clock.install()
    page.clock.pause_at("2100-01-01")

    announce("a long blast", "stale")
    page.clock.run_for(3000)
    announce("fresh")
    page.evaluate("finish()")
    assert pop_spoken() == ["a long blast", "fresh"]

    announce("overtaken")
    announce("stop", kind="stop")
    assert pop_spoken() == ["(broken off)", "stop"]

    announce("the verdict")
    page.clock.run_for(10_000)  # This browser never says that it has finished.
    assert pop_spoken() == ["(broken off)", "the verdict"]
