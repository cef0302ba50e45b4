"""Rewrites a call, as the rulebooks have players say it, in a heard record's notation."""

import re

_PUNCTUATION = re.compile(r"""[!?,;:."\u201c\u201d\u2013\u2014\u2026]|\s-\s""")
_HEADING = "(?:north|south|east|west|[nsew]+)"

# Applied in this order to the words after the team, in lower case and without punctuation.
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^stop (?=\S)", ""),
        (r"^we(?: are|'re) (?=in |on )", "answer "),
        (r"^(?:i|i'm|i am|we|we're|we are) ", ""),
        (r"^(?:blow up|blowing up|detonate) (?:a |the |my )?mine\b", "detonate"),
        (r"^(?:lay|drop) (?:a )?mine$|^mine dropped$", "mine"),
        (r"^(?:activate|fire|launch) (?:a |the )?(?=torpedo|drone|sonar|silen)", ""),
        (r"^torpedo (?:launched )?(?:impact )?", "torpedo "),
        (r"^(?:drone )?are you\b", "drone"),
        (r"^silent running\b", "silence"),
        (r"^surfacing\b", "surface"),
        (r"^whirlpool passage$", "whirlpool"),
        (r"^hacking(?: attack)?\b", "hack"),
        (r"^e m p\b", "emp"),
        (r"^reinforcements\b", "reinforce"),
        (r"^heading\b", "move"),
        (rf"^(?={_HEADING}(?: |$))", "move "),
        (r"\bthe (\w{1,2}) line\b", r"line \1"),
        (r" (?:at|in|on|and|or)(?= )", ""),
        (r"^(surface|drone|scan|hack|trident|emp) sector\b", r"\1"),
        (r"\b((?:in)?direct) hit\b", r"\1"),
    )
]


def split_spoken_call(text: str) -> list[str]:
    """Return the words of `text`, which is a call without its time and team, in lower case."""
    text = " ".join(_PUNCTUATION.sub(" ", text.lower().replace("\u2019", "'")).split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.split()
