#pragma once

#include <banditcheck/reference/rules.hpp>
#include <banditcheck/theorems/term.hpp>

// The steps of the proof, over any number type. With solver terms they are proved, and with exact
// reals they are tested on real histories. docs/proofs.md puts them together.

namespace banditcheck {

/// |mean − truth| ≤ width.
template <class Number>
Facts<Number> concentrates(const Estimate<Number>& estimate, const Number& truth) {
  return {estimate.width - (estimate.mean - truth), estimate.width + (estimate.mean - truth)};
}

/// −E/2 ≤ P − μ − D/2 ≤ 2B + E/2 over some of the contexts, where E sums |g − p| and D sums g − p.
template <class Number>
Facts<Number> pooling_invariant(const Estimate<Number>& pooled, const Number& truth,
                                const Number& distance, const Number& surplus) {
  const Number twice_excess = 2 * (upper_index(pooled) - truth) - surplus;
  return {twice_excess + distance, 4 * pooled.width + distance - twice_excess};
}

/// One action in one round.
template <class Number>
struct ActionState {
  Estimate<Number> own;
  Estimate<Number> pooled;
  /// μ.
  Number truth;

  /// True of every history. No proof needs it, but it keeps the controls' counterexamples real.
  [[nodiscard]] Facts<Number> is_in_range() const {
    const Number one = Rational(1);
    return {own.mean,          one - own.mean, own.width, pooled.mean,
            one - pooled.mean, pooled.width,   truth,     one - truth};
  }
  [[nodiscard]] Facts<Number> own_concentrates() const { return concentrates(own, truth); }
  /// The invariant over all contexts, where D = 0 and E ≤ ε.
  [[nodiscard]] Facts<Number> pooled_concentrates(const Number& epsilon) const {
    return pooling_invariant(pooled, truth, epsilon, Number());
  }
  [[nodiscard]] Facts<Number> passes(const Number& slack) const {
    const TestMargins<Number> margins = test_margins(own, pooled, slack);
    return {margins.lower, margins.upper};
  }
};

// In each lemma `share` scales a constant. It is 1 in the lemma, and slightly less in its control.

/// Lemma 1: Δ_A ≤ 2·b_A.
template <class Number>
Implication<Number> ucb_move_is_near_best(const ActionState<Number>& played,
                                          const ActionState<Number>& best,
                                          const Rational& share = 1) {
  return {played.is_in_range() & best.is_in_range() & played.own_concentrates() &
              best.own_concentrates() &
              Facts<Number>{upper_index(played.own) - upper_index(best.own)},
          {2 * share * played.own.width - (best.truth - played.truth)}};
}

/// The three L1 distances between one action's guess, marginal and observed frequencies.
template <class Number>
struct Distances {
  Number guess_to_truth;
  Number seen_to_truth;
  Number seen_to_guess;

  [[nodiscard]] Facts<Number> triangle() const {
    return {guess_to_truth + seen_to_truth - seen_to_guess,
            seen_to_guess + seen_to_truth - guess_to_truth};
  }
};

/// Lemma 2, first half: an action whose guess is within s gives no cause to replace it.
template <class Number>
Implication<Number> good_guess_is_kept(const Distances<Number>& distances, const Number& slack) {
  return {distances.triangle() &
              Facts<Number>{slack - distances.seen_to_truth, slack - distances.guess_to_truth},
          {keep_guess_margin(distances.seen_to_guess, slack)}};
}

/// Lemma 2, second half: a guess that is kept is within 3s. One that replaces it is within s.
template <class Number>
Implication<Number> kept_guess_is_close(const Distances<Number>& distances, const Number& largest,
                                        const Number& slack, const Rational& share = 1) {
  return {distances.triangle() & Facts<Number>{slack - distances.seen_to_truth,
                                               largest - distances.seen_to_guess,
                                               keep_guess_margin(largest, slack)},
          {3 * share * slack - distances.guess_to_truth}};
}

/// Lemma 3: with ε ≤ 2s, the test passes.
template <class Number>
Implication<Number> benign_passes_test(const ActionState<Number>& action, const Number& epsilon,
                                       const Number& slack, const Rational& share = 1) {
  return {action.is_in_range() & action.own_concentrates() & action.pooled_concentrates(epsilon) &
              Facts<Number>{epsilon, 2 * slack - share * epsilon},
          action.passes(slack)};
}

/// Lemma 4: Δ_A ≤ 2·B_A + ε.
template <class Number>
Implication<Number> pooled_move_is_near_best(const ActionState<Number>& played,
                                             const ActionState<Number>& best, const Number& epsilon,
                                             const Rational& share = 1) {
  return {played.is_in_range() & best.is_in_range() & played.pooled_concentrates(epsilon) &
              best.pooled_concentrates(epsilon) &
              Facts<Number>{epsilon, upper_index(played.pooled) - upper_index(best.pooled)},
          {2 * played.pooled.width + share * epsilon - (best.truth - played.truth)}};
}

/// Lemma 5: Δ_A ≤ 2(b_A + b_* + B_A + s).
template <class Number>
Implication<Number> tested_move_is_near_best(const ActionState<Number>& played,
                                             const ActionState<Number>& best, const Number& slack,
                                             const Rational& share = 1) {
  return {played.is_in_range() & best.is_in_range() & played.own_concentrates() &
              best.own_concentrates() & played.passes(slack) & best.passes(slack) &
              Facts<Number>{slack, upper_index(played.pooled) - upper_index(best.pooled)},
          {2 * (played.own.width + best.own.width + played.pooled.width + share * slack) -
           (best.truth - played.truth)}};
}

}  // namespace banditcheck
