import math
import random


class Ucb:
    def __init__(self, run, scale=1):
        self.level = scale * math.log(run.horizon)
        self.plays = [0] * run.actions
        self.totals = [0.0] * run.actions

    def choose(self):
        indices = [total / max(1, n) + math.sqrt(self.level / max(1, n))
                   for n, total in zip(self.plays, self.totals)]
        return indices.index(max(indices))

    def observe(self, action, context, reward):
        self.plays[action] += 1
        self.totals[action] += reward


class Uniform:
    """`reply` is given the action and the number of actions."""

    def __init__(self, run, reply):
        self.actions, self.reply, self.random = run.actions, reply, random.Random(run.seed)

    def choose(self):
        return self.reply(self.random.randrange(self.actions), self.actions)

    def observe(self, action, context, reward):
        pass
