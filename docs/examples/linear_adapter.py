"""LinUCB behind the split protocol. Each action keeps the inverse of its own matrix."""

import json
import math
import sys

Vector = list[float]


def dot(one: Vector, other: Vector) -> float:
    return sum(a * b for a, b in zip(one, other))


class Regression:
    def __init__(self, size: int) -> None:
        self.inverse = [[float(i == j) for j in range(size)] for i in range(size)]
        self.moment = [0.0] * size

    def index(self, features: Vector) -> float:
        solved = [dot(row, features) for row in self.inverse]
        return dot(solved, self.moment) + math.sqrt(dot(solved, features))

    def learn(self, features: Vector, reward: float) -> None:
        solved = [dot(row, features) for row in self.inverse]
        denominator = 1 + dot(solved, features)
        for row, factor in zip(self.inverse, solved):
            row[:] = [old - factor * part / denominator for old, part in zip(row, solved)]
        self.moment = [old + reward * part for old, part in zip(self.moment, features)]


for line in sys.stdin:
    message = json.loads(line)
    reply = {}
    if message["type"] == "start":
        models = [Regression(message["features"]) for _ in range(message["actions"])]
    elif message["type"] == "choose":
        indices = [model.index(row) for model, row in zip(models, message["features"])]
        reply = {"action": indices.index(max(indices))}
    elif message["type"] == "learn":
        models[message["action"]].learn(message["features"], message["reward"])
    print(json.dumps(reply), flush=True)
