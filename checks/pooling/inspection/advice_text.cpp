#include <fmt/format.h>
#include <algorithm>
#include <banditcheck/checks/policies/policy_entries.hpp>
#include <banditcheck/checks/pooling/advice/forecast.hpp>
#include <banditcheck/checks/pooling/inspection/advice_text.hpp>
#include <set>

namespace banditcheck {
namespace {

std::string obstacle_sentence(Advice::Obstacle obstacle) {
  if (obstacle == Advice::Obstacle::one_action) return "The log has only one action.";
  if (obstacle == Advice::Obstacle::one_value)
    return "Every row has the same value, so nothing tells the actions apart.";
  if (obstacle == Advice::Obstacle::sorted_by_value)
    return "The rows are sorted by their values, so time could explain how the actions compare. "
           "It takes the rows in order of time.";
  if (obstacle == Advice::Obstacle::apart_in_time)
    return "An action's rows do not overlap in time with the others', so how it compares is not "
           "known. It takes rows in which the actions alternate.";
  if (obstacle == Advice::Obstacle::too_large)
    return fmt::format("Policies are compared on at most {} pairs of an action and a context.",
                       with_commas(Advice::most_cells));
  return "The runs that compare the policies took too many steps; try a shorter --horizon.";
}

std::size_t all_losses(std::size_t policy, const Advice& advice) {
  return losses_of(policy, advice.benign) + losses_of(policy, advice.others);
}

std::string recommendation(std::size_t policy, const Advice& advice, const LogStudy& study) {
  const std::size_t contests = advice.benign.size() + advice.others.size();
  const bool pools_all_the_same = study.difference && policy != 0;
  return fmt::format(
      "Run {}. Over {} rounds its regret was within twice the least in {} of {} environments that "
      "the log allows{}.{}{}",
      advised_policies[policy], with_commas(advice.horizon), contests - all_losses(policy, advice),
      contests, study.drift ? ", drawn from each of its quarters" : "",
      pools_all_the_same ? " Pooling gets some means wrong here, but that costs little." : "",
      policy + 1 == advised_policies.size() ? std::string(" ") + guarded_is_ours : "");
}

std::string what_is_unknown(const Advice& advice) {
  std::set<Action> best;
  for (const Contest& contest : advice.others) best.insert(contest.best_action);
  Strings losses;
  losses.reserve(advised_policies.size());
  for (std::size_t policy = 0; policy < advised_policies.size(); ++policy)
    losses.push_back(fmt::format("{} {}", advised_policies[policy], all_losses(policy, advice)));
  return fmt::format(
      "It is not known {}whether pooling would gain or lose over {} rounds. In {} environments "
      "that "
      "the log allows, no policy held up. Each had over twice the least regret in this many: {}.",
      best.size() > 1 ? "which action is best, nor " : "", with_commas(advice.horizon),
      advice.benign.size() + advice.others.size(), join(losses, ", "));
}

std::string what_would_settle_it(const Advice& advice, const LogStudy& study) {
  if (advice.more_rows)
    return fmt::format(" About {} more rows, spread evenly over the actions, would settle it.",
                       with_commas(*advice.more_rows));
  if (study.drift) return " Since the log drifts, no number of rows can be said to settle it.";
  return fmt::format(" It would take over {} more rows to settle it.",
                     with_commas(most_growth_forecast * study.counts.rows));
}

/// Of one policy's regrets, in rising order.
struct RegretSpread {
  double least;
  double median;
  double most;
};

RegretSpread spread_of(std::size_t policy, const Contests& contests) {
  std::vector<double> regrets;
  regrets.reserve(contests.size());
  for (const Contest& contest : contests) regrets.push_back(contest.regrets[policy]);
  std::ranges::sort(regrets);
  return {regrets.front(), regrets[regrets.size() / 2], regrets.back()};
}

/// Calls `visit(policy, is_benign, contests)` for each kind that has any.
template <class Visit>
void for_each_standing(const Advice& advice, const Visit& visit) {
  for (const bool is_benign : {true, false}) {
    const Contests& contests = is_benign ? advice.benign : advice.others;
    for (std::size_t policy = 0; !contests.empty() && policy < advised_policies.size(); ++policy)
      visit(policy, is_benign, contests);
  }
}

}  // namespace

std::string advice_sentence(const Advice& advice, const LogStudy& study) {
  if (advice.policy) return recommendation(*advice.policy, advice, study);
  return "No policy can be recommended. " +
         (advice.obstacle == Advice::Obstacle::none
              ? what_is_unknown(advice) + what_would_settle_it(advice, study)
              : obstacle_sentence(advice.obstacle));
}

std::string contests_caption(const Advice& advice, const LogStudy& study) {
  return fmt::format(
      "Regret over {} rounds, in environments drawn from those that {} allows. A policy loses "
      "where it has over twice the least regret. {}",
      with_commas(advice.horizon), study.drift ? "a quarter of the log" : "the log",
      guarded_is_ours);
}

std::vector<Strings> contests_table(const Advice& advice) {
  if (advice.others.empty()) return {};
  std::vector<Strings> rows{{"if pooling is", "policy", "lost", "median", "least", "most"}};
  for_each_standing(advice, [&](std::size_t policy, bool is_benign, const Contests& contests) {
    const auto [least, median, most] = spread_of(policy, contests);
    rows.push_back({is_benign ? "safe" : "unsafe", advised_policies[policy],
                    fmt::format("{} of {}", losses_of(policy, contests), contests.size()),
                    readable(median), readable(least), readable(most)});
  });
  return rows;
}

Json advice_json(const Advice& advice, const LogStudy& study) {
  Json::Array standings;
  for_each_standing(advice, [&](std::size_t policy, bool is_benign, const Contests& contests) {
    const auto [least, median, most] = spread_of(policy, contests);
    standings.emplace_back(Json::Object{{"policy", advised_policies[policy]},
                                        {"benign", is_benign},
                                        {"environments", contests.size()},
                                        {"lost", losses_of(policy, contests)},
                                        {"median_regret", median},
                                        {"regrets", Interval{least, most}}});
  });
  return Json::Object{{"policy", advice.policy ? Json(advised_policies[*advice.policy]) : Json()},
                      {"text", advice_sentence(advice, study)},
                      {"more_rows", advice.more_rows},
                      {"policies", standings}};
}

}  // namespace banditcheck
