"""A board under test, and the person who watches it."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from mpremote.transport import TransportError  # type: ignore[import-untyped]

from sonardeck.board import pins
from sonardeck_sim.flashing.bundle import PACKAGE_DIRECTORY
from sonardeck_sim.flashing.pico import Pico

KEEPALIVE_S = 1


class Bench:
    def __init__(self, pico: Pico) -> None:
        self.failure_count = 0
        self._pico = pico
        pico.execute_statement((PACKAGE_DIRECTORY / "board/probes.py").read_text(encoding="utf-8"))

    def call_probe(self, function_name: str, *arguments: object) -> Any:
        """Call a function of firmware/sonardeck/board/probes.py on the board."""
        return self._pico.evaluate_expression(f"{function_name}(*{arguments!r})")

    def is_hub(self) -> bool:
        return not self.call_probe("read_level", pins.STRAP, True)

    def report(self, part: str, finding: str) -> None:
        print(f"  {part:<12} {finding}", flush=True)

    def report_failure(self, part: str, finding: str) -> None:
        self.failure_count += 1
        self.report(part, f"FAILED: {finding}")

    def check_by_question(self, part: str, question: str, causes: dict[str, str | None]) -> None:
        """`causes` has each answer's likely cause, or None for the answer that is a pass."""
        answer = self._ask(f"  {part:<12} {question}", list(causes))
        if answer is None:
            self.report(part, "not confirmed, as the input has ended")
        elif cause := causes[answer]:
            self.report_failure(part, cause)
        else:
            self.report(part, "ok")

    def _ask(self, question: str, answers: Sequence[str]) -> str | None:
        """Any unambiguous prefix is an answer. The board's watchdog is fed during the wait."""
        is_answered = threading.Event()
        feeder = threading.Thread(target=self._feed_watchdog, args=[is_answered])
        feeder.start()
        try:
            while True:
                text = input(f"{question} [{'/'.join(answers)}] ").strip().lower()
                matches = [answer for answer in answers if answer.startswith(text)]
                if len(matches) == 1:
                    return matches[0]
        except EOFError:
            print()
            return None
        finally:
            is_answered.set()
            feeder.join()

    def _feed_watchdog(self, is_answered: threading.Event) -> None:
        # The main thread meets the same error at its next exchange, and reports it.
        with suppress(TransportError, OSError):
            while not is_answered.wait(KEEPALIVE_S):
                self._pico.execute_statement("pass")
