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

/// The same for the event that a number lies in a range, and for all ranges at once.
Interval range_chance_interval(Frequency seen, double alpha);

/// How much better two chances explain the samples than one does. A description.
double log_likelihood_ratio(Frequency first, Frequency second);

/// How far, in L1, the frequencies of `kinds` outcomes in `trials` draws may be from their law,
/// except with probability `alpha`.
double largest_error_of_frequencies(std::size_t kinds, Count trials, double alpha);

}  // namespace banditcheck
