"""Records which boards have been on which team's wire during a game."""

from ..i18n import Text, msg
from ..table.seats import Seat, can_admit

MAX_BOARDS = 8  # boards for each team


class Roster:
    def __init__(self) -> None:
        self.boards: list[list[int]] = [[], []]

    def check_board(self, team: int, seat: Seat) -> None:
        """Register the seat's console, unless it comes from the other team."""
        is_known = seat.board in self.boards[team]
        seat.needs_admission = not is_known and seat.board in self.boards[1 - team]
        if not is_known and not seat.needs_admission:
            self._register_board(team, seat)

    def register_all(self, team: int, seats: list[Seat]) -> None:
        for seat in seats:
            if seat.is_present:
                self._register_board(team, seat)

    def admit_requests(self, team: int, seats: list[Seat], admitting_seat: Seat) -> Text | None:
        """Admit the other team's consoles that have requested it. Return the refusal, if any."""
        if not can_admit(seats, admitting_seat):
            return msg("That is for the Captain")
        for seat in seats:
            if seat.needs_admission and seat.ready:
                seat.ready = False
                enemy_boards = self.boards[1 - team]
                self.boards[1 - team] = [board for board in enemy_boards if board != seat.board]
                self._register_board(team, seat)
        return None

    def _register_board(self, team: int, seat: Seat) -> None:
        seat.needs_admission = False
        self.boards[team] = (self.boards[team] + [seat.board])[-MAX_BOARDS:]
