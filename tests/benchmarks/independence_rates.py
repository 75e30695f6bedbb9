"""How often the test of independence blames a Python class, over seeds. Needs the package.

    python independence_rates.py [SEEDS]
"""

import contextlib
import io
import math
import random
import sys

import banditcheck


def thompson(wins, plays, generator):
    return [generator.betavariate(1 + w, 1 + n - w) for w, n in zip(wins, plays)]


def often_greedy(wins, plays, generator):
    if generator.random() < 0.1:
        return [generator.random() for _ in plays]
    return [(1 + w) / (1 + n) for w, n in zip(wins, plays)]


def ucb_with_random_ties(wins, plays, generator):
    return [(w / n + math.sqrt(5 / n) if n else math.inf, generator.random())
            for w, n in zip(wins, plays)]


def class_for(scores, shares_tallies, shared_generator):
    class Learner:
        wins, plays = [0, 0], [0, 0]

        def __init__(self, run):
            self.generator = shared_generator or random.Random(run.seed)
            if not shares_tallies:
                self.wins, self.plays = [0, 0], [0, 0]

        def choose(self):
            found = scores(self.wins, self.plays, self.generator)
            return found.index(max(found))

        def observe(self, action, context, reward):
            self.wins[action] += reward
            self.plays[action] += 1

    return Learner


def is_blamed(factory, seed):
    with contextlib.redirect_stderr(io.StringIO()):
        [row] = banditcheck.simulate(factory, "simpson", 100, runs=8, seed=seed).results
    return "not independent" in (row.get("warning") or "")


def main(seeds):
    generators = {"the run's seed": lambda seed: None, "one generator": random.Random,
                  "entropy": lambda seed: random.SystemRandom()}
    print(f"{'policy':22}{'draws from':16}blamed of {seeds}: own tallies, shared tallies")
    for scores in (thompson, often_greedy, ucb_with_random_ties):
        for name, generator in generators.items():
            blamed = [sum(is_blamed(class_for(scores, shares, generator(seed)), seed)
                          for seed in range(seeds)) for shares in (False, True)]
            print(f"{scores.__name__:22}{name:16}{blamed[0]}, {blamed[1]}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
