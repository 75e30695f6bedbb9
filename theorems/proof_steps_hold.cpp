// Lemmas 1 to 6, as obligations for the solver. Sums over contexts go by induction, and the rest
// speak of two arbitrary actions, so they hold for every K and Z.
#include <banditcheck/theorems/claim.hpp>
#include <banditcheck/theorems/lemmas.hpp>

namespace banditcheck {
namespace {

using Obligations = std::vector<Obligation>;
using Terms = Facts<Term>;

Term any(const std::string& name) { return Term::variable(name); }
Estimate<Term> any_estimate(const std::string& name) {
  return {any(name + "_mean"), any(name + "_width")};
}
ActionState<Term> any_action(const std::string& name) {
  return {any_estimate(name), any_estimate(name + "_pooled"), any(name + "_true_mean")};
}
Terms equal(const Term& a, const Term& b) { return {a - b, b - a}; }

/// Establishes `pooled_concentrates` in a benign environment whose contexts concentrate.
Obligations with_pooling_induction(const Obligation& last) {
  const Estimate<Term> so_far = any_estimate("pooled");
  const Estimate<Term> context = any_estimate("context");
  const Term truth = any("true_mean");
  const Term distance = any("distance");
  const Term surplus = any("surplus");
  const Term g = any("guess");
  const Term p = any("marginal");
  const Term m = any("context_true_mean");
  const Term epsilon = any("epsilon");
  const Terms invariant = pooling_invariant(so_far, truth, distance, surplus);
  return {{"pooling-base", {{}, pooling_invariant<Term>({}, 0, 0, 0)}},
          {"pooling-step",
           {invariant & concentrates(context, m) & Terms{g, p, m, 1 - m},
            pooling_invariant(pool(so_far, g, context), truth + p * m, distance + abs(g - p),
                              surplus + g - p)}},
          {"pooling-end",
           {invariant & equal(surplus, 0) & Terms{epsilon - distance},
            ActionState<Term>{{}, so_far, truth}.pooled_concentrates(epsilon)}},
          last};
}

Obligations lemma_1(const Rational& share) {
  return {{"move", ucb_move_is_near_best(any_action("played"), any_action("best"), share)}};
}

Obligations lemma_2(const Rational& share) {
  const Distances<Term> sums{any("guess_to_truth"), any("seen_to_truth"), any("seen_to_guess")};
  const Term g = any("guess");
  const Term p = any("marginal");
  const Term f = any("frequency");
  const Term slack = any("slack");
  const Distances<Term> next{sums.guess_to_truth + abs(g - p), sums.seen_to_truth + abs(f - p),
                             sums.seen_to_guess + abs(f - g)};
  const auto keeps = [&slack](const Term& distance) { return keep_guess_margin(distance, slack); };
  return {{"triangle-base", {{}, Distances<Term>().triangle()}},
          {"triangle-step", {sums.triangle(), next.triangle()}},
          {"kept-one-action", good_guess_is_kept(sums, slack)},
          {"kept-all-actions",
           {{keeps(any("largest")), keeps(sums.seen_to_guess)},
            {keeps(larger(any("largest"), sums.seen_to_guess))}}},
          {"close", kept_guess_is_close(sums, any("largest"), slack, share)}};
}

Obligations lemma_3(const Rational& share) {
  return with_pooling_induction(
      {"test", benign_passes_test(any_action("action"), any("epsilon"), any("slack"), share)});
}

Obligations lemma_4(const Rational& share) {
  return with_pooling_induction(
      {"move",
       pooled_move_is_near_best(any_action("played"), any_action("best"), any("epsilon"), share)});
}

Obligations lemma_5(const Rational& share) {
  return {{"move", tested_move_is_near_best(any_action("played"), any_action("best"), any("slack"),
                                            share)}};
}

// Widths are in units of √L, so the one taken after n visits is 1/√max(1, n).
Obligations lemma_6(const Rational& share) {
  const auto is_root = [](const Term& root, const Term& square) {
    return equal(root * root, square) & Terms{root};
  };
  const auto bound = [&share](const Term& contexts, const Term& root) {
    return contexts + 2 * share * root;
  };
  const Term sum = any("sum");
  const Term n = any("visits");
  const Term width = any("width");
  const Term before = any("root_before");
  const Term after = any("root_after");
  const Term total = any("total");
  const Term contexts = any("contexts");
  const Term rounds = any("rounds");
  const Term root = any("root_of_visits");
  return {{"first-visit", {equal(width, 1) & is_root(after, 0), {bound(1, after) - width}}},
          {"next-visit",
           {is_root(before, n - 1) & is_root(after, n) & equal(width * after, 1) &
                Terms{bound(1, before) - sum},
            {bound(1, after) - (sum + width)}}},
          {"no-contexts", {is_root(after, 0), {bound(0, after)}}},
          // A context with n ≥ 0 visits adds at most 1 + 2·root, where root² ≤ n.
          {"next-context",
           {is_root(before, contexts * rounds) & is_root(after, (contexts + 1) * (rounds + n)) &
                Terms{contexts, rounds, root, n - root * root, bound(contexts, before) - total,
                      bound(1, root) - sum},
            {bound(contexts + 1, after) - (total + sum)}}}};
}

}  // namespace

Claims proof_steps_hold() {
  const auto lemma = [](int number, Obligations (*obligations)(const Rational&),
                        const std::string& statement, const std::string& overstated) {
    const std::string name = "lemma-" + std::to_string(number);
    return Claim{name, name, "[derived], after the sketch in [slides]",
                 LemmaTrial{statement, obligations(1)},
                 LemmaTrial{overstated, obligations(Rational(99, 100))}};
  };
  return {
      lemma(1, lemma_1, "actions concentrate, ucb move: Δ_A ≤ 2·b_A", "Δ_A ≤ 1.98·b_A"),
      lemma(2, lemma_2,
            "frequencies concentrate: a guess with ε ≤ s is kept, and the guess in use has ε ≤ 3s",
            "the guess in use has ε ≤ 2.97s"),
      lemma(3, lemma_3, "benign, ε ≤ 2s, actions and contexts concentrate: the test passes",
            "the test passes with ε ≤ 2s/0.99"),
      lemma(4, lemma_4, "benign, contexts concentrate, c-ucb move: Δ_A ≤ 2·B_A + ε",
            "Δ_A ≤ 2·B_A + 0.99ε"),
      lemma(5, lemma_5,
            "actions concentrate, test passed, c-ucb move: Δ_A ≤ 2(b_A + b_* + B_A + s)",
            "Δ_A ≤ 2(b_A + b_* + B_A + 0.99s)"),
      lemma(6, lemma_6, "the widths of the contexts seen sum to at most √L(Z + 2√(ZT))",
            "the induction keeps √L(Z + 1.98√(ZT))")};
}

}  // namespace banditcheck
