"""Counts the turns between incomes."""

from collections.abc import Callable


class turn_timer:
    def __init__(self, interval: int) -> None:
        self.interval = interval
        self.now = interval - 1
        self.events: list[Callable[[], object]] = []

    def add_event(self, event: Callable[[], object]) -> None:
        self.events.append(event)

    def reset(self) -> None:
        self.now = self.interval - 1

    def tick(self) -> None:
        """One player's turn passes. The events run when `now` comes down to 0."""
        self.now = (self.now - 1) % self.interval
        if self.now == 0:
            for event in self.events:
                event()

    def _restarted(self) -> "turn_timer":
        """One like it, with no events."""
        return turn_timer(self.interval)
