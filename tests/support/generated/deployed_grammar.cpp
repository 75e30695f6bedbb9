#include "support/generated/grammar.hpp"

namespace banditcheck::generated {
namespace {

std::vector<Production> linear_productions() {
  return {
      {"ridge_key", 8, "{#lambda 0.01 0.1 0.5 1 1 2 10}"},
      {"ridge_key", 1, "1/K"},
      {"ridge_key", 1, "max(1, L)"},
      {"fit", 1, "ridge.mean", kOwnModels},
      {"fit", 1, "shared.mean", kSharedModel},
      {"spread", 1, "ridge.width", kOwnModels},
      {"spread", 1, "shared.width", kSharedModel},
      {"alpha", 1, "{#alpha 0.25 0.5 1.5 2}"},
      {"estimate", 90, "{fit}", kLinear},
      {"estimate", 8, "{!blend 0.3 0.5 0.8}*mean + (1 - blend)*{fit}", kLinear},
      {"estimate", 6, "max(0, min(1, {fit}))", kLinear},
      {"estimate", 6, "n < {#enough 5 10 30} ? {fit} : mean", kLinear},
      {"estimate", 20, "{fit} + {@residual}", kLinear | kState},
      {"bonus", 80, "{alpha}*{spread}", kLinear},
      {"bonus", 25, "sqrt(features.n*{clock})*{spread}", kLinear},
      {"bonus", 8, "min({#ceiling 0.3 0.5 1}, {alpha}*{spread})", kLinear},
      {"bonus", 5, "{alpha}*{spread}^2", kLinear},
      {"bonus", 10, "sqrt({@novelty})*{spread}", kLinear | kState},
      {"sampling", 4, "n < features.n", kLinear},
      {"sampling", 4, "n < {#limit 8 15 40} && {spread} > {#vague 0.3 0.5}", kLinear},
      {"rota", 8, "{=fit} + {=spread} >= max_a(fit - spread)", kLinear},
      {"action_test", 5, "{fit} < {#target 0.4 0.6 0.75}", kLinear},
      {"while", 5, "t <= {#laps 2 5 10}*K*features.n", kLinear},
      {"while", 5, "max_a({spread}) > {#precise 0.1 0.2}", kLinear},
      {"draw", 25, "normal({fit}, {alpha}*{spread})", kLinear},
      {"draw", 50, "shared.mean + {alpha}*shared.noise", kLinear | kSharedModel},
      {"draw", 10, "{estimate} + sqrt(features.n)*shared.noise", kLinear | kSharedModel},
  };
}

std::vector<Production> window_productions() {
  return {
      {"window_key", 8, "{#length 1 3 7.5 20 50 200}"},
      {"window_key", 2, "{#laps 2 5 10}*K"},
      {"window_key", 2, "1 + sqrt(T)"},
      {"window_key", 1, "min(300, 2 + 0.07*T)"},
      {"estimate", 40, "recent.mean", kWindow},
      {"estimate", 6, "recent.total/max(1, recent.n)", kWindow},
      {"estimate", 6, "(recent.total + 1)/(recent.n + 2)", kWindow},
      {"estimate", 6, "recent.n > 0 ? recent.mean : mean", kWindow},
      {"estimate", 8, "{@peak}", kWindow | kState},
      {"count", 15, "max(1, recent.n)", kWindow},
      {"count", 8, "recent.n + 1", kWindow},
      {"penalty", 8, "{#fairness 0.1 0.3 0.5}*recent.n/max(1, sum_a(recent.n))", kWindow},
      {"action_test", 4, "recent.n == 0", kWindow},
      {"action_test", 4, "recent.mean < {#target 0.4 0.6 0.75}", kWindow},
      {"action_test", 3, "recent.total >= {#goal 2 3 5}", kWindow},
      {"action_test", 3, "recent.total == 0", kWindow},
      {"rota", 4, "recent.n == min_a(recent.n)", kWindow},
      {"while", 8, "n < 5 || recent.n < 1 || abs(recent.mean - mean) < {#mismatch 0.15 0.3 0.5}",
       kWindow},
      {"index", 15, "recent.n < 1 ? inf : recent.mean + sqrt({scale}*{clock}/recent.n)", kWindow},
      {"draw", 12, "beta(1 + recent.total, 1 + recent.n - recent.total)", kWindow | kUnit},
  };
}

std::vector<Production> late_productions() {
  return {
      // It may end before any outcome has come, so it does not warm.
      {"dispatching", 2, "n + pending < 1", kPending},
      {"dispatching", 1, "n + pending < {#warm 2 3 5 10}", kPending},
      {"plays", 10, "max(1, n + pending)", kPending},
      {"plays", 4, "n + pending/2 + 1", kPending},
      {"clock", 3, "log(completed + sum_a(pending))", kPending},
      {"estimate", 6, "total/max(1, n + pending)", kPending},
      {"penalty", 15, "{#cost 0.01 0.05 0.1}*pending", kPending},
      {"action_test", 6, "pending > 0", kPending},
      {"round_test", 4, "sum_a(pending) >= {#busy 2 3 5}", kPending},
      {"while", 5, "pending < {#busy 2 3 5}", kPending},
      {"index", 8, "pending >= {#busy 2 3 5} ? -10*pending : {estimate} + {bonus}", kPending},
      {"index", 10, "{estimate} + {bonus} - {@backlog}", kPending | kState},
      {"index", 10, "{estimate} + {bonus} + {@uplift}", kLate | kState},
      {"index", 8, "{estimate} + {bonus} + {#cost 0.01 0.05 0.1}*{@overtaken}", kLate | kState},
  };
}

std::vector<Production> scope_productions() {
  return {
      {"estimate", 20, "sum_z({share}*{@fresh})", kScopes},
      {"estimate", 12, "(total + {!shrink 2 5 10}*{@par})/(n + shrink)", kScopes},
      {"estimate", 5, "mean*{@luck}", kScopes},
      {"bonus", 10, "{scale}*sum_z(guess/sqrt({@traffic} + 0.1))", kScopes},
      {"bonus", 6, "{#drift 0.01 0.03 0.1}*sum_z(guess*sqrt({@unseen}))", kScopes},
      {"penalty", 10, "action == {@latest} ? 0 : {#fine 0.05 0.1 0.25}", kScopes},
      {"action_test", 6, "mean < {@par}", kScopes},
      {"round_test", 6, "{@drought} >= {#strikes 2 3 5}", kScopes},
      {"while", 8, "{@drought} < {#strikes 2 3 5}", kScopes},
      {"while", 4, "max_z({@unseen}) < {#duration 20 50 200}", kScopes},
      {"explore", 8, "{@heat}", kScopes},
      {"weights", 4, "exp({estimate}/{@heat})", kScopes},
      {"weights", 20, "exp({@taste})", kScopes | kState | kProbability},
      {"index", 15, "action == {@incumbent} ? {estimate} + 0.1 : {estimate} + {bonus}",
       kScopes | kModAndArgmax},
  };
}

std::vector<Production> function_productions() {
  return {
      {"champion", 1, "argmax_a({estimate})"},
      {"leads", 1, "action == argmax_a({=estimate})"},
      {"odds", 1, "1/(K + sqrt({scale}*t)*(max_a({=estimate}) - estimate))"},
      {"round_test", 8, "mod(t, {period}) == 0", kModAndArgmax},
      {"round_test", 4, "mod(floor(t/{period}), 2) == 1", kModAndArgmax},
      {"round_test", 2, "mod({#duty 0.1 0.3}*t, 1) < 0.25", kModAndArgmax},
      {"action_test", 8, "action == argmax_a(mean)", kModAndArgmax},
      {"action_test", 5, "mod(n, {#block 3 5 10}) != 0", kModAndArgmax},
      {"penalty", 5, "{#fine 0.05 0.1 0.25}*mod(total, 2)", kModAndArgmax},
      {"rota", 3, "action == mod(t - 1, K)", kModAndArgmax},
      {"rota", 3, "mod(action - t, K) == 0", kModAndArgmax},
      {"rota", 6, "action == argmax_a({estimate} + {bonus})", kModAndArgmax},
      {"while", 6, "argmax_a(mean) == {^champion}", kModAndArgmax},
      {"index", 8, "mod(t, {period}) == 0 ? -n : {estimate}", kModAndArgmax},
      {"index", 8, "action == argmax_a(n) ? {estimate} : {estimate} + {bonus}", kModAndArgmax},
      {"index", 6, "abs(action - argmax_a(mean)) <= 1 ? {estimate} + {bonus} : -inf",
       kModAndArgmax},
      {"index", 4, "action == {^champion} ? {estimate} + {bonus} : {estimate}", kModAndArgmax},
      {"weights", 20, "{=leads} ? 1 - sum_a(leads ? 0 : {=odds}) : odds", kModAndArgmax},

      {"drawn_index", 5, "coin({#top 0.3 0.5 0.8}) || {=draw} < max_a(draw) ? draw : -inf",
       kCoinAndGamma},
      {"drawn_index", 3, "coin({#top 0.3 0.5 0.8}) || {=draw} > min_a(draw) ? -draw : -inf",
       kCoinAndGamma},
      {"drawn_index", 3, "coin({explore}) ? uniform() : {estimate}", kCoinAndGamma},
      {"drawn_index", 2, "coin({explore}) ? -n : {estimate} + {bonus}", kCoinAndGamma},
      {"draw", 12, "gamma({!prior 0.5 1 2} + total, 1/(prior + n))", kCoinAndGamma | kUnit},
      {"draw", 8, "{estimate} + gamma({#shape 0.5 1 2}, {scale}/{plays})", kCoinAndGamma},
      {"draw", 6, "normal(mean, 1/sqrt({plays}*gamma(1 + n/2, 2/(1 + n*variance))))",
       kCoinAndGamma},
  };
}

}  // namespace

std::vector<Production> deployed_productions() {
  std::vector<Production> all;
  for (const auto& group : {linear_productions(), window_productions(), late_productions(),
                            scope_productions(), function_productions()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

std::vector<StateRecipe> deployed_state_recipes() {
  return {
      {"residual", "0", "played ? 0.9*residual + 0.1*(reward - {fit}) : residual"},
      {"novelty", "1", "0.9*novelty + 0.1*{spread}"},
      {"peak", "1", "played ? max({!memory 0.8 0.9 0.95}*peak, recent.mean) : peak"},
      {"backlog", "0", "0.9*backlog + {#cost 0.01 0.05 0.1}*pending"},
      // Every phase freezes `anchor` anew.
      {"uplift", "0", "played ? 0.8*uplift + 0.2*(reward - anchor) : uplift"},
      {"overtaken", "0", "played ? completed + 1 - t : overtaken", true},
      {"luck", "1", "played ? 0.9*luck + 0.1*sum_z(seen*guess) : luck"},
      {"taste", "0", "taste + {#step 0.05 0.1 0.3}*(reward - {@par})*(played - probability)"},

      {"par", "0.5", "par + {#step 0.05 0.1 0.3}*(reward - par)", false, Scope::kRun},
      {"par", "0", "par + (reward - par)/(completed + 1)", false, Scope::kRun},
      {"heat", "1", "max(0.05, {!cooling 0.9 0.99}*heat)", false, Scope::kRun},
      {"drought", "0", "max_a(played && {failure}) ? drought + 1 : 0", true, Scope::kRun},
      {"latest", "0", "sum_a(played*action)", true, Scope::kRun},
      {"incumbent", "0", "mod(t, {period}) == 0 ? argmax_a(mean) : incumbent", true, Scope::kRun},

      {"fresh", "{#optimism 0 0.5 1}",
       "seen ? fresh + {#step 0.05 0.1 0.3}*(reward - fresh) : fresh", false, Scope::kContext},
      {"fresh", "1/(1 + context.number)", "fresh + seen*(reward - fresh)/(context.n + 1)", false,
       Scope::kContext},
      {"traffic", "1", "{!discount 0.9 0.95 0.99 0.999}*traffic + seen", false, Scope::kContext},
      {"unseen", "0", "seen ? 0 : unseen + 1", true, Scope::kContext},
  };
}

}  // namespace banditcheck::generated
