"""Where each bug was reported, and the policy that its code was meant to be.

Only the cause comes from the source; constants and priors are ours. The causes are model-labelled.
"""

from dataclasses import dataclass

import players
from parts import Message, Player


@dataclass(frozen=True)
class Bug:
    player: type[Player]
    source: str
    cause: str
    policy: str | Message
    flags: tuple[str, ...] = ()


TEXTBOOK = "ShangtongZhang/reinforcement-learning-an-introduction"

BUGS = {
    "constant-under-root": Bug(
        players.ConstantUnderRoot,
        "mimoralea/gdrl, issue 18",
        "The constant c stands under the root and not before it.",
        "ucb1:scale=4",
    ),
    "log-of-ratio": Bug(
        players.LogOfRatio,
        f"{TEXTBOOK}, made in b579680 and fixed in 872a045",
        "A moved bracket takes the logarithm of t/(n + 1), where only t belongs.",
        "ucb1:scale=4,clock=round",
    ),
    "clock-kept": Bug(
        players.ClockKept,
        f"{TEXTBOOK}, fixed in f2b9925",
        "A reset clears the tallies but not the clock, which runs on from earlier runs.",
        "ucb1:scale=4,clock=round",
    ),
    "ties-with-number": Bug(
        players.TiesWithNumber,
        "bgalbraith/bandits, issue 9",
        "Ties are sought by comparing each mean with the leader's number, not with its mean.",
        "epsilon-greedy",
    ),
    "mean-over-plays": Bug(
        players.MeanOverPlays,
        "st-tech/zr-obp, pull request 107 (9a98923)",
        "A mean is stored where the choice expects a sum, so it is divided by the plays again.",
        "epsilon-greedy",
    ),
    "step-ignored": Bug(
        players.StepIgnored,
        f"{TEXTBOOK}, fixed in e881462",
        "The estimate moves by a literal 0.1, whatever step size was asked for.",
        {
            "let": {"step": 0.25},
            "state": {"Q": {"start": 0, "update": "Q + played*step*(reward - Q)"}},
            "phases": [{"maximise": "Q", "explore": 0.1}],
        },
    ),
    "rounded-chances": Bug(
        players.RoundedChances,
        "VowpalWabbit/coba, fixed in 4573cd10",
        "The chances, which are both drawn from and stated, are rounded to four places.",
        "epsilon-greedy",
    ),
    "softmax-of-sums": Bug(
        players.SoftmaxOfSums,
        "DeaconDesperado/flask_mab, fixed in 9c64493",
        "The exponent holds each action's reward sum and not its mean.",
        "softmax:temperature=1",
    ),
    "softmax-over-range": Bug(
        players.SoftmaxOverRange,
        "fidelity/mabwiser, pull request 15 (0078618)",
        "A guard against overflow also divides the means by their range.",
        "softmax:temperature=1",
    ),
    "draw-between-weights": Bug(
        players.DrawBetweenWeights,
        "DeaconDesperado/flask_mab, af21caf (whose fix still does not normalise; ours does)",
        "The point on the cumulative sum is drawn between the least and the greatest weight.",
        {
            "let": {"w": "n > 0 ? mean : 1/K"},
            "phases": [{"weights": "max_a(w) > 0 ? w : (action == 0 ? 1 : 0)"}],
        },
    ),
    "floor-on-last": Bug(
        players.FloorOnLast,
        "Nth-iteration-labs/contextual, issue 24",
        "The line that adds gamma/K stands after the loop, so only the last action gets it.",
        "exp3",
    ),
    "rate-for-floor": Bug(
        players.RateForFloor,
        "SMPyBandits/SMPyBandits, issue 225 and pull request 249",
        "EXP3++ mixes in its one learning rate where each action's exploration rate belongs.",
        {
            "let": {"rate": "sqrt(log(K)/(completed*K))/2"},
            "state": {"loss": {"start": 0, "update": "loss + played*(1 - reward)/probability"}},
            "phases": [{"weights": "exp(-rate*loss)", "explore": "min(1/2, K*rate)"}],
        },
    ),
    "variance-for-deviation": Bug(
        players.VarianceForDeviation,
        "SMPyBandits/SMPyBandits, issue 192, and Posterior/Gauss.py at 012fc13",
        "The posterior should be N(mean, 1/n), but 1/n is used as its standard deviation.",
        {"phases": [{"maximise": "normal(mean, 1/sqrt(max(1, n)))"}]},
    ),
    "rate-for-mean": Bug(
        players.RateForMean,
        "Eignex/kumulant, pull request 70",
        "Thompson sampling for exponential rewards maximises the drawn rate, not its inverse.",
        {"phases": [{"maximise": "1/gamma(1 + n, 1/(1 + total))"}]},
    ),
    "first-feature-only": Bug(
        players.FirstFeatureOnly,
        "thunfischtoast/LinUCB, pull request 2 (b39f3af)",
        "The mean is a corner of an outer product, so only the first feature counts in it.",
        "lin-ucb",
    ),
    "penalty-inverted": Bug(
        players.PenaltyInverted,
        "david-cortes/contextualbandits, fixed in 77874df",
        "The inverse starts at lambda and not 1/lambda, and every update builds on that.",
        "lin-ucb:lambda=4",
    ),
    "exploit-reversed": Bug(
        players.ExploitReversed,
        "david-cortes/contextualbandits, made in 4ad95de and gone in 80261f9",
        "The test of `exploit` is reversed, so ordinary moves get no width.",
        "lin-ucb",
    ),
    "prior-covariance-kept": Bug(
        players.PriorCovarianceKept,
        "ray-project/ray, issue 29543 and pull request 29666",
        "The sampler factors the covariance once, so its draws keep the prior's spread.",
        "lin-ts",
    ),
    "learns-first-row": Bug(
        players.LearnsFirstRow,
        "VowpalWabbit/coba, made in a501eceb and fixed in f27045ea",
        "The update takes the first action's features, whichever action was played.",
        "shared-lin-ucb",
    ),
    "batch-as-rank-one": Bug(
        players.BatchAsRankOne,
        "neural-bandits/calvera, pull request 121 (0dc0f05)",
        "A whole batch goes through one rank-one update, with its denominators summed.",
        "shared-lin-ucb",
        ("--batch", "4"),
    ),
}
