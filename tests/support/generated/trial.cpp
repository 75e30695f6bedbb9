#include "support/generated/trial.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include "support/generated/world.hpp"

namespace banditcheck::generated {
namespace {

constexpr double kLeastNats = 0.01;
/// Keeps a chance that underflowed, or a move that is hardly ever made, from counting for much.
constexpr double kLeastChance = 1e-9;
/// A law with draws is sampled in about this many rounds of a run, in two batches of this size.
constexpr std::size_t kSampledRounds = 100;
constexpr int kBatch = 16;

struct RunSize {
  std::size_t actions;
  std::size_t rounds;
};

constexpr std::array<RunSize, 9> kRunSizes = {
    {{2, 200}, {3, 200}, {5, 300}, {2, 400}, {4, 600}, {3, 1000}, {9, 500}, {2, 3000}, {36, 300}}};

enum class Finding : std::uint8_t { kNothing, kWrong, kUndefined };

bool is_tied_for_best(const Law& law, Action action) {
  return is_close(law.scores[action], std::ranges::max(law.scores));
}

double divergence_term(double seen, double due) {
  return seen > 0 ? seen * std::log(seen / std::max(due, kLeastChance)) : 0;
}

/// Tied actions count as one outcome, which bounds the divergence under every tie rule from below.
double least_divergence(const std::vector<double>& seen, const Law& due, Rule rule) {
  const double best = std::ranges::max(due.scores);
  double nats = 0;
  double seen_tied = 0;
  double due_tied = 0;
  for (Action a = 0; a < seen.size(); ++a) {
    if (rule != Rule::kWeights && is_close(due.scores[a], best)) {
      seen_tied += seen[a];
      due_tied += due.chances[a];
    } else {
      nats += divergence_term(seen[a], due.chances[a]);
    }
  }
  return nats + divergence_term(seen_tied, due_tied);
}

bool has_tie(const Interpreter& player) {
  const std::vector<double>& scores = player.law().scores;
  const double best = std::ranges::max(scores);
  return player.rule() != Rule::kWeights &&
         std::ranges::count_if(scores, [&](double x) { return is_close(x, best); }) > 1;
}

/// One run of the suspect, which a wary interpreter of the definition follows.
class TrialRun {
 public:
  TrialRun(const Program& suspect, const Program& referee, const Deployment& deployment,
           RunSize size, std::uint64_t seed)
      : suspect_(suspect),
        referee_(referee),
        randomised_(referee.circuit->is_randomised()),
        world_(seed, size.actions, size.rounds, *referee.circuit, deployment),
        rounds_(size.rounds),
        stride_(std::max<std::size_t>(1, size.rounds / kSampledRounds)),
        sampling_dice_(~seed) {}

  Finding play() {
    suspect_.start(world_.setup());
    referee_.start(world_.setup());
    for (std::size_t round = 0; round < rounds_; ++round) {
      const FeatureRows& rows = world_.deal_features();
      suspect_.show(rows);
      referee_.show(rows);
      if (!suspect_.settle_phase() || !suspect_.find_law()) return Finding::kUndefined;
      if (!referee_.settle_phase()) return Finding::kNothing;
      const Action move = suspect_.draw_move();
      if (referee_.find_law()) {
        if (is_forbidden(move)) return Finding::kWrong;
        if (randomised_) compare_laws();
      }
      suspect_.make_move(move);
      referee_.make_move(move);
      for (const Lesson& lesson : world_.play(move)) {
        suspect_.learn(lesson);
        referee_.learn(lesson);
      }
    }
    const double assured_nats = nats_ - 4 * std::sqrt(sampling_variance_);
    return assured_nats >= kLeastNats * static_cast<double>(rounds_) ? Finding::kWrong
                                                                     : Finding::kNothing;
  }

 private:
  [[nodiscard]] bool is_forbidden(Action move) const {
    return referee_.rule() != Rule::kWeights && !referee_.draws() && referee_.law().explore == 0 &&
           !is_tied_for_best(referee_.law(), move);
  }

  void compare_laws() {
    if (!referee_.draws() && !suspect_.draws()) {
      nats_ += least_divergence(suspect_.law().chances, referee_.law(), referee_.rule());
      return;
    }
    if (sampling_dice_.below(stride_) != 0) return;
    const auto first = sampled_difference();
    const auto second = sampled_difference();
    if (!first || !second) return;
    // Two independent batches estimate the squared distance between the laws without bias, and by
    // Pinsker's inequality the divergence is no smaller.
    const double nats = static_cast<double>(stride_) *
                        std::inner_product(first->begin(), first->end(), second->begin(), 0.0);
    nats_ += nats;
    sampling_variance_ += nats * nats;
  }

  /// Nothing if the definition's law is open, through a tie or a close decision.
  std::optional<std::vector<double>> sampled_difference() {
    std::vector<double> difference(world_.setup().actions);
    for (int sample = 0; sample < kBatch; ++sample) {
      if (!suspect_.find_law() || !referee_.find_law() || has_tie(referee_)) return std::nullopt;
      for (Action a = 0; a < difference.size(); ++a) {
        difference[a] += (suspect_.law().chances[a] - referee_.law().chances[a]) / kBatch;
      }
    }
    return difference;
  }

  Interpreter suspect_;
  Interpreter referee_;
  bool randomised_;
  World world_;
  std::size_t rounds_;
  std::size_t stride_;
  Dice sampling_dice_;
  double nats_ = 0;
  double sampling_variance_ = 0;
};

}  // namespace

bool is_shown_wrong(const Program& suspect, const Definition& definition,
                    const Deployment& deployment, std::uint64_t seed) {
  const Program referee = make_program(definition, {.wary = true}, deployment.batch);
  const bool slow = referee.circuit->uses(Op::kKlUpper) || referee.circuit->uses(Op::kBetaQuantile);
  Dice dice(seed);
  for (RunSize size : kRunSizes) {
    if (slow) size.rounds = std::min(size.rounds, 1200 / size.actions);
    const Finding finding = TrialRun(suspect, referee, deployment, size, dice.bits()).play();
    if (finding != Finding::kNothing) return finding == Finding::kWrong;
  }
  return false;
}

}  // namespace banditcheck::generated
