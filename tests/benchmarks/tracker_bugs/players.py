"""Twenty bugs, each written again from its cause. With `fixed`, a player is right."""

import math
from typing import ClassVar

from parts import (
    Exponential,
    Greedy,
    Indexed,
    Linear,
    Matrix,
    Message,
    Player,
    Ridge,
    Ucb,
    Vector,
    Weighted,
    argmax,
    dot,
    softmax,
)


class ConstantUnderRoot(Ucb):
    def width(self, plays: int) -> float:
        ratio = math.log(self.completed) / plays
        return 2 * math.sqrt(ratio) if self.fixed else math.sqrt(2 * ratio)


class LogOfRatio(Ucb):
    def width(self, plays: int) -> float:
        return 2 * math.sqrt(math.log(self.completed + 1) / plays)

    def index(self, action: int) -> float:
        if self.fixed:
            return super().index(action)
        ratio = (self.completed + 1) / (self.plays[action] + 1)
        return self.means()[action] + 2 * math.sqrt(math.log(ratio))


class ClockKept(Ucb):
    ever: ClassVar[int] = 0

    def width(self, plays: int) -> float:
        clock = self.completed if self.fixed else ClockKept.ever
        return 2 * math.sqrt(math.log(clock + 1) / plays)

    def learn(self, action: int, reward: float, row: Vector) -> None:
        super().learn(action, reward, row)
        ClockKept.ever += 1


class TiesWithNumber(Greedy):
    def best(self) -> int:
        means = self.means()
        leader = argmax(means)
        target = means[leader] if self.fixed else leader
        tied = [action for action in self.actions if means[action] == target]
        return self.random.choice(tied or [leader])


class MeanOverPlays(Greedy):
    def best(self) -> int:
        means = self.means()
        if self.fixed:
            return argmax(means)
        return argmax([means[action] / max(1, self.plays[action]) for action in self.actions])


class StepIgnored(Greedy):
    def __init__(self, start: Message, fixed: bool) -> None:
        super().__init__(start, fixed)
        self.values = [0.0] * self.size

    def best(self) -> int:
        return argmax(self.values)

    def learn(self, action: int, reward: float, row: Vector) -> None:
        self.values[action] += (0.25 if self.fixed else 0.1) * (reward - self.values[action])


class RoundedChances(Weighted):
    def weights(self) -> Vector:
        means = self.means()
        top = max(means)
        share = 0.9 / means.count(top)
        chances = [0.1 / self.size + share * (mean == top) for mean in means]
        return chances if self.fixed else [round(chance, 4) for chance in chances]

    def reply(self, rows: Matrix) -> Message:
        action = self.choose(rows)
        return {"action": action, "probability": self.weights()[action]}


class SoftmaxOfSums(Weighted):
    def weights(self) -> Vector:
        return softmax(self.means() if self.fixed else self.totals)


class SoftmaxOverRange(Weighted):
    def weights(self) -> Vector:
        means = self.means()
        spread = 1.0 if self.fixed else (max(means) - min(means)) or 1.0
        return softmax([mean / spread for mean in means])


class DrawBetweenWeights(Player):
    def choose(self, rows: Matrix) -> int:
        pairs = zip(self.means(), self.plays, strict=True)
        weights = [mean if plays else 1 / self.size for mean, plays in pairs]
        low, high = (0.0, sum(weights)) if self.fixed else (min(weights), max(weights))
        left = self.random.uniform(low, high)
        for action, weight in enumerate(weights):
            left -= weight
            if left <= 0:
                return action
        return 0


class FloorOnLast(Exponential):
    def weights(self) -> Vector:
        floor = 0.1 / self.size
        weights = [0.9 * share for share in softmax([floor * gain for gain in self.gains])]
        for action in self.actions if self.fixed else self.actions[-1:]:
            weights[action] += floor
        return weights


class RateForFloor(Exponential):
    """EXP3++ without its cap by the gaps, which cannot bind in 10^8 rounds at beta = 256."""

    def earned(self, reward: float) -> float:
        return reward - 1

    def weights(self) -> Vector:
        rate = math.sqrt(math.log(self.size) / (max(1, self.completed) * self.size)) / 2
        floor = min(rate, 0.5 / self.size) if self.fixed else rate
        kept = 1 - (self.size * floor if self.fixed else floor)
        return [kept * share + floor for share in softmax([rate * gain for gain in self.gains])]


class VarianceForDeviation(Indexed):
    def index(self, action: int) -> float:
        plays = max(1, self.plays[action])
        deviation = 1 / math.sqrt(plays) if self.fixed else 1 / plays
        return self.random.gauss(self.totals[action] / plays, deviation)


class RateForMean(Indexed):
    def index(self, action: int) -> float:
        rate = self.random.gammavariate(1 + self.plays[action], 1 / (1 + self.totals[action]))
        return 1 / rate if self.fixed else rate


class FirstFeatureOnly(Linear):
    def score(self, model: Ridge, row: Vector) -> float:
        used = len(row) if self.fixed else 1
        return dot(model.solve(model.moment)[:used], row[:used]) + model.width(row)


class PenaltyInverted(Linear):
    def first_inverse(self) -> float:
        return 1 / 4 if self.fixed else 4.0


class ExploitReversed(Linear):
    def score(self, model: Ridge, row: Vector) -> float:
        return super().score(model, row) if self.fixed else model.mean(row)


class PriorCovarianceKept(Linear):
    def score(self, model: Ridge, row: Vector) -> float:
        deviation = model.width(row) if self.fixed else math.sqrt(dot(row, row))
        return self.random.gauss(model.mean(row), deviation)


class LearnsFirstRow(Linear):
    shared = True
    first: Vector

    def choose(self, rows: Matrix) -> int:
        self.first = rows[0]
        return super().choose(rows)

    def learn(self, action: int, reward: float, row: Vector) -> None:
        super().learn(action, reward, row if self.fixed else self.first)


class BatchAsRankOne(Linear):
    shared = True

    def __init__(self, start: Message, fixed: bool) -> None:
        super().__init__(start, fixed)
        self.waiting: list[tuple[Vector, float]] = []

    def learn(self, action: int, reward: float, row: Vector) -> None:
        self.waiting.append((row, reward))
        if len(self.waiting) == 4:
            for part in [[one] for one in self.waiting] if self.fixed else [self.waiting]:
                self.models[0].add(part)
            self.waiting = []
