"""Runs that share what they learn get no verdict, and those that share a generator get theirs."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
from learners import Ucb

import banditcheck

CASE = {"env": "simpson", "horizon": 300}


def thompson(draw, shared=None):
    class Thompson:
        def __init__(self, run):
            self.posteriors = shared or [[1, 1], [1, 1]]

        def choose(self):
            draws = [draw(*posterior) for posterior in self.posteriors]
            return draws.index(max(draws))

        def observe(self, action, context, reward):
            self.posteriors[action][reward == 0] += 1

    return Thompson


def forgetful_ucb():
    class SharesTallies(Ucb):
        plays, totals = [0, 0], [0.0, 0.0]

        def __init__(self, run):
            self.level = Ucb(run).level

    return SharesTallies


def one_ucb_for_all_runs():
    made = []
    return lambda run: made[0] if made else made.append(Ucb(run)) or made[0]


def assert_no_verdict(factory, cause="not independent"):
    [claim] = banditcheck.claim(factory, at_most=4, **CASE).claims
    assert (claim.verdict, claim.interval) == ("inconclusive", None)
    assert cause in claim.detail


@pytest.mark.parametrize("make_factory", [
    forgetful_ucb,
    one_ucb_for_all_runs,
    lambda: thompson(random.betavariate, [[1, 1], [1, 1]]),
    lambda: thompson(numpy.random.default_rng(1).beta, [[1, 1], [1, 1]]),
])
def test_shared_tallies_get_no_verdict_however_often_it_is_asked(make_factory):
    factory = make_factory()
    assert_no_verdict(factory)
    assert_no_verdict(factory)


def test_tallies_that_were_filled_by_an_earlier_call_are_found(capsys):
    factory = forgetful_ucb()
    [row] = banditcheck.simulate(factory, runs=40, **CASE).results
    assert "not independent" in row.warning
    assert_no_verdict(factory)


def test_state_that_learns_nothing_is_found_too():
    class ExploresOnlyAtFirst:
        runs = []

        def __init__(self, run):
            self.runs.append(run)

        def choose(self):
            return int(len(self.runs) == 1)

        def observe(self, action, context, reward):
            pass

    [row] = banditcheck.simulate(ExploresOnlyAtFirst, runs=5, **CASE).results
    assert "not independent" in row.warning


@pytest.mark.parametrize("draw", [random.betavariate, numpy.random.default_rng(1).beta])
def test_a_shared_generator_is_no_dependence(draw):
    assert banditcheck.assert_regret_at_most(thompson(draw), 45, max_runs=100, **CASE)


def test_a_class_that_cannot_play_in_a_fork_is_undecided_unless_vouched_for():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()

        def needs_a_thread(run):
            return pool.submit(Ucb, run).result(timeout=0.5)

        assert_no_verdict(needs_a_thread, cause="assume_independent")
        assert banditcheck.claim(needs_a_thread, at_most=45, max_runs=100, assume_independent=True,
                                 **CASE)


def test_copies_print_and_log_nothing(folder, capfd):
    runs = []
    with open("log", "w") as log:
        def factory(run):
            runs.append(f"{run.seed}\n")
            print(run.seed, flush=True)
            print(run.seed, file=log, flush=True)
            return Ucb(run)

        banditcheck.simulate(factory, runs=3, **CASE)
    assert (folder / "log").read_text() == capfd.readouterr().out == "".join(runs)
