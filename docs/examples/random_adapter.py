"""Two randomised policies on banditcheck's line protocol. Each run seeds its own generator."""

import json
import random
import sys
from abc import ABC, abstractmethod


class Learner(ABC):
    def __init__(self, actions: int, seed: int) -> None:
        self.random = random.Random(seed)
        self.plays = [0] * actions
        self.totals = [0.0] * actions

    def observe(self, action: int, reward: float) -> None:
        self.plays[action] += 1
        self.totals[action] += reward

    @abstractmethod
    def reply(self) -> dict[str, float]:
        """The next move, and perhaps its chance."""


class Thompson(Learner):
    def reply(self) -> dict[str, float]:
        draws = [self.random.betavariate(1 + total, 1 + plays - total)
                 for plays, total in zip(self.plays, self.totals)]
        return {"action": draws.index(max(draws))}


class EpsilonGreedy(Learner):
    epsilon = 0.1

    def reply(self) -> dict[str, float]:
        means = [total / max(1, plays) for plays, total in zip(self.plays, self.totals)]
        leader = action = means.index(max(means))
        if self.random.random() < self.epsilon:
            action = self.random.randrange(len(means))
        chance = self.epsilon / len(means) + (1 - self.epsilon) * (action == leader)
        return {"action": action, "probability": chance}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        kind = Thompson if sys.argv[1] == "thompson" else EpsilonGreedy
        policy = kind(message["actions"], message["seed"])
    elif message["type"] == "observe":
        policy.observe(message["action"], message["reward"])
    print(json.dumps({} if message["type"] == "end" else policy.reply()), flush=True)
