// The theorems of `guarded-c-ucb`. They are ours, and not the paper's.
#include <banditcheck/reference/benign.hpp>
#include <banditcheck/reference/guarded_policy.hpp>
#include <banditcheck/theorems/bounds.hpp>
#include <banditcheck/theorems/claim.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

double guarded_bound_for_exact_guess(const Sizes& n, double tau) {
  return 3 * n.K + 4 * n.K * n.L / tau + 2 * n.Z + 2 * n.Z * std::sqrt(n.L) +
         4 * std::sqrt(n.Z * n.T * n.L);
}

double default_tau_of(const Sizes& n) {
  return default_tau(n.means.size(), std::llround(n.T)).to_double();
}

Hypothesis means_agree() {
  return {"given the context, the mean reward does not depend on the action",
          [](const Situation& at) { return !find_mean_disagreement(at.environment); }};
}

std::string guarded_with(const Rational& tau) { return "guarded-c-ucb:tau=" + tau.to_string(); }

RegretStatement at_most_with(const Rational& tau, const std::string& text,
                             double (*bound)(const Sizes&, double),
                             const std::vector<Hypothesis>& hypotheses = {}) {
  return {"R ≤ " + text, Side::at_most,
          [tau, bound](const Sizes& n) { return bound(n, tau.to_double()); }, hypotheses};
}

/// The control is the same statement about the policy `control`.
Claim against_policy(const std::string& id, const RegretStatement& statement, const Case& on,
                     const std::string& control) {
  return regret_claim("guarded-" + id, "guarded", "[ours]", statement, on,
                      {control, on.environment, on.horizon});
}

/// The control is a false statement about the same case.
Claim against_statement(const std::string& id, const RegretStatement& statement, const Case& on,
                        const RegretStatement& control) {
  return {"guarded-" + id, "guarded", "[ours]", RegretTrial{statement, on},
          RegretTrial{control, on}};
}

Claims guarded_in_any_environment() {
  const Rational tau(1, 16);
  const auto statement = at_most_with(tau, "2τT + 2K + 4√(2KTL)", guarded_worst_case_bound);
  const RegretStatement at_default{
      statement.text + ", τ = 4KL/(5√T)", Side::at_most,
      [](const Sizes& n) { return guarded_worst_case_bound(n, default_tau_of(n)); }};
  return {against_policy("worst-case", at_default, {"guarded-c-ucb", "simpson", ten_to_the(6)},
                         "c-ucb"),
          // The guess hides a gap of 1/25, which is below τ, so the term in τ is needed.
          against_statement("hidden-gap", statement,
                            {guarded_with(tau), "misled:epsilon=0.16", ten_to_the(7)},
                            {"R ≤ 2K + 4√(2KTL)", Side::at_most, ucb_bound})};
}

Claims guarded_where_means_agree() {
  const Rational tau(1, 20);
  const std::string text = "3K + 4KL/τ + 2Z + 2Z√L + 4√(ZTL)";
  const auto statement =
      at_most_with(tau, text + " + ε(1 + √L)T", guarded_benign_bound, {means_agree()});
  return {against_policy("benign", statement,
                         {guarded_with(tau), "needle:actions=4,gap=1/2", ten_to_the(5)},
                         "constant:action=0"),
          against_statement(
              "wrong-guess", statement, {guarded_with(tau), "misled:epsilon=0.04", ten_to_the(8)},
              at_most_with(tau, text, guarded_bound_for_exact_guess, {means_agree()}))};
}

Claims guarded_at_default_tau() {
  const RegretStatement worst_case{"R ≤ 4K + 5√T + 9·T^(3/4)·L·√(KZ)", Side::at_most,
                                   sharper_worst_case_bound};
  const RegretStatement if_benign{"R ≤ 4K + 2Z + 1 + 5√T + 2Z√L + 4√(ZTL) + ε(1 + √L)T",
                                  Side::at_most,
                                  benign_bound,
                                  {means_agree()}};
  // The first bound is above T until near 10¹¹. With one context, c-ucb stays on action 0.
  return {
      against_policy("4.7a", worst_case, {"guarded-c-ucb", "bernoulli:0.1,0.9", ten_to_the(12)},
                     "c-ucb"),
      against_policy("4.7b", if_benign, {"guarded-c-ucb", "needle:actions=256", 50'000}, "ucb")};
}

}  // namespace

double guarded_worst_case_bound(const Sizes& n, double tau) { return 2 * tau * n.T + ucb_bound(n); }

double guarded_benign_bound(const Sizes& n, double tau) {
  return guarded_bound_for_exact_guess(n, tau) + n.epsilon * (1 + std::sqrt(n.L)) * n.T;
}

FrontierRange frontier_range(const Sizes& n) {
  return {ucb_bound(n), std::min(n.T / 128, n.K * std::sqrt(n.T * n.L / n.Z))};
}

double tau_for_worst_case(const Sizes& n, double worst_case) {
  return (worst_case - ucb_bound(n)) / (2 * n.T);
}

Claims guarded_c_ucb_meets_both_bounds() {
  Claims claims;
  for (const Claims& part :
       {guarded_in_any_environment(), guarded_where_means_agree(), guarded_at_default_tau()})
    claims.insert(claims.end(), part.begin(), part.end());
  return claims;
}

}  // namespace banditcheck
