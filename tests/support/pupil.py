"""Takes lessons by the OLED and the LEDs alone. As a script, it prints every screen of them all."""

from sonardeck.rules.cells import COLUMNS
from sonardeck.rules.verbs import CREW
from sonardeck_sim.virtual.player import Player, list_items
from sonardeck_sim.virtual.table import Table

# The keys for each task, by its prefix. `_do_task` handles the others.
KEYS_BY_TASK = {
    "Now OK ends": "OK",
    "Steer E to mend": "E",
    "Steer E to charge": "E",
    "Press TORPEDO, then OK": "TORPEDO OK",
    "Change them": "E S W OK",
    "Press SILENCE": "SILENCE N N OK",
    "Press SURFACE": "SURFACE OK",
    "All secure": "OK",
    "Press MINE, then E": "MINE E OK",
    "They are on it": "MINE OK OK",
    "Press STOP": "STOP",
    "We have moved": "TORPEDO",
    "Again!": "TORPEDO",
    "Press DRONE, pick": "DRONE E E OK",
    "Press DRONE": "DRONE",
    "Press SONAR": "SONAR OK",
    "We went W": "S S OK",
    "There is no choice": "OK",
    "Slide the route": "W",
}


class Pupil(Player):
    def __init__(self, table, board):
        super().__init__(table, board)
        self.screens = []
        self.press_count = 0
        self.watched_ms = 0

    def press(self, legends):
        for legend in legends.split():
            self.record_screen()
            super().press(legend)
            self.press_count += 1

    def record_screen(self):
        if self.screens[-1:] != [self.lines]:
            self.screens.append(self.lines)

    def wait(self, duration_ms):
        self.table.run(duration_ms, 20_000)
        self.table.settle()

    def start_lesson(self, station):
        if self.title != "TRAINING":
            self.press("MENU")
            self.select_row("training")
            self.press("OK")
        self.select_row(station)
        self.press("OK")
        return self

    @property
    def task(self):
        """The inverse text below the title."""
        tasks = [item for item in list_items(self.screen) if item.id == "task" and item.is_alert]
        return str(tasks[0].text) if tasks else ""

    def advance_lesson(self):
        """Turn one page of a card, wait briefly, or do one task."""
        self.record_screen()
        if self.title == "LESSON DONE":
            self.press("BACK")
        elif self.lines[-1].startswith("OK: go on"):
            self.press("OK")
        elif self.lines[-1] in ("Well done!", "Watch..."):
            self.wait(200)
            self.watched_ms += 200
        else:
            self._do_task(self.task)

    def advance_until(self, expected):
        """Advance the lesson until the screen shows `expected`."""
        for _ in range(300):
            if expected in self.text:
                return self
            self.advance_lesson()
        raise AssertionError("never saw " + expected + ", and stuck at: " + self.text)

    def _do_task(self, task):
        for prefix in sorted(KEYS_BY_TASK, key=len, reverse=True):
            if task.startswith(prefix):
                return self.press(KEYS_BY_TASK[prefix])
        if task.startswith("Pick any sea"):
            self.press("N" if "(island)" in self.text else "OK")
        elif "steer" in task.lower():
            self.press(self._find_safe_heading())
        elif task.startswith("Now try"):
            self.press(task[-1])
        elif task.startswith("Follow"):
            self.press(self.lines[-1][len("Next: ")])
        elif task.startswith("Charge the gauge"):
            self.press(self.text.split("Asked for: ")[1].split()[0].upper())
        elif "not red" in task:
            self.press("S" if "KEEP IT" in self.text else "OK")
        elif "grey circuit" in task or "E3" in task:
            self.press("OK" if "Repairs its circuit!" in self.text else "S")
        elif task.startswith("Make it fit"):
            self._fit_on_suspected_cell()
        elif task.startswith("Slide it to where"):
            self.press("OK" if "fits" in self.title else "N")
        elif task.startswith("Slide it to"):
            self._slide_to(task.split()[3].rstrip(","))
            self.press("OK")
        else:
            raise AssertionError("no task that a pupil knows: " + self.text)

    def _find_safe_heading(self):
        harmful = self.lines[-2].partition("DAMAGE heading ")[2]
        return next(heading for heading in self.lines[-1].split(":")[0] if heading not in harmful)

    def _slide_to(self, cell):
        current = self.title.split()[1]
        column_offset, row_offset = (
            COLUMNS.index(cell[0]) - COLUMNS.index(current[0]),
            int(cell[1:]) - int(current[1:]),
        )
        self.press(
            "E " * column_offset + "W " * -column_offset + "S " * row_offset + "N " * -row_offset
        )

    def _fit_on_suspected_cell(self):
        for cell in self.get_cells_in_colour("suspect"):
            self._slide_to(cell)
            if "fits" in self.title:
                return self.press("OK")


def create_pupil(consoles=(1, 0)):
    table = Table(consoles)
    table.run(1000)
    return Pupil(table, table.boards[0])


def build_transcript():
    pupil = create_pupil()
    for station in CREW:
        pupil.start_lesson(station).advance_until("TRAINING").record_screen()
    return "".join("|".join(lines) + "\n" for lines in pupil.screens)


if __name__ == "__main__":
    print(build_transcript(), end="")
