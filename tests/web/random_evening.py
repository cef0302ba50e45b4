"""Seeded random use of the server's seats, through its own sessions, on a manual clock."""

import json
import random

from sonardeck.rules import parse_order
from sonardeck.rules.cells import format_cell, members
from sonardeck.rules.verbs import CREW
from sonardeck.table.snapshot import GAME, LOBBY, OFFER
from sonardeck_sim.debrief.timeline import describe_chart
from sonardeck_sim.web import shortcuts
from sonardeck_sim.web.live import LiveTable
from sonardeck_sim.web.seats import SEATS
from sonardeck_sim.web.sockets.seat import SeatSession
from sonardeck_sim.web.sockets.watch import WatchSession

NAMES = ("Ann", "Bob", "Cleo", "Dev")
IDLE_TICK_US = 20_000
DISCONNECT_MS = 3000  # more than the hub's timeout for a silent console
LOCKOUT_MS = 2100  # more than any page's input lockout


class Tab:
    """A seat's page. `state` has the latest value of each key that its socket has sent."""

    def __init__(self, live, seat, name):
        self.seat, self.state, self._pages = seat, {}, live.seat_pages[seat]
        self.page = self._pages.add_page()
        self.session = SeatSession(live, seat, self.page, phone=name)
        self.send(do="name", name=name)

    @property
    def screen_id(self):
        return self.state["screen"]["id"]

    def send(self, **message):
        self.session.handle_message(message)

    def receive(self):
        self.state.update(json.loads(json.dumps(self.session.collect_changes())))

    def close(self):
        self._pages.remove_page(self.page)


class RandomEvening:
    """Create it in a running event loop. Each action returns whether it could be performed."""

    def __init__(self, directory, seed):
        self.rng, self.log = random.Random(seed), []
        self.directory, self.seed = directory, seed
        self.seats = {}  # by name: the seat at which each player last pressed a key
        self.tabs = {}  # by name, for those whose phone is awake
        self.start_server()

    @property
    def hub(self):
        return self.live.table.hub.table

    def start_server(self):
        self.live = LiveTable(self.directory, self.seed, absence_timeout_s=0.01)
        self.watch = WatchSession(self.live.announcements, lambda: self.live.hub, self.live.names)
        self.watched = {}
        self.tabs = {name: Tab(self.live, tab.seat, name) for name, tab in self.tabs.items()}

    def advance_time(self, duration_ms=400):
        for _ in range(duration_ms // 100):
            self.live.advance_time(20 if self.live.row_taps else 4)
            self.live.table.run(100, IDLE_TICK_US)
            self.watched.update(self.watch.collect_changes())
        self.live.table.settle()
        for _ in range(5):  # The feed defers frames while the OLED is being written.
            for tab in self.tabs.values():
                tab.receive()
        self.watched.update(self.watch.collect_changes())

    def press(self, tab, *legends):
        for legend in legends:
            if self.live.get_board(tab.seat).console.is_input_locked:
                self.advance_time(LOCKOUT_MS)
            tab.send(key=legend)
            self.advance_time()

    def tap_row(self, tab, row_id):
        tab.send(screen=tab.screen_id, row=row_id)
        while self.live.row_taps:
            self.advance_time(100)
        self.advance_time()

    def pick_tab(self, *screen_ids):
        tabs = [tab for tab in self.tabs.values() if tab.screen_id in screen_ids]
        return self.rng.choice(tabs) if tabs else None

    def pick_vacant_seat(self):
        taken = {*self.seats.values(), *filter(self.live.is_taken, SEATS)}
        return self.rng.choice([seat for seat in SEATS if seat not in taken])

    def capture_lobby(self):
        stations = {seat: self.live.hub.get_stations(seat) for seat in SEATS}
        return stations, [bytes(crew.options) for crew in self.hub.crews]

    # Actions that must change no station and no option.

    def sleep_phone(self):
        if len(self.tabs) > 1:
            self.tabs.pop(self.rng.choice(sorted(self.tabs))).close()
            self.advance_time(DISCONNECT_MS)
            return True

    def wake_phone(self):
        if sleepers := sorted(self.seats.keys() - self.tabs.keys()):
            name = self.rng.choice(sleepers)
            self.tabs[name] = Tab(self.live, self.seats[name], name)
            return True

    def glance_at_seat(self):
        tab = Tab(self.live, self.rng.choice(SEATS), self.rng.choice([*self.seats, "Eve"]))
        tab.receive()
        self.advance_time()
        tab.close()
        self.advance_time(DISCONNECT_MS)
        return True

    def restart_server(self):
        self.live.save()
        self.start_server()
        self.advance_time(DISCONNECT_MS)
        return True

    def start_game(self):
        if not (starter := self.pick_tab("lobby", "ending")):
            return False
        for tab in self.tabs.values():
            if tab.screen_id == starter.screen_id and not self.hub.countdown.left_s:
                self.press(tab, "OK")
        if starter.screen_id == "lobby":
            self.press(starter, "TORPEDO")
        assert self.hub.countdown.left_s
        self.check_pages()
        self.advance_time(3100)
        assert self.hub.in_play
        return True

    def play_orders(self):
        """Place the boats that players command, so that the game has something to show."""
        if self.hub.phase != GAME or not self.hub.in_play:
            return False
        for team in ("blue", "yellow"):
            cell = format_cell(self.rng.choice(members(self.hub.match.game.setup.chart.sea)))
            self.hub.match.play(parse_order(f"{team} start {cell}"))
        return True

    def finish_game(self):
        if self.play_orders():
            assert not self.hub.match.play(parse_order("blue concede"))
            return True

    def end_game_early(self):
        tabs = [tab for tab in self.tabs.values() if tab.screen_id != "welcome"]
        if self.hub.phase != GAME or not tabs:
            return False
        tab = self.rng.choice(tabs)
        self.press(tab, "MENU")
        self.tap_row(tab, "end_game")
        self.press(tab, "OK")
        assert self.hub.phase == LOBBY
        return True

    def answer_resume_offer(self):
        if tab := self.pick_tab("resume_offer"):
            self.press(tab, *self.rng.choice((["OK"], ["BACK", "OK"])))
            self.advance_time(1000)
            return True

    # Actions that may.

    def join_crew(self):
        """A newcomer arrives, or a player scans another code and leaves the old tab behind."""
        if self.hub.in_play:
            return False
        name, seat = self.rng.choice(NAMES), self.pick_vacant_seat()
        old_tab, old_seat = self.tabs.get(name), self.seats.get(name)
        self.tabs[name], self.seats[name] = Tab(self.live, seat, name), seat
        self.advance_time()
        self.press(self.tabs[name], "OK")
        if self.tabs[name].screen_id == "confirm_join":
            self.press(self.tabs[name], "OK")
        self.advance_time(1000)
        assert self.live.hub.get_stations(seat)
        assert not old_seat or not self.live.is_taken(old_seat)
        assert not old_tab or old_tab.page.close_code.done()
        return True

    def stand_in(self):
        """A player with no seat scans the code of one who is away, and presses a key."""
        sleepers = sorted(self.seats.keys() - self.tabs.keys())
        newcomers = sorted(set(NAMES) - self.seats.keys())
        if sleepers and newcomers:
            name, seat = newcomers[0], self.seats.pop(sleepers[0])
            self.tabs[name], self.seats[name] = Tab(self.live, seat, name), seat
            self.tabs[name].send(touch=255)
            return True

    def change_row(self):
        if not (tab := self.pick_tab("lobby")) or self.live.hub.is_ready(tab.seat):
            return False
        rows = {row["id"]: row for row in tab.state["screen"]["rows"]}
        row = rows[self.rng.choice([*CREW, "chart", "help", "bots"])]
        self.tap_row(tab, row["id"])
        [new_row] = [new for new in tab.state["screen"]["rows"] if new["id"] == row["id"]]
        assert (new_row["value_id"] == row["value_id"]) == row["is_fixed"]
        return True

    def gather_new_crews(self):
        shortcuts.clear_table(self.live)
        summary = self.live.build_summary()
        assert (summary["covered"], any(summary["seats"].values())) == ([], False)
        for tab in self.tabs.values():
            tab.close()
        self.seats, self.tabs = {}, {}
        return True

    def perform_random_action(self):
        preserving = {
            self.sleep_phone: 4, self.wake_phone: 4, self.glance_at_seat: 2, self.restart_server: 2,
            self.start_game: 4, self.play_orders: 4, self.finish_game: 4, self.end_game_early: 3,
            self.answer_resume_offer: 9,
        }  # fmt: skip
        changing = {
            self.join_crew: 5, self.stand_in: 1, self.change_row: 3, self.gather_new_crews: 0.3,
        }  # fmt: skip
        weights = preserving | changing
        lobby = self.capture_lobby()
        while True:
            [action] = self.rng.choices(list(weights), list(weights.values()))
            self.log.append(action.__name__)
            if action():
                break
            self.log.pop()
        self.advance_time()
        assert action in changing or self.capture_lobby() == lobby
        self.check_pages()

    # Checks.

    def check_pages(self):
        hub, summary = self.hub, self.live.build_summary()
        crewed = {seat for seat in SEATS if self.live.hub.get_stations(seat)}
        names = {seat: name for name, seat in self.seats.items()}
        assert crewed <= names.keys()
        assert all(summary["names"][seat] == names[seat] for seat in crewed)
        assert crewed <= set(summary["covered"])
        assert set(summary["away"]) == crewed - {tab.seat for tab in self.tabs.values()}
        for name, tab in self.tabs.items():
            assert (tab.state["name"], tab.state.get("held_back", "")) == (name, "")
            self.check_screen(tab, has_absentee=bool(summary["away"]))

        watched = self.watched
        is_showing_game = hub.phase == GAME and not hub.countdown.left_s
        players = {(item["name"], item["state"] == "away") for item in watched.get("players", [])}
        expected = {(names[seat], seat in summary["away"]) for seat in crewed}
        assert players == (set() if is_showing_game else expected)
        assert bool(watched.get("is_over")) == (is_showing_game and not hub.in_play)
        if is_showing_game and self.live.order_log.game is hub.match.game:
            assert watched["chart"] == describe_chart(hub.match.game.setup)
            assert watched["position"]["damage"] == list(hub.match.game.public.damage)
        else:
            assert (watched.get("chart"), watched.get("position")) == (None, None)
        assert ("starts in" in watched["headline"]) == bool(hub.countdown.left_s)

    def check_screen(self, tab, has_absentee):
        hub, stations = self.hub, self.live.hub.get_stations(tab.seat)
        if hub.phase == OFFER:
            assert tab.screen_id == "resume_offer"
        elif hub.countdown.left_s:
            assert tab.screen_id == "countdown"
        elif tab.screen_id == "welcome":
            assert not stations
        elif hub.phase == LOBBY:
            held = [row["id"] for row in tab.state["screen"]["rows"] if row["value_id"] == "you"]
            assert (tab.screen_id, held) == ("lobby", [CREW[station] for station in stations])
        elif not hub.in_play:
            assert tab.screen_id == "ending"
        else:
            assert tab.screen_id not in ("lobby", "ending", "no_hub", "changed_sides")
            assert (tab.screen_id == "missing") == has_absentee
