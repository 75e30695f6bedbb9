"""Checks bandit code against its definition, and regret bounds against evidence.

    def test_my_thompson():
        banditcheck.assert_conforms(lambda run: MyThompson(run.actions, seed=run.seed), "thompson")

Each function takes the options of the command of that name as keywords, with `_` for `-`.
"""

from ._assertions import assert_conforms, assert_regret_at_most
from ._commands import (
    audit,
    claim,
    conform,
    fit,
    identify,
    inspect,
    report,
    simulate,
    verify,
    worst,
)
from ._loops import Environment, Outcome, from_loop
from ._player import Policy, Run
from ._result import Result

__all__ = [
    "Environment",
    "Outcome",
    "Policy",
    "Result",
    "Run",
    "assert_conforms",
    "assert_regret_at_most",
    "audit",
    "claim",
    "conform",
    "fit",
    "from_loop",
    "identify",
    "inspect",
    "report",
    "simulate",
    "verify",
    "worst",
]
