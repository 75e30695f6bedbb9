"""Plays the user's policy, in the user's own process and thread, over the line protocol."""

import json
import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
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


class Policy(Protocol):
    def choose(self) -> Any:
        """An action, or a pair: the action, and its chance or the chances of all actions."""

    def observe(self, action: int, context: int, reward: float, /) -> object: ...


Factory = Callable[[Run], Policy]


def socket_pair() -> tuple[socket.socket, socket.socket]:
    """Both ends wait for as long as it takes, whatever `socket.setdefaulttimeout` was given."""
    one, other = socket.socketpair()
    one.setblocking(True)
    other.setblocking(True)
    return one, other


def play(factory: Factory, engine: socket.socket) -> None:
    """Answers the engine until it ends. The user's exceptions pass through, with a note."""
    policy: Policy
    for message in _messages_from(engine):
        try:
            if message["type"] == "start":
                run, round_number = _run_in(message), 1
                policy = factory(run)
                reply = _reply_for(policy.choose())
            elif message["type"] == "observe":
                policy.observe(message["action"], message["context"], float(message["reward"]))
                round_number += 1
                reply = _reply_for(policy.choose())
            else:
                reply = "{}\n"
        except Exception as error:
            error.add_note(f"banditcheck: in round {round_number} of a run with {_describe(run)}")
            raise
        try:
            engine.sendall(reply.encode())
        except ConnectionError:
            return  # The engine has reached its time limit, and says so itself.


def _messages_from(engine: socket.socket) -> Iterator[dict[str, Any]]:
    decode = json.JSONDecoder().raw_decode
    with engine.makefile(encoding="ascii") as lines, suppress(ConnectionError):
        for line in lines:
            yield decode(line)[0]


def _run_in(message: dict[str, Any]) -> Run:
    marginals = [[float(chance) for chance in row] for row in message["marginals"]]
    return Run(
        message["actions"], message["contexts"], message["horizon"], marginals, message["seed"]
    )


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
