#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "support/generated/definition.hpp"

namespace banditcheck::generated {

// clang-format off
enum class Op : std::uint8_t {
  kStored, kNumber,
  kAdd, kSubtract, kMultiply, kDivide, kPower, kNegate,
  kLess, kAtMost, kGreater, kAtLeast, kEqual, kUnequal, kAnd, kOr, kChoose,
  kSqrt, kLog, kLog2, kLog10, kExp, kAbs, kMin, kMax, kFloor, kCeil, kMod,
  kKl, kKlUpper, kBetaQuantile, kBeta, kNormal, kUniform, kGamma, kCoin,
  kSumActions, kMaxActions, kMinActions, kArgmaxActions,
  kSumContexts, kMaxContexts, kMinContexts,
};

/// The built-in names, which are the first gates of every circuit.
enum Input : std::uint8_t {
  kActionCount, kContextCount, kHorizon, kLogHorizon, kRound, kCompleted,
  kActionPlays, kActionTotal, kActionMean, kActionVariance, kActionNumber,
  kContextVisits, kContextTotal, kContextMean, kContextVariance, kContextNumber,
  kGuess, kFrequency, kPlayed, kReward, kMoveChance, kSeen, kPendingMoves,
  kRecentPlays, kRecentTotal, kRecentMean,
  kFeatureCount, kRidgeMean, kRidgeWidth, kSharedMean, kSharedWidth, kSharedNoise,
};
// clang-format on

/// A gate's place in its circuit.
using Wire = std::size_t;

struct Gate {
  Op op = Op::kStored;
  std::vector<Wire> args = {};
  double number = 0;
  bool by_action = false;
  bool by_context = false;
  bool whole = false;
  /// The same throughout a run.
  bool constant = false;
  /// Depends on a draw.
  bool random = false;
  /// Whether a formula names it.
  bool is_named = false;
};

struct StateWires {
  Wire stored;
  Wire start;
  Wire update;
  Scope per;
};

struct FrozenWires {
  Wire stored;
  Wire source;
};

struct PhaseWires {
  Rule rule = Rule::kMaximise;
  /// For weights of the form exp(x), this is x and `exponential` is set.
  Wire score = 0;
  bool exponential = false;
  std::optional<Wire> lasts_while;
  std::optional<Wire> explore;
  std::vector<FrozenWires> freeze;
};

/// A definition with its names resolved, in which equal formulas share one gate.
struct Circuit {
  std::vector<Gate> gates;
  std::vector<StateWires> state;
  std::vector<PhaseWires> phases;
  std::optional<Wire> ridge;
  bool guess_as_features = false;
  /// Rounded down.
  std::optional<Wire> window;

  [[nodiscard]] bool uses(Op op) const;
  [[nodiscard]] bool is_randomised() const;
  [[nodiscard]] bool reads(Wire input) const { return gates[input].is_named; }
  [[nodiscard]] bool reads_own_models() const { return reads(kRidgeMean) || reads(kRidgeWidth); }
  [[nodiscard]] bool reads_shared_model() const {
    return reads(kSharedMean) || reads(kSharedWidth) || reads(kSharedNoise);
  }
};

/// A name is unknown, or a result varies with what it must not. A slip can cause either.
class InvalidDefinition : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

Circuit build_circuit(const Definition& definition);

}  // namespace banditcheck::generated
