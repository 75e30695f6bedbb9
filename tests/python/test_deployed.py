"""Features, late outcomes and loops, through the package."""

import math
import threading

import banditcheck
import pytest

SMALL = {"actions": (2, 3), "contexts": 1, "horizon": (1, 300), "no_explain": True}


class OneFeature:
    """LinUCB, where there is just one feature."""

    def __init__(self, run):
        self.squares = [1.0] * run.actions
        self.moments = [0.0] * run.actions

    def choose(self, features):
        indices = [x * moment / square + abs(x) / math.sqrt(square)
                   for (x,), moment, square in zip(features, self.moments, self.squares)]
        return indices.index(max(indices))

    def observe(self, action, context, reward, features):
        self.squares[action] += features[0] ** 2
        self.moments[action] += reward * features[0]


class Remembering(OneFeature):
    """It looks the features up by the round of their move."""

    def __init__(self, run):
        super().__init__(run)
        self.shown = []

    def choose(self, features):
        self.shown.append(features)
        return super().choose(features)

    def observe(self, action, context, reward, round):
        super().observe(action, context, reward, self.shown[round - 1][action])


class Forgetful(Remembering):
    def observe(self, action, context, reward):
        super().observe(action, context, reward, len(self.shown))


def verdict_on(factory, **options):
    return banditcheck.conform(factory, "lin-ucb", features=1, **SMALL, **options).verdict


def test_a_class_gets_features_and_the_range_of_rewards():
    def factory(run):
        assert (run.features, run.rewards) == (1, (-1, 2))
        return OneFeature(run)

    assert verdict_on(factory, rewards=(-1, 2)) == "conforms"


def test_observe_is_told_the_round_if_it_asks():
    assert verdict_on(Remembering, delay=(0, 1)) == "conforms"
    assert verdict_on(Forgetful, delay=(0, 1)) == "deviates"


def training(run, env):
    agent = OneFeature(run)
    for _ in range(run.horizon):
        outcome = env.pull(agent.choose(env.features))
        agent.observe(outcome.action, outcome.context, outcome.reward, outcome.features)


def test_a_loop_is_judged_and_leaves_no_thread_behind():
    threads = threading.active_count()
    assert verdict_on(banditcheck.from_loop(training)) == "conforms"
    assert verdict_on(banditcheck.from_loop(training), batch=2) == "deviates"
    assert threading.active_count() == threads


def test_what_goes_wrong_in_a_loop_reaches_its_caller():
    with pytest.raises(ValueError, match="env.move"):
        verdict_on(banditcheck.from_loop(training), delay=2)
    with pytest.raises(RuntimeError, match="ended before"):
        verdict_on(banditcheck.from_loop(lambda run, env: env.pull(0)))
