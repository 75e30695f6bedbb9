"""Turns code that owns its loop, and calls an environment, into a factory of policies."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

from ._player import Factory, HoldsRun, Run


@dataclass(frozen=True)
class Outcome:
    """What came of one move."""

    round: int
    """That of the move, from 1."""
    action: int
    context: int
    reward: float
    features: list[float]
    """Those that its action had."""


class _RunIsOver(BaseException):
    """Unwinds the loop. Like `KeyboardInterrupt`, it passes through `except Exception`."""


@dataclass(frozen=True)
class _Turn:
    features: list[list[float]]
    outcomes: list[Outcome]


class Environment:
    """What a loop calls. Each call may raise to end the run, long before its horizon."""

    def __init__(self, turn: _Turn, exchange: Callable[[Any], _Turn]) -> None:
        self._turn = turn
        self._exchange = exchange

    @property
    def features(self) -> list[list[float]]:
        """Those of the next move: a row for each action."""
        return self._turn.features

    def move(self, action: Any, chance: Any = None) -> list[Outcome]:
        """Plays an action, and gives the outcomes that then come: with delays, any number."""
        self._turn = self._exchange(action if chance is None else (action, chance))
        return self._turn.outcomes

    def pull(self, action: Any, chance: Any = None) -> Outcome:
        """Plays an action, and gives its own outcome."""
        outcomes = self.move(action, chance)
        if len(outcomes) != 1:
            raise ValueError("outcomes come late in this run, so call env.move, not env.pull")
        return outcomes[0]


Loop = Callable[[Run, Environment], object]


def from_loop(loop: Loop) -> Factory:
    """A factory whose policies make the moves of `loop(run, env)`.

    Each run's loop has a thread of its own, but only runs while the caller waits for its move.
    """
    return lambda run: _LoopPolicy(loop, run)


class _LoopPolicy(HoldsRun):
    def __init__(self, loop: Loop, run: Run) -> None:
        self._turns: SimpleQueue[_Turn | None] = SimpleQueue()
        self._moves: SimpleQueue[Any] = SimpleQueue()
        self._outcomes: list[Outcome] = []
        self._is_over = False
        self._thread = threading.Thread(target=self._play, args=(loop, run), daemon=True)
        self._thread.start()

    def choose(self, features: list[list[float]]) -> Any:
        self._turns.put(_Turn(features, self._outcomes))
        self._outcomes = []
        move = self._moves.get()
        if isinstance(move, BaseException):
            raise move
        return move

    def observe(
        self, action: int, context: int, reward: float, features: list[float], round: int
    ) -> None:
        self._outcomes.append(Outcome(round, action, context, reward, features))

    def end_run(self) -> None:
        self._turns.put(None)
        # A loop that swallows every exception must not hang its caller.
        self._thread.join(timeout=5)

    def _next_turn(self) -> _Turn:
        turn = None if self._is_over else self._turns.get()
        if turn is None:
            self._is_over = True
            raise _RunIsOver
        return turn

    def _exchange(self, move: Any) -> _Turn:
        if not self._is_over:
            self._moves.put(move)
        return self._next_turn()

    def _play(self, loop: Loop, run: Run) -> None:
        try:
            with suppress(_RunIsOver):
                loop(run, Environment(self._next_turn(), self._exchange))
                raise RuntimeError(f"the loop ended before its {run.horizon} rounds were played")
        except BaseException as error:
            self._moves.put(error)
