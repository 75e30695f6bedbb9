"""The commands, as functions. Bad input raises `ValueError`, with the command's message."""

import json
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from ._engine import run_command
from ._frames import is_frame
from ._player import Factory
from ._result import Result

Definition = str | os.PathLike[str] | Mapping[str, Any]
"""A policy or an environment: its name, its file, or what that file would hold."""
Contenders = Definition | Factory | Sequence[Definition | Factory]
Environments = Definition | Sequence[Definition]
Horizons = float | str | Iterable[float | str]
Log = Any
"""A path, or a frame of pandas or polars."""
_RANGES = ("actions", "contexts", "horizon", "features", "rewards", "delay")


def conform(factory: Factory, policy: Definition, **options: object) -> Result:
    """Finds the first move at which the objects made by `factory` leave the policy's definition.

    `actions`, `contexts`, `horizon`, `features`, `rewards` and `delay` may each be a pair, the
    least and the most.
    """
    if not callable(factory):
        raise ValueError("the first argument must make a policy for each run, as a lambda does")
    options = _with_ranges(options, *_RANGES)
    return run_command(["conform"], {"policy": policy, **_saving_if_asked(options)}, factory)


def audit(trace: Log, policy: Definition, **options: object) -> Result:
    """Judges a log, which is a path or a frame."""
    options = _with_ranges(options, "rewards", "range")
    return run_command(["audit"], {"policy": policy, **options}, logs=[trace])


def identify(subject: Factory | Log, **options: object) -> Result:
    """Says which policy the objects made by a factory follow, or which one made a log.

    An exception from a factory's object is raised only if no narrower domain avoids it.
    """
    options = _with_ranges(options, *_RANGES, "range")
    if not callable(subject):
        return run_command(["identify"], options, logs=[subject])
    errors: list[Exception] = []
    result = run_command(["identify"], options, subject, errors=errors)
    if result.breakdown and errors:
        raise errors[-1]
    return result


def fit(log: Log, **options: object) -> Result:
    """Says whether a log's actions may be pooled, and which policy to run next."""
    return run_command(["fit"], options, logs=[log])


def inspect(env: Definition | Log, **options: object) -> Result:
    """Describes an environment. A frame is fitted first, with the options of `fit`."""
    if not is_frame(env):
        return run_command(["inspect"], {"env": env, **options})
    with tempfile.TemporaryDirectory(prefix="banditcheck-") as folder:
        path = str(options.pop("out", None) or Path(folder) / "fitted.json")
        fit(env, out=path, **options)
        # As a dict, so that the result names no file that is gone.
        fitted = json.loads(Path(path).read_bytes(), parse_float=Decimal)
    return inspect(fitted, horizon=options.get("horizon"))


def report(
    log: Log = None, *, out: str | os.PathLike[str], policy: Contenders = (), **options: object
) -> Result:
    """Writes a page into the folder `out`: on a log, on `env`, or with neither on the paper."""
    return _measure("report", policy, {"log": log, "out": out, **options})


def simulate(
    policy: Contenders, env: Environments, horizon: Horizons, **options: object
) -> Result:
    """Estimates the regret of each policy. One of them may be a factory."""
    options = _with_ranges(options, "delay")
    return _measure("simulate", policy, {"env": env, "horizon": horizon, **options})


def claim(policy: Contenders, **options: object) -> Result:
    """Checks the bound `at_most` or `at_least`. Without `env`, searches for a counterexample.

    `prove=True` first tries to prove it from the policy's formulas.
    """
    return _measure("claim", policy, _saving_if_asked(options))


def worst(policy: Contenders, horizon: Horizons, **options: object) -> Result:
    """Bounds the worst regret from below by an environment, and from above by a proof."""
    return _measure("worst", policy, _saving_if_asked({"horizon": horizon, **options}))


def verify(*theorems: str, **options: object) -> Result:
    """Checks the paper's theorems, or only those named."""
    return run_command(["verify", *map(str, theorems)], options)


def _with_ranges(options: Mapping[str, object], *keys: str) -> dict[str, object]:
    """Writes each of these options that is a pair as LOW..HIGH."""
    written = dict(options)
    for key in keys:
        if isinstance(limits := options.get(key), tuple | list):
            written[key] = "..".join(map(str, limits))
    return written


def _saving_if_asked(options: Mapping[str, object]) -> dict[str, object]:
    return {"no_save": options.get("save") is None, **options}


def _measure(command: str, policy: Contenders, options: dict[str, object]) -> Result:
    policies = policy if isinstance(policy, list | tuple) else [policy]
    factories = [each for each in policies if callable(each)]
    if len(factories) > 1:
        raise ValueError("only one of the policies can be a factory")
    tests_independence = not options.pop("assume_independent", False)
    named = [each for each in policies if not callable(each)]
    return run_command(
        [command],
        {"policy": named or None, **options},
        factories[0] if factories else None,
        tests_independence=tests_independence,
    )
