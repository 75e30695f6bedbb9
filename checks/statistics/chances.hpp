#pragma once

#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/reference/rational.hpp>

namespace banditcheck {

// Statements about chances that hold at every sample size at once. They therefore hold when the
// sizes were chosen after seeing the outcomes. See docs/evidence.md.

/// An event happened `hits` times in `trials`.
struct Frequency {
  Count hits = 0;
  Count trials = 0;

  [[nodiscard]] double share() const {
    return static_cast<double>(hits) / static_cast<double>(trials);
  }
};

/// Holds the event's chance, except with probability `alpha`.
Interval chance_interval(Frequency seen, double alpha);

/// The log of the least wealth, over all p, of a bettor who starts with p and bets that the event's
/// chance is not p in both samples. It needs two hits in all.
double log_evidence_of_difference(Frequency first, Frequency second);

/// How far, in L1, the frequencies of `kinds` outcomes in `trials` draws may be from their law,
/// except with probability `alpha`.
double largest_error_of_frequencies(std::size_t kinds, Count trials, double alpha);

}  // namespace banditcheck
