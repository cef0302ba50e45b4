"""A campaign as it is saved: its score, the best campaigns, and the patrol at sea."""

import struct

from ...uboat.boat import SAFE, Boat
from ...uboat.orders import Refused
from ...uboat.patrol import Patrol, create_seeded_dice
from ...uboat.tables import PATROLS_TO_WIN
from .envelope import Damaged, unpack_order, unwrap_body, wrap_body
from .logbook import Entry

MAX_BEST_SCORES = 5
_HEAD, _SCORE = "<BIB", "<4I"  # options, seed and how many scores follow; then each score
_HEAD_BYTES, _SCORE_BYTES = struct.calcsize(_HEAD), struct.calcsize(_SCORE)


class Score:
    def __init__(self, campaign: int, survived: int = 0, tonnage: int = 0, lost: int = 0) -> None:
        self.campaign = campaign
        self.survived = survived
        self.tonnage = tonnage
        self.lost = lost

    @property
    def won(self) -> bool:
        return self.survived >= PATROLS_TO_WIN


class Campaign:
    def __init__(self) -> None:
        self.options = 0
        self.score = Score(1)
        self.best: list[Score] = []  # by tonnage, this campaign included
        self.seed = 0  # of the patrol at sea; 0 in harbour
        self.orders = b""  # packed

    def replay_patrol(self, orders: bytes) -> Patrol:
        """Return the patrol at sea as it stood after `orders`. Raises Damaged or Refused."""
        patrol = Patrol(self.options, create_seeded_dice(self.seed))
        for code in orders:
            patrol.play(unpack_order(code))
        return patrol

    def build_log_entry(self, boat: Boat) -> Entry:
        """Return the log book's entry for the patrol that has just ended."""
        entry, score = Entry(), self.score
        entry.campaign, entry.patrol = score.campaign, score.survived + 1
        entry.tonnage, entry.total = boat.tonnage, score.tonnage + boat.tonnage
        entry.fired, entry.damage, entry.repairs = boat.shot_count, boat.damage, boat.repair_count
        entry.fate = boat.fate
        entry.options, entry.seed, entry.orders = self.options, self.seed, self.orders
        return entry

    def record_patrol(self, entry: Entry) -> Score:
        """Continue from the end of the patrol in `entry`, and return its campaign's score."""
        lost = entry.fate != SAFE
        survived = entry.patrol - 1 if lost else entry.patrol
        score = self.score = Score(entry.campaign, survived, entry.total, lost)
        self.best = [other for other in self.best if other.campaign != score.campaign] + [score]
        self.best.sort(key=lambda score: (-score.tonnage, -score.survived, score.campaign))
        self.best = self.best[:MAX_BEST_SCORES]
        self.options, self.seed, self.orders = entry.options, 0, b""
        if lost:
            self.start_new_campaign()
        return score

    def start_new_campaign(self) -> None:
        self.score = Score(self.score.campaign + 1)

    def pack(self) -> bytes:
        scores = [self.score] + self.best
        body = struct.pack(_HEAD, self.options, self.seed, len(scores))
        for score in scores:
            body += struct.pack(_SCORE, score.campaign, score.survived, score.tonnage, score.lost)
        return wrap_body(body + self.orders)


def unpack_campaign(data: bytes) -> Campaign:
    """Raises Damaged or TooNew."""
    body, campaign = unwrap_body(data), Campaign()
    if len(body) < _HEAD_BYTES:
        raise Damaged("it is cut short")
    campaign.options, campaign.seed, score_count = struct.unpack_from(_HEAD, body)
    end = _HEAD_BYTES + score_count * _SCORE_BYTES
    if not score_count or len(body) < end:
        raise Damaged("it is cut short")
    offsets = range(_HEAD_BYTES, end, _SCORE_BYTES)
    scores = [Score(*struct.unpack_from(_SCORE, body, offset)) for offset in offsets]
    campaign.score, campaign.best, campaign.orders = scores[0], scores[1:], body[end:]
    try:
        campaign.replay_patrol(campaign.orders)
    except Refused as reason:
        raise Damaged(str(reason)) from None
    return campaign
