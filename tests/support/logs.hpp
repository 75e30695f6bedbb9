#pragma once

#include <algorithm>
#include <banditcheck/checks/pooling/fitting/log_study.hpp>
#include <cmath>
#include <numbers>

namespace banditcheck {

struct GeneratedRow {
  Action action;
  Context context;
  double value;
};
using GeneratedLog = std::vector<GeneratedRow>;

/// Every action and context up to the last must have a row. The rows have dates if `rows_a_day`
/// is given, and otherwise no times.
inline LogStudy study_of(const GeneratedLog& rows, double alpha, Count rows_a_day = 0) {
  const auto name_up_to = [](std::size_t number, SortedNames& all) {
    while (all.names.size() <= number) {
      all.places.push_back(all.names.size());
      all.names.push_back(std::to_string(all.names.size()));
    }
  };
  const auto source = [&](const auto& visitor) {
    LogSummary summary;
    for (const auto& [action, context, value] : rows) {
      name_up_to(action, summary.actions);
      name_up_to(context, summary.contexts);
      std::optional<double> day;
      if (rows_a_day > 0)
        day = std::floor(static_cast<double>(summary.rows) / static_cast<double>(rows_a_day));
      visitor({action, context, Rational::from_double(value), day});
      ++summary.rows;
    }
    return summary;
  };
  return study_log(source, alpha);
}

/// Logging policies, written apart from the engine.
class Logger {
 public:
  enum Kind : std::uint8_t { uniform, ucb, greedy, stay_with_a_winner, ramp, launch, kinds };

  Logger(Kind kind, std::size_t actions) : kind_(kind), seen_(actions) {}

  /// `time` runs from 0 to 1.
  Action choose(double time, Random& random) const {
    const Action any = random.below(seen_.size());
    if (rounds_ < seen_.size()) return rounds_;
    if (kind_ == ucb) return leader(std::log(static_cast<double>(rounds_)));
    if (kind_ == greedy) return random.uniform() < 0.2 ? any : leader(0);
    if (kind_ == stay_with_a_winner) return has_won_ ? latest_ : any;
    if (kind_ == ramp) return random.uniform() < time ? 0 : any;
    if (kind_ == launch) return random.uniform() < 0.05 ? any : static_cast<Action>(time > 0.47);
    return any;
  }

  void observe(Action action, double value) {
    seen_[action].add(std::min(1.0, value));
    latest_ = action;
    has_won_ = value > 0;
    ++rounds_;
  }

 private:
  [[nodiscard]] Action leader(double level) const {
    const auto index = [level](const Moments& seen) {
      return seen.mean() + std::sqrt(level / static_cast<double>(seen.rows));
    };
    return static_cast<Action>(std::ranges::max_element(seen_, {}, index) - seen_.begin());
  }

  Kind kind_;
  std::vector<Moments> seen_;
  std::size_t rounds_ = 0;
  Action latest_ = 0;
  bool has_won_ = false;
};

enum class Trend : std::uint8_t { steady, doubling, jump_at_the_launch, twenty_seasons };
enum class Payment : std::uint8_t { one, log_normal, pareto };

inline double factor_at(Trend trend, double time) {
  if (trend == Trend::doubling) return 1 + time;
  if (trend == Trend::jump_at_the_launch) return time > 0.47 ? 2.4 : 0.5;
  return trend == Trend::steady ? 1 : 1.5 + std::sin(40 * std::numbers::pi * time) / 2;
}

inline double draw_payment(Payment payment, Random& random) {
  if (payment == Payment::log_normal) return 30 * std::exp(1.2 * random.normal());
  return payment == Payment::one ? 1 : 1 / (1 - random.uniform());
}

/// Three actions and two contexts. At every moment, the reward depends on the context alone.
inline GeneratedLog benign_log(Logger::Kind policy, Trend trend, Payment payment, std::size_t rows,
                               Random& random) {
  Logger logger(policy, 3);
  GeneratedLog log;
  for (std::size_t row = 0; row < rows; ++row) {
    const double time = static_cast<double>(row) / static_cast<double>(rows);
    const Action action = logger.choose(time, random);
    const Context context = random.uniform() < 0.3 + 0.2 * static_cast<double>(action) ? 1 : 0;
    const double factor = factor_at(trend, time);
    const bool pays = random.uniform() < factor * (context == 0 ? 0.3 : 0.4);
    const double size = payment == Payment::one ? 1 : factor * draw_payment(payment, random);
    log.push_back({action, context, pays ? size : 0});
    logger.observe(action, log.back().value);
  }
  return log;
}

/// The logs go through every policy, trend and payment in turn.
inline Trend trend_of_log(std::size_t number) {
  return static_cast<Trend>(number / Logger::kinds % 4);
}
inline GeneratedLog benign_log(std::size_t number, std::size_t rows) {
  Random random(1, 0, number);
  return benign_log(static_cast<Logger::Kind>(number % Logger::kinds), trend_of_log(number),
                    static_cast<Payment>(number / Logger::kinds / 4 % 3), rows, random);
}

/// In context 0, action 0 has 500 rows and pays with chance 0.6, and two others have 5,000 and pay
/// with chance 0.4. No two chances 0.2 apart are harder to tell apart. Context 1 is benign.
inline GeneratedLog log_with_one_odd_cell(Random& random) {
  GeneratedLog log;
  for (std::size_t row = 0; row < 7000; ++row) {
    const bool is_first = row < 5500;
    const Action action = row < 500 ? 0 : 1 + row % 2;
    log.push_back({is_first ? action : row % 3, is_first ? 0U : 1U,
                   random.below(10) < (action == 0 ? 6U : 4U) ? 1.0 : 0.0});
    std::swap(log.back(), log[random.below(log.size())]);
  }
  return log;
}

/// 60,000 rows of three actions, of which 14% buy. The baskets of action 2 are `factor` as large.
inline GeneratedLog revenue_log(double factor, Random& random) {
  GeneratedLog log;
  for (std::size_t row = 0; row < 60'000; ++row) {
    const Action action = random.below(3);
    const double basket = draw_payment(Payment::log_normal, random) * (action == 2 ? factor : 1);
    log.push_back({action, random.below(2), random.uniform() < 0.14 ? basket : 0});
  }
  return log;
}

}  // namespace banditcheck
