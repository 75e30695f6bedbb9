import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy
import pandas
import pytest
from learners import Ucb, Uniform

import banditcheck

TWO_ARMS = {"marginals": [[1], [1]], "rewards": [[Fraction(1, 3)], numpy.array([0.8])]}


def test_correct_code_conforms_and_a_wrong_constant_is_diagnosed(folder):
    assert banditcheck.assert_conforms(Ucb, "ucb", actions=(2, 5)).verdict == "conforms"
    with pytest.raises(AssertionError, match="(?s)deviates.*behaves as ucb:scale=2"):
        banditcheck.assert_conforms(lambda run: Ucb(run, 2), "ucb", actions=(2, 5), threads=4)
    assert not list(folder.iterdir())


def test_a_class_is_identified_with_the_flags_that_avoid_its_exceptions(folder):
    def make(run):
        assert run.actions > 1
        return Ucb(run, 3)

    [found] = banditcheck.identify(make, actions=(1, 4), horizon=(1, 300)).candidates
    assert (found.policy, found.flags[:2]) == ("ucb:scale=3", ["--actions", "2..4"])
    with pytest.raises(ZeroDivisionError):
        banditcheck.identify(lambda run: 1 / 0)
    assert not list(folder.iterdir())


def test_a_class_plays_gaussian_rewards_whose_means_follow_the_horizon():
    class First(Ucb):
        def choose(self):
            return 0

        def observe(self, action, context, reward):
            assert reward < -50

    result = banditcheck.simulate(First, env="gaussian:-T,sqrt(T)-T", horizon=[100, 400], runs=2)
    assert [row["mean"] for row in result["results"]] == [100 * 10, 400 * 20]


def test_a_result_is_false_unless_it_passed():
    result = banditcheck.conform(Ucb, "ucb", warm_start=1e9, horizon=50)
    assert (result.verdict, result.exit_code, bool(result)) == ("incomplete", 3, False)
    with pytest.raises(AssertionError, match="incomplete"):
        banditcheck.assert_conforms(Ucb, "ucb", warm_start=1e9, horizon=50)
    with pytest.raises(AttributeError, match="verdict"):
        result.verdcit


def test_a_failure_is_saved_when_asked_and_audit_agrees(folder):
    result = banditcheck.conform(lambda run: Ucb(run, 2), "ucb", actions=3, horizon=99,
                                 save=folder / "bad")
    again = banditcheck.audit(result.trace, "ucb", env=result.environment, horizon=99)
    assert again.first_deviation == result.first_deviation
    assert again.first_deviation.round > 1


@pytest.mark.parametrize("reply, verdict", [
    (lambda action, size: numpy.int32(action), "conforms"),
    (lambda action, size: (numpy.int64(action), numpy.float64(1 / size)), "conforms"),
    (lambda action, size: (action, numpy.full(size, 1 / size)), "conforms"),
    (lambda action, size: [action, [Fraction(1, size)] * size], "conforms"),
    (lambda action, size: (action, 1.01 / size), "deviates"),
    (lambda action, size: (action, float("nan")), "deviates"),
    (lambda action, size: action + 0.5, "deviates"),
    (lambda action, size: str(action), "deviates"),
    (lambda action, size: None, "deviates"),
    (lambda action, size: -1, "deviates"),
])
def test_what_choose_may_return(reply, verdict):
    def factory(run):
        return Uniform(run, reply)

    if verdict == "conforms":
        assert banditcheck.conform(factory, "uniform", actions=3, horizon=200).verdict == verdict
    else:
        assert banditcheck.conform(factory, "uniform", actions=3).verdict == verdict


def test_regret_assertions_fail_unless_supported():
    case = {"env": TWO_ARMS, "horizon": 300}
    assert banditcheck.assert_regret_at_most(Ucb, "T/5", **case).verdict == "supported"
    for bound, verdict in ((1, "refuted"), (300, "vacuous")):
        with pytest.raises(AssertionError, match=verdict):
            banditcheck.assert_regret_at_most(Ucb, bound, **case)
    with pytest.raises(AssertionError, match="out of range"):
        banditcheck.assert_regret_at_most(lambda run: Uniform(run, lambda *_: 7), 50, **case)


def test_policies_of_every_form_run_together(folder):
    greedy = {"phases": [{"play": "n < 1"}, {"maximise": "mean"}]}
    (folder / "ucb").write_text('{"marginals": [[1], [1]], "rewards": [[0], [1]]}')
    policies = ["ucb", greedy, Ucb]
    result = banditcheck.simulate(policies, Path("ucb"), [1e2, 200], runs=3, label="mine")
    means = {(row.policy, row.horizon): row.mean for row in result.results}
    assert means["mine", 200] == means["ucb", 200] > means["policy.json", 200] == 1


def test_a_result_prints_as_the_command_does():
    command = [sys.executable, "-m", "banditcheck", "verify", "4.7a-bound"]
    result = banditcheck.verify("4.7a-bound")
    assert f"{result}\n" == subprocess.check_output(command, text=True)
    assert result.verdict == result.claims[0].verdict == "supported"


def test_a_counterexample_comes_back_as_a_dict(folder):
    bound = {"at_most": "10*sqrt(Z*T*L)", "horizon": 1e8}
    found = banditcheck.claim("c-ucb", **bound).claims[0].counterexample
    assert banditcheck.claim("c-ucb", env=found, **bound).verdict == "refuted"
    assert not list(folder.iterdir())


def test_a_frame_is_judged_as_its_file_is():
    banditcheck.simulate("ucb", "simpson", 200, runs=2, trace="log.csv")
    frame = pandas.read_csv("log.csv").rename(columns={"action": "arm"}).set_index(["run", "t"])
    options = {"actions": 2, "column": {"action": "arm"}}
    assert banditcheck.audit(frame, "ucb", **options).runs == 2
    frame.iloc[150, frame.columns.get_loc("arm")] ^= 1
    assert banditcheck.audit(frame, "ucb", **options).first_deviation.round == 151


@pytest.mark.parametrize("call, cause", [
    (lambda: banditcheck.conform(Ucb, "ucbb"), "ucbb"),
    (lambda: banditcheck.assert_conforms(Ucb, "ucb", tolerence=0), "--tolerance"),
    (lambda: banditcheck.conform("ucb", Ucb), "first argument"),
    (lambda: banditcheck.conform(Ucb, {"phases": [{"maximise": "maen"}]}), "^[^/]*mean"),
    (lambda: banditcheck.simulate("ucb", "simpson", -5), "--horizon"),
    (lambda: banditcheck.simulate([Ucb, Ucb], "simpson", 5), "only one"),
    (lambda: banditcheck.claim("ucb", at_most=1, horizon=5, env=[]), "env is empty"),
    (lambda: banditcheck.audit("-absent.csv", "ucb", actions=2), "absent.csv"),
    (lambda: banditcheck.claim("ucb", at_most="", horizon=5), "--at-most needs a value"),
    (lambda: banditcheck.claim("ucb", at_most=1, horizon=5, plot=True, seed=2), "--plot needs"),
    (lambda: banditcheck.simulate(Ucb, "simpson", 5, label=True), "--label needs a value"),
    (lambda: banditcheck.simulate("ucb", "simpson", 5, help=True), "--help"),
    (lambda: banditcheck.simulate("ucb", "simpson", 5, csv=b"x.csv"), "text or a path"),
    (lambda: banditcheck.verify("-h"), "--help"),
    (lambda: banditcheck.fit(None), "a path or a frame"),
    (lambda: banditcheck.fit(pandas.DataFrame([[0, 1], [1, 0]])), "need names"),
])
def test_bad_input(call, cause, capsys):
    with pytest.raises(ValueError, match=cause):
        call()
    assert capsys.readouterr().err == ""


def test_a_bound_is_proved_and_the_worst_case_is_a_pair(folder):
    mine = {"phases": [{"play": "n < 1"}, {"maximise": "mean + sqrt(L/n)"}]}
    proved = banditcheck.claim(mine, at_most="3*sqrt(K*T*L)", horizon=1e4, prove=True)
    assert (proved.verdict, proved.claims[0].method) == ("proved", "certificate")
    assert banditcheck.assert_regret_at_most(mine, 200, TWO_ARMS, 1e12, prove=True)
    with pytest.raises(AssertionError, match="no proof"):
        banditcheck.assert_regret_at_most(mine, 1, TWO_ARMS, 100, prove=True)

    found = banditcheck.worst(mine, 50, actions=3, max_runs=200).worst[0]
    assert 0 < found.at_least < found.at_most == found.certificate.regret_at_most
    assert banditcheck.simulate(mine, found.environment, 50).results[0].mean > found.at_least / 2
    assert not list(folder.iterdir())
