"""Plays the user's policy, in the user's own process and thread, over the line protocol."""

import json
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Any, Protocol


@dataclass(frozen=True)
class Run:
    """What a policy is told before a run. Actions and contexts are numbered from 0."""

    actions: int
    contexts: int
    horizon: int
    marginals: list[list[float]]
    """The guess: for each action, the chance of each context."""
    seed: int
    rewards: tuple[float, float] = (0.0, 1.0)
    """The least and the greatest."""
    features: int = 0
    """How many each action is given before each move."""


class Policy(Protocol):
    @property
    def choose(self) -> Callable[..., Any]:
        """`choose()`, or `choose(features)` with a row for each action.

        It gives an action, or a pair: the action, and its chance or the chances of all actions.
        """

    @property
    def observe(self) -> Callable[..., object]:
        """`observe(action, context, reward)`, which may add the move's `features` and `round`."""


Factory = Callable[[Run], Policy]


def socket_pair() -> tuple[socket.socket, socket.socket]:
    """Both ends wait for as long as it takes, whatever `socket.setdefaulttimeout` was given."""
    one, other = socket.socketpair()
    one.setblocking(True)
    other.setblocking(True)
    return one, other


class HoldsRun:
    """A policy of ours that must be told when its run is over."""

    def end_run(self) -> None:
        raise NotImplementedError


def play(factory: Factory, engine: socket.socket, errors: list[Exception] | None = None) -> None:
    """Answers the engine until it ends. The user's exceptions pass through, with a note.

    Given `errors`, they are added to that instead, and the engine takes each for a breakdown.
    """
    with closing(_Seat(factory)) as seat:
        for message in _messages_from(engine):
            try:
                reply = seat.answer(message)
            except Exception as error:
                error.add_note(f"banditcheck: {seat.whereabouts()}")
                if errors is None:
                    raise
                errors.append(error)
                reply = ascii(error).replace("\n", " ") + "\n"
            try:
                engine.sendall(reply.encode())
            except ConnectionError:
                return  # The engine has reached its time limit, and says so itself.


class _Seat:
    """Makes a policy for each run, and calls its methods with what they take."""

    def __init__(self, factory: Factory) -> None:
        self.factory = factory
        self.policy: Any = None
        self.moves = 0

    def answer(self, message: dict[str, Any]) -> str:
        kind = message["type"]
        if kind == "start":
            self._start(_run_in(message))
            if message.get("split"):
                return "{}\n"
        elif kind in ("observe", "learn"):
            self._observe(message)
            if kind == "learn":
                return "{}\n"
        elif kind == "end":
            self.close()
            return "{}\n"
        self.moves += 1
        if not self.choose_takes_features:
            return _reply_for(self.policy.choose())
        rows = message.get("features") or [()] * self.run.actions
        return _reply_for(self.policy.choose([list(map(float, row)) for row in rows]))

    def close(self) -> None:
        if isinstance(self.policy, HoldsRun):
            self.policy.end_run()

    def whereabouts(self) -> str:
        return f"in round {max(1, self.moves)} of a run with {_describe(self.run)}"

    def _start(self, run: Run) -> None:
        self.close()
        self.run, self.moves = run, 0
        self.policy = self.factory(run)
        choosing = _parameters_of(self.policy.choose)
        observing = _parameters_of(getattr(self.policy, "observe", None))
        self.observe_takes_round = any(each.name == "round" for each in observing[3:])
        self.choose_takes_features = _takes_features(choosing, run)
        further = [each for each in observing[3:] if each.name != "round"]
        self.observe_takes_features = _takes_features(further, run)
        # A place may be taken by `round`, so a name is the safer way.
        is_named = self.observe_takes_features and further[0].kind in _NAMED_KINDS
        self.name_of_features = further[0].name if is_named else None

    def _observe(self, message: dict[str, Any]) -> None:
        outcome = [message["action"], message["context"], float(message["reward"])]
        named = {"round": message.get("round", self.moves)} if self.observe_takes_round else {}
        if self.observe_takes_features:
            row = list(map(float, message.get("features", ())))
            if self.name_of_features:
                named[self.name_of_features] = row
            else:
                outcome.append(row)
        self.policy.observe(*outcome, **named)


_NAMED_KINDS = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)


def _parameters_of(method: Any) -> list[Parameter]:
    try:
        found = signature(method).parameters.values()
    except (TypeError, ValueError):
        return []  # A compiled class may not say.
    return [each for each in found if each.kind is not Parameter.VAR_KEYWORD]


def _takes_features(further: list[Parameter], run: Run) -> bool:
    """A run without features gives empty ones, but only where a parameter demands some."""
    if not further:
        return False
    is_demanded = further[0].default is Parameter.empty
    return run.features > 0 or (is_demanded and further[0].kind is not Parameter.VAR_POSITIONAL)


def _messages_from(engine: socket.socket) -> Iterator[dict[str, Any]]:
    decode = json.JSONDecoder().raw_decode
    with engine.makefile(encoding="ascii") as lines, suppress(ConnectionError):
        for line in lines:
            yield decode(line)[0]


def _run_in(message: dict[str, Any]) -> Run:
    marginals = [[float(chance) for chance in row] for row in message["marginals"]]
    low, high = map(float, message.get("rewards", (0, 1)))
    sizes = message["actions"], message["contexts"], message["horizon"]
    return Run(*sizes, marginals, message["seed"], (low, high), message.get("features", 0))


def _describe(run: Run) -> str:
    return f"actions={run.actions}, contexts={run.contexts}, horizon={run.horizon}, seed={run.seed}"


def _reply_for(choice: object) -> str:
    """Passes on whatever was chosen. The engine says whether it makes sense."""
    if type(choice) is int:
        return f'{{"action": {choice}}}\n'
    reply = {"action": choice}
    if isinstance(choice, tuple | list) and len(choice) == 2:
        chance = _plain(choice[1])
        key = "probabilities" if isinstance(chance, tuple | list) else "probability"
        reply = {"action": choice[0], key: chance}
    return _encode(reply) + "\n"


def _plain(value: Any) -> object:
    """An array or a number of NumPy, or of a library like it, as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _as_json(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    return float(value) if hasattr(value, "__float__") else repr(value)


_encode = json.JSONEncoder(default=_as_json).encode
