"""Observes a page's audio output."""

RECORD_GAINS_SCRIPT = """
    window.gains = [];
    const set = AudioParam.prototype.setTargetAtTime;
    AudioParam.prototype.setTargetAtTime = function (value, ...rest) {
        window.gains.push(value);
        return set.call(this, value, ...rest);
    };
    const resume = AudioContext.prototype.resume;
    AudioContext.prototype.resume = function () {
        window.audio = this;
        return resume.call(this);
    };
"""


def wait_for_audio(page):
    """Wait for the AudioContext, which starts after the first click and drops earlier tones."""
    page.wait_for_function("() => window.audio?.state === 'running'")
