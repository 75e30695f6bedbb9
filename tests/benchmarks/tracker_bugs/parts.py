"""What the programs share: tallies, ways to choose, and a regression."""

import math
import random
from collections.abc import Sequence
from typing import Any

Vector = list[float]
Matrix = list[Vector]
Message = dict[str, Any]


def argmax(values: Sequence[float]) -> int:
    return max(range(len(values)), key=values.__getitem__)


def dot(left: Vector, right: Vector) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))


def softmax(scores: Vector) -> Vector:
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


class Player:
    """Keeps each action's plays and reward sum. A new one is made for each run."""

    def __init__(self, start: Message, fixed: bool) -> None:
        self.fixed = fixed
        self.size: int = start["actions"]
        self.actions = range(self.size)
        self.random = random.Random(start["seed"])
        self.plays = [0] * self.size
        self.totals = [0.0] * self.size
        self.completed = 0

    def means(self) -> Vector:
        return [total / max(1, n) for total, n in zip(self.totals, self.plays, strict=True)]

    def choose(self, rows: Matrix) -> int:
        raise NotImplementedError

    def reply(self, rows: Matrix) -> Message:
        return {"action": self.choose(rows)}

    def learn(self, action: int, reward: float, row: Vector) -> None:
        self.plays[action] += 1
        self.totals[action] += reward
        self.completed += 1


class Indexed(Player):
    """Plays the highest index."""

    def index(self, action: int) -> float:
        raise NotImplementedError

    def choose(self, rows: Matrix) -> int:
        return argmax([self.index(action) for action in self.actions])


class Ucb(Indexed):
    def width(self, plays: int) -> float:
        raise NotImplementedError

    def index(self, action: int) -> float:
        plays = self.plays[action]
        return self.totals[action] / plays + self.width(plays) if plays else math.inf


class Greedy(Player):
    """Explores one time in ten."""

    def best(self) -> int:
        raise NotImplementedError

    def choose(self, rows: Matrix) -> int:
        return self.random.randrange(self.size) if self.random.random() < 0.1 else self.best()


class Weighted(Player):
    """Draws in proportion to weights, and remembers the chance of its move."""

    chance = 1.0

    def weights(self) -> Vector:
        raise NotImplementedError

    def choose(self, rows: Matrix) -> int:
        weights = self.weights()
        [action] = self.random.choices(self.actions, weights)
        self.chance = weights[action] / sum(weights)
        return action


class Exponential(Weighted):
    """Sums what each action earned, divided by its chance."""

    def __init__(self, start: Message, fixed: bool) -> None:
        super().__init__(start, fixed)
        self.gains = [0.0] * self.size

    def earned(self, reward: float) -> float:
        return reward

    def learn(self, action: int, reward: float, row: Vector) -> None:
        super().learn(action, reward, row)
        self.gains[action] += self.earned(reward) / self.chance


class Ridge:
    """A regression that keeps its matrix's inverse."""

    def __init__(self, size: int, diagonal: float) -> None:
        self.inverse = [[diagonal * (i == j) for j in range(size)] for i in range(size)]
        self.moment = [0.0] * size

    def solve(self, vector: Vector) -> Vector:
        return [dot(line, vector) for line in self.inverse]

    def mean(self, row: Vector) -> float:
        return dot(self.solve(self.moment), row)

    def width(self, row: Vector) -> float:
        return math.sqrt(max(0.0, dot(self.solve(row), row)))

    def add(self, outcomes: list[tuple[Vector, float]]) -> None:
        """A rank-one update, which is right only for a single outcome."""
        images = [self.solve(row) for row, _ in outcomes]
        pairs = list(zip(outcomes, images, strict=True))
        divisor = 1 + sum(dot(row, image) for (row, _), image in pairs)
        for (row, reward), image in pairs:
            for i, line in enumerate(self.inverse):
                self.moment[i] += reward * row[i]
                for j in range(len(line)):
                    line[j] -= image[i] * image[j] / divisor


class Linear(Player):
    """LinUCB, with a regression for each action or one for all."""

    shared = False

    def __init__(self, start: Message, fixed: bool) -> None:
        super().__init__(start, fixed)
        self.models = [Ridge(start["features"], self.first_inverse()) for _ in self.actions]
        if self.shared:
            self.models = self.models[:1] * self.size

    def first_inverse(self) -> float:
        return 1.0

    def score(self, model: Ridge, row: Vector) -> float:
        return model.mean(row) + model.width(row)

    def choose(self, rows: Matrix) -> int:
        return argmax([self.score(*pair) for pair in zip(self.models, rows, strict=True)])

    def learn(self, action: int, reward: float, row: Vector) -> None:
        self.models[action].add([(row, reward)])
