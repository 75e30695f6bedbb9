"""Forks of the user's process as it was before the first run, in which the engine tests that runs
are independent. This is the Python side of `system/fork_server.hpp`."""

import fcntl
import os
import signal
import socket
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ._player import Factory, play, socket_pair


@contextmanager
def copies_playing(factory: Factory) -> Iterator[socket.socket]:
    """Gives the socket over which the engine asks for copies. They all end with the block."""
    requests, served = socket_pair()
    with requests, served:
        with warnings.catch_warnings():
            # Python warns that a fork lacks our threads. The engine notices if that matters.
            warnings.simplefilter("ignore", DeprecationWarning)
            server = os.fork()
        if server == 0:
            try:
                requests.close()
                _serve(factory, served)
            finally:
                os._exit(0)  # A fork must never return into the user's code.
        served.close()
        try:
            yield requests
        finally:
            requests.shutdown(socket.SHUT_RDWR)
            with suppress(ChildProcessError):
                os.waitpid(server, 0)


def _serve(factory: Factory, requests: socket.socket) -> None:
    os.setpgid(0, 0)
    _silence()
    signal.set_wakeup_fd(-1)  # An event loop of the user's would take our signals for its own.
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    _handle_endings(signal.SIG_IGN)
    while descriptors := socket.recv_fds(requests, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as engine:
            if os.fork() == 0:
                _handle_endings(signal.SIG_DFL)
                requests.close()
                engine.setblocking(True)
                play(factory, engine)
                return
    os.killpg(os.getpid(), signal.SIGTERM)
    os.wait()  # With SIGCHLD ignored, this waits for every copy.


def _handle_endings(handler: signal.Handlers) -> None:
    signal.signal(signal.SIGTERM, handler)
    signal.signal(signal.SIGCHLD, handler)


def _silence() -> None:
    """What a copy prints, or logs to a file that was open, goes nowhere. No debugger stops it."""
    sys.settrace(None)
    nowhere = open(os.devnull, "r+", encoding="utf-8", errors="replace")
    for number in map(int, os.listdir("/proc/self/fd")):
        with suppress(OSError):
            if number <= 2 or fcntl.fcntl(number, fcntl.F_GETFL) & os.O_ACCMODE == os.O_WRONLY:
                os.dup2(nowhere.fileno(), number)
    sys.stdin = sys.stdout = sys.stderr = nowhere
