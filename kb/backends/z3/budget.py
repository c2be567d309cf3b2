"""How much work one review may do. Steps and effort repeat from run to run; the clock is a backstop."""

from __future__ import annotations

import time
from dataclasses import dataclass, field


class Spent(Exception):
    """A question was given up. Nothing follows about its answer."""


@dataclass
class Budget:
    """`steps` build formulas, and `effort` is Z3's `rlimit`. No one entry or question may take it all."""

    steps: int = 1_200_000
    steps_each: int = 300_000
    effort: int = 40_000_000
    effort_each: int = 8_000_000
    seconds: float = 20
    seconds_each: float = 8
    _started: float = field(default_factory=time.monotonic)
    _floor: int = 0

    def next_entry(self) -> None:
        self._floor = max(0, self.steps - self.steps_each)

    def step(self, count: int = 1) -> None:
        if self.steps - count < self._floor:
            raise Spent
        self.steps -= count
        if count > 1 or not self.steps % 1024:
            self.seconds_left()

    def seconds_left(self) -> float:
        left = self._started + self.seconds - time.monotonic()
        if left <= 0:
            raise Spent
        return left
