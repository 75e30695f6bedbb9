#include <cmath>
#include <numeric>
#include <random>

#include "support/helpers.hpp"
#include "support/judging.hpp"
#include "support/policy_files.hpp"
#include "support/random_policies.hpp"

namespace banditcheck {

// Right code that must pass, and wrong code that must not, on files made of ordinary parts.

namespace {

using Numbers = std::vector<double>;

PolicyFile verdict_file(const std::string& name) {
  return read_policy(data_file("verdicts/" + name + ".json"));
}

Action argmax(const Numbers& values) {
  return static_cast<Action>(std::ranges::max_element(values) - values.begin());
}

/// Tallies with a running mean, and a number or two more for each action.
struct Books {
  RunSetup setup;
  std::mt19937_64 random{setup.seed};
  double t = 1;
  Numbers n = Numbers(setup.actions), total = n, mean = n, x = n, chances = n;
  double y = 0;
  StatedChances stated = {};

  [[nodiscard]] double actions() const { return static_cast<double>(setup.actions); }
  [[nodiscard]] Numbers each(const std::function<double(Action)>& value) const {
    Numbers values(setup.actions);
    for (Action a = 0; a < values.size(); ++a) values[a] = value(a);
    return values;
  }
  [[nodiscard]] Action ucb(double penalty = 0) const {
    return argmax(each([&](Action a) {
      return n[a] == 0 ? 1e9 : mean[a] + std::sqrt(2 * std::log(t) / n[a]) - penalty * x[a];
    }));
  }
  Action any() { return random() % setup.actions; }
  bool coin(double chance) { return std::uniform_real_distribution<>()(random) < chance; }
  /// Falls through to the last action if the weights give no law.
  Action draw(const Numbers& weights, double explore = 0) {
    const double sum = std::accumulate(weights.rbegin(), weights.rend(), 0.0);
    chances =
        each([&](Action a) { return (1 - explore) * weights[a] / sum + explore / actions(); });
    double point = std::uniform_real_distribution<>()(random);
    Action action = 0;
    while (action + 1 < setup.actions && !((point -= chances[action]) < 0)) ++action;
    return action;
  }
  Action thompson() {
    return argmax(each([this](Action a) {
      const double wins = std::gamma_distribution<>(1 + total[a])(random);
      return wins / (wins + std::gamma_distribution<>(1 + n[a] - total[a])(random));
    }));
  }
};

AgentFactory program(const std::function<Action(Books&)>& choose,
                     const std::function<void(Books&, Action, double)>& learn = {}) {
  struct Program final : Agent {
    std::function<Action(Books&)> chooser;
    std::function<void(Books&, Action, double)> learner;
    std::unique_ptr<Books> books;

    void start(const RunSetup& setup) override { books = std::make_unique<Books>(Books{setup}); }
    Action choose() override { return chooser(*books); }
    StatedChances stated_chances() override { return books->stated; }
    void observe(Action a, Context /*context*/, double reward) override {
      books->total[a] += reward;
      books->mean[a] += (reward - books->mean[a]) / ++books->n[a];
      if (learner) learner(*books, a, reward);
      ++books->t;
    }
  };
  return [=] {
    auto made = std::make_unique<Program>();
    made->chooser = choose;
    made->learner = learn;
    return made;
  };
}

void expect_verdict(const std::string& verdict, const AgentFactory& code, const Terms& terms) {
  const Judgement judgement = verdict_on(code, terms);
  EXPECT_EQ(judgement.verdict(), verdict) << describe(judgement);
  EXPECT_FALSE(judgement.breakdown);
}

TEST(EarnedHeavy, BothSidesOfACloseUpdateAreFollowed) {
  const auto striking_under = [](double limit) {
    return program([](Books& b) { return b.ucb(0.01); },
                   [limit](Books& b, Action a, double /*reward*/) {
                     b.x[a] = b.mean[a] < limit ? b.x[a] + 1 : 0;
                   });
  };
  const Terms terms{verdict_file("strikes"), {}, {.binary_rewards = true}};
  expect_verdict("conforms", striking_under(0.6), terms);
  expect_verdict("deviates", striking_under(0.61), terms);
}

TEST(EarnedHeavy, RoundingIsADecision) {
  const auto exploring_for = [](double share) {
    return program([share](Books& b) {
      const Action least = argmax(b.each([&](Action a) { return -b.n[a]; }));
      if (b.n[least] < std::ceil(share * static_cast<double>(b.setup.horizon) / b.actions()))
        return least;
      if (std::exchange(b.y, 1) == 0) b.x = b.mean;
      return argmax(b.x);
    });
  };
  const Terms terms{verdict_file("seven-per-cent"), {}, {.actions = {4, 4}, .horizon = {400, 400}}};
  expect_verdict("conforms", exploring_for(0.07), terms);
  expect_verdict("conforms", exploring_for(0.07 - 1e-16), terms);
  expect_verdict("deviates", exploring_for(0.085), terms);
  expect_verdict("conforms", exploring_for(0.07), {terms.policy});
}

TEST(EarnedHeavy, TiesUnderChanceAreJudged) {
  const auto exploring = [](double epsilon) {
    return program([epsilon](Books& b) {
      return b.draw(b.each([&](Action a) { return b.mean[a] == std::ranges::max(b.mean) ? 1 : 0; }),
                    epsilon);
    });
  };
  const Judgement correct = verdict_on(exploring(0.1), {verdict_file("random-ties")});
  EXPECT_EQ(correct.verdict(), "conforms") << describe(correct);
  EXPECT_EQ(correct.close_rounds, 0);
  expect_verdict("deviates", exploring(0.12), {correct.policy});
  expect_verdict("deviates",
                 program([](Books& b) { return b.coin(0.1) ? b.any() : argmax(b.mean); }),
                 {correct.policy});
}

TEST(EarnedHeavy, StateThatFeedsOnItsOwnChancesRaisesNoAlarm) {
  const auto stepping = [](double step) {
    return program(
        [](Books& b) {
          const Action action =
              b.draw(b.each([&](Action a) { return std::exp(b.x[a] - std::ranges::max(b.x)); }));
          b.stated = {b.chances[action]};
          return action;
        },
        [step](Books& b, Action played, double reward) {
          for (Action a = 0; a < b.x.size(); ++a)
            b.x[a] += (reward - b.y) * ((a == played ? 1 : 0) - b.chances[a]) * step;
          b.y = (b.y * (b.t - 1) + reward) / b.t;
        });
  };
  expect_verdict("conforms", stepping(0.1), {verdict_file("gradient")});
  expect_verdict("deviates", stepping(0.11), {verdict_file("gradient")});
}

TEST(EarnedHeavy, ACountThatStopsGrowingShowsInAPlayRule) {
  const auto eliminating = [](double greatest_count) {
    return program([=](Books& b) {
      const auto width = [&](Action a) {
        const double count = std::min(b.n[a], greatest_count);
        return std::sqrt(std::log(2 * static_cast<double>(b.setup.horizon)) / (2 * (count + 1)));
      };
      const double bar = std::ranges::max(b.each([&](Action a) { return b.mean[a] - width(a); }));
      return argmax(
          b.each([&](Action a) { return b.mean[a] + width(a) >= bar ? -b.n[a] : -1e99; }));
    });
  };
  const Terms terms{file_with(R"j({"let": {"width": "sqrt(log(2*T)/(2*(n + 1)))"},
                                   "phases": [{"play": "mean + width >= max_a(mean - width)"}]})j")};
  expect_verdict("conforms", eliminating(1e99), terms);
  expect_verdict("deviates", eliminating(255), terms);
  expect_verdict("deviates", eliminating(65'535), terms);
}

TEST(EarnedHeavy, AShareOfDrawsMayBeStatedForAChance) {
  const auto stating = [](int draws, bool plays_one_of_them, double factor) {
    return program([=](Books& b) {
      const Action action = b.thompson();
      int wins = plays_one_of_them ? 1 : 0;
      for (int draw = wins; draw < draws; ++draw) wins += b.thompson() == action ? 1 : 0;
      b.stated = {std::min(1.0, factor * wins / draws)};
      return action;
    });
  };
  const Terms terms{read_policy("thompson"), {}, {.actions = {2, 3}, .horizon = {1, 1000}}};
  expect_verdict("conforms", stating(100, true, 1), terms);
  expect_verdict("conforms", stating(10, true, 1), terms);
  expect_verdict("conforms", stating(10, false, 1), terms);
  expect_verdict("deviates", stating(100, true, 1.3), terms);
  expect_verdict("deviates", stating(100, true, 0.8), terms);
}

TEST(EarnedHeavy, TheAdviceForSinglePrecisionHolds) {
  const auto in_floats = [](bool keeps_sums, float scale) {
    return program(
        [=](Books& b) {
          return argmax(b.each([&](Action a) {
            const auto n = static_cast<float>(b.n[a]);
            const float width =
                std::sqrt(scale * std::log(std::max(1.0F, static_cast<float>(b.t) - 1)) / n);
            return n == 0 ? 1e9F : static_cast<float>(b.x[a]) / (keeps_sums ? n : 1) + width;
          }));
        },
        [=](Books& b, Action a, double reward) {
          const auto kept = static_cast<float>(b.x[a]);
          const auto paid = static_cast<float>(reward);
          b.x[a] = kept + (keeps_sums ? paid : (paid - kept) / static_cast<float>(b.n[a]));
        });
  };
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    expect_verdict("conforms", in_floats(true, 2),
                   {read_policy("ucb1"), {Rational(1, 100'000)}, {}, seed});
    expect_verdict("conforms", in_floats(false, 2),
                   {read_policy("ucb1"), {Rational(1, 1000)}, {}, seed});
  }
  expect_verdict("deviates", in_floats(true, 2.01F), {read_policy("ucb1"), {Rational(1, 100'000)}});
  expect_verdict("deviates", in_floats(false, 2.1F), {read_policy("ucb1"), {Rational(1, 1000)}});
}

TEST(EarnedHeavy, ALateBranchIsSearchedFor) {
  const auto decaying = program(
      [](Books& b) { return b.coin(5 * b.actions() / (1e-4 * b.t)) ? b.any() : argmax(b.mean); });
  const auto uniform = program([](Books& b) { return b.any(); });
  expect_verdict("conforms", decaying, {verdict_file("slow-decay")});
  expect_verdict("deviates", uniform, {verdict_file("slow-decay")});
  expect_verdict("conforms", code_of(verdict_file("halving")), {verdict_file("halving")});
  expect_verdict("deviates", program([](Books& b) { return b.ucb(); }), {verdict_file("halving")});
}

void expect_only_right_code_to_pass(const std::string& text, const std::string& wrong_option) {
  const Terms terms{file_with(text)};
  const Judgement judgement = verdict_on(code_of(terms.policy), terms);
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
  EXPECT_TRUE(is_caught(code_of(parse_policy_file("wrong", text, wrong_option)), terms));
}

TEST(EarnedHeavy, ABranchThatNeedsOddSizesAndOutcomesAtOnceIsClimbedTo) {
  const std::string text = R"j({"let": {"sign": -1}, "phases": [
      {"maximise": "mean", "while": "n < 40 || mean > 0.7"},
      {"maximise": "T < 2*K && max_a(mean) > 0.69 ? sign*n : mean"}]})j";
  expect_only_right_code_to_pass(text, "sign=1");
}

TEST(EarnedHeavy, ABranchThatNeedsManyActionsAndAShortHorizonIsFound) {
  const std::string text = R"j({"let": {"unplayed": 9}, "phases": [
      {"maximise": "mean + 3/(n + 1)", "while": "t <= ceil(T^(2/3))"},
      {"maximise": "n == 0 && t > 20 ? unplayed : mean"}]})j";
  expect_only_right_code_to_pass(text, "unplayed=0");
}

TEST(EarnedHeavy, CodeThatDoesNotTakeTurnsIsJudgedInItsOwnOrder) {
  const std::string text = R"j({"let": {"scale": 1, "width": "scale*sqrt(log(2*T)/(2*n))"},
      "phases": [{"play": "n < 2"},
                 {"play": "mean + width >= max_a(mean - width)", "while": "t <= 400"},
                 {"maximise": "mean"}]})j";
  const Terms terms{file_with(text)};
  const auto code_with = [](const Habits& habits, const PolicyFile& policy) -> AgentFactory {
    return [=] { return std::make_unique<MutantAgent>(Mutant{policy}, habits); };
  };
  const Judgement judgement = verdict_on(code_with({true, {0, 1}}, terms.policy), terms);
  EXPECT_EQ(judgement.verdict(), "conforms") << describe(judgement);
  // Only turns can show a width that is too great, so one phase's habit must not speak for another.
  EXPECT_TRUE(
      is_caught(code_with({false, {0}}, parse_policy_file("wrong", text, "scale=1.15")), terms));
}

TEST(EarnedHeavy, ABranchBeyondAnyRunIsIncompleteUnlessTheDomainRulesItOut) {
  const PolicyFile slower = read_policy(data_file("verdicts/halving.json:period=2e6"));
  const auto never_halves = program([](Books& b) { return b.ucb(); });
  const Judgement judgement = verdict_on(never_halves, {slower});
  EXPECT_EQ(judgement.verdict(), "incomplete");
  EXPECT_NE(describe(judgement).find("from round 2,000,000"), std::string::npos)
      << describe(judgement);
  const Judgement narrow = verdict_on(never_halves, {slower, {}, {.horizon = {1, 1'000'000}}});
  EXPECT_EQ(narrow.verdict(), "conforms") << describe(narrow);
  EXPECT_EQ(narrow.branches.ruled_out, Strings{"state: t == period*floor(t/period) holds"});
  const PolicyFile late =
      file_with(R"({"phases": [{"maximise": "-n", "while": "t < 2e6"}, {"maximise": "mean"}]})");
  expect_verdict("incomplete", code_of(late), {late});
  expect_verdict("incomplete", program([](Books& b) { return b.any(); }),
                 {read_policy(data_file("verdicts/slow-decay.json:c=50"))});
}

TEST(EarnedHeavy, AMutantNeedNotBeExcludedUnderATieRuleThatTheProgramLacks) {
  // With `t` for `n`, and the last of ties, the first 100 moves follow any of the program's own.
  const auto file = [](const std::string& early) {
    return file_with(R"({"phases": [{"play": "n < 2"}, {"maximise": "t < 100 ? )" + early +
                     R"( : mean"}]})");
  };
  expect_verdict("conforms", code_of(file("-n")), {file("-n")});
  expect_verdict("deviates", code_of(file("-t")), {file("-n")});
}

TEST(EarnedHeavy, AnActionThatOnlyWinsOrOnlyLosesIsPlayed) {
  for (const double edge : {0.0, 1.0}) {
    const auto flips_a_long_record = program([edge](Books b) {
      for (Action a = 0; a < b.n.size(); ++a) {
        if (b.n[a] >= 200 && b.total[a] == edge * b.n[a]) b.mean[a] = 1 - edge;
      }
      return b.ucb();
    });
    expect_verdict("deviates", flips_a_long_record, {read_policy("ucb1:clock=t")});
  }
}

/// The policy must ask for three plays of each action, and then follow `rule`.
void expect_quota_is_judged_after_warm_start(const std::string& policy,
                                             const std::function<Action(Books&)>& rule) {
  // It stays with a winner for 30 rounds, and then fills a quota.
  const auto with_quota = [&rule](double quota) {
    return program(
        [quota, rule](Books& b) {
          if (b.t <= 30) return static_cast<Action>(b.y) % b.setup.actions;
          const auto fewest = std::ranges::min_element(b.n);
          return *fewest < quota ? static_cast<Action>(fewest - b.n.begin()) : rule(b);
        },
        [](Books& b, Action /*action*/, double reward) { b.y += reward < 1 ? 1 : 0; });
  };
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Terms terms{read_policy(policy), {.warm_start = 30}, {{2, 3}, {1, 1}, {100, 200}}, seed};
    expect_verdict("conforms", with_quota(3), terms);
    expect_verdict("deviates", with_quota(1), terms);
  }
}

TEST(EarnedHeavy, APhaseThatAWarmStartLeavesUnfinishedIsJudged) {
  expect_quota_is_judged_after_warm_start("ucb1:clock=t,warm=3", [](Books& b) { return b.ucb(); });
}

TEST(EarnedHeavy, AnUnfinishedPhaseIsJudgedBeforeOneWithChance) {
  expect_quota_is_judged_after_warm_start("softmax:warm=3", [](Books& b) {
    return b.draw(b.each([&](Action a) { return std::exp(10 * b.mean[a]); }), 0);
  });
}

TEST(EarnedHeavy, WeightsAreDrivenUntilTheyOverflow) {
  const auto never_rescaled = [](double gamma) {
    return program(
        [gamma](Books& b) {
          return b.draw(b.each([&](Action a) { return std::exp(gamma / b.actions() * b.x[a]); }),
                        gamma);
        },
        [](Books& b, Action a, double reward) { b.x[a] += reward / b.chances[a]; });
  };
  expect_verdict("deviates", never_rescaled(0.1), {read_policy("exp3")});
  expect_verdict("deviates", never_rescaled(0.01), {read_policy("exp3:gamma=0.01")});
  expect_verdict("conforms", never_rescaled(0.1),
                 {read_policy("exp3"), {}, {.horizon = {1, 5000}}});
}

/// A program that is right unless one size of the run is past a limit.
AgentFactory right_up_to(const AgentFactory& right,
                         const std::function<void(RunSetup&, Round&)>& narrow) {
  struct Narrowed final : Agent {
    std::unique_ptr<Agent> inner;
    std::function<void(RunSetup&, Round&)> narrow;

    [[nodiscard]] Round narrowed(Round round) const {
      RunSetup unused;
      narrow(unused, round);
      return round;
    }
    void start(const RunSetup& given) override {
      RunSetup setup = given;
      Round unused{};
      narrow(setup, unused);
      inner->start(setup);
    }
    Action choose() override { return narrowed({inner->choose(), 0, 0}).action; }
    void observe(Action action, Context context, double reward) override {
      inner->observe(action, narrowed({0, context, 0}).context, reward);
    }
  };
  return [=] {
    auto made = std::make_unique<Narrowed>();
    made->inner = right();
    made->narrow = narrow;
    return made;
  };
}

TEST(EarnedHeavy, TheCornersOfTheDomainArePlayed) {
  const auto actions_below = [](Action limit) {
    return [limit](RunSetup& /*setup*/, Round& round) { round.action %= limit; };
  };
  for (const auto& [name, right] : std::vector<std::pair<std::string, AgentFactory>>{
           {"ucb", plain_code("ucb")},
           {"c-ucb", plain_code("c-ucb")},
           {"epsilon-greedy", random_policy({"epsilon-greedy", "plain"})},
           {"thompson", random_policy({"thompson", "plain"})}}) {
    SCOPED_TRACE(name);
    expect_verdict("deviates", right_up_to(right, actions_below(39)), {read_policy(name)});
    expect_verdict("deviates", right_up_to(right, actions_below(256)),
                   {read_policy(name), {}, {.actions = {1, 300}}});
  }
  expect_verdict("deviates",
                 right_up_to(plain_code("c-ucb"),
                             [](RunSetup& /*setup*/, Round& round) { round.context %= 256; }),
                 {read_policy("c-ucb"), {}, {.contexts = {1, 257}}});
  expect_verdict(
      "deviates",
      right_up_to(plain_code("ucb"),
                  [](RunSetup& setup, Round& /*round*/) { setup.horizon %= Count{1} << 32; }),
      {read_policy("ucb"), {}, {.horizon = {1, 4'300'000'000}}});
}

}  // namespace

}  // namespace banditcheck
