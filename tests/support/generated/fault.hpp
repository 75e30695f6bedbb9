#pragma once

#include <cstdint>

namespace banditcheck::generated {

/// Bugs of the code around the formulas, which no edit of a policy file expresses.
enum class Fault : std::uint8_t {
  kNone,
  kRoundedRewards,
  kZeroRewardsUncounted,
  kMeanOverOneMore,
  kSampleVariance,
  kCountStopsAt255,
  kPreviousContext,
  kContextsPast8Ignored,
  kLateState,
  kStateOfPlayedOnly,
  kStateBeforeTallies,
  kStateInSequence,
  kStateOnlyInLastPhase,
  kNeverFrozen,
  kWhileOfFirstAction,
  kStaleScores,
  kActionsPast32Ignored,
  kLastActionUnexplored,
  // Of regressions.
  kInverseStartsAsLambda,
  kWidthWithoutRoot,
  kLoopOverFeatures,
  kRankOneWithoutDenominator,
  kStaleTheta,
  kNoiseForEachAction,
  // Of late feedback.
  kFeaturesWhenLearned,
  kChanceWhenLearned,
  kRoundWhenLearned,
  kPendingAsFailures,
  kCreditedToLatestMove,
  kBatchIgnored,
  kBatchOneLonger,
  kBatchBackwards,
  // Of real rewards.
  kBestStartsFromZero,
  kClippedRewards,
  kRankOffByOne,
  // Of windows.
  kWindowOneLonger,
  kWindowOneShorter,
  kWindowForEachAction,
  kWindowTotalNeverFalls,
};

}  // namespace banditcheck::generated
