#include <banditcheck/checks/conformance/bets/patterns.hpp>
#include <limits>

namespace banditcheck {
namespace {

double only_if(bool holds) { return holds ? 0 : -std::numeric_limits<double>::infinity(); }

bool is_trailing(const Moment& now, Action action) { return now.chances[action] < now.top_chance; }

bool follows(const Moment& now, Action action, std::optional<Action> before) {
  return before && action == (*before + 1) % now.chances.size();
}

}  // namespace

std::span<const Pattern> patterns() {
  using Now = const Moment&;
  static const std::vector<Pattern> all{
      {"the likeliest action", [](Now now, Action a) { return now.chances[a]; }},
      {"the second likeliest action",
       [](Now now, Action a) { return now.chances[a] + only_if(is_trailing(now, a)); }},
      {"the least likely action", [](Now now, Action a) { return -now.chances[a]; }},
      {"an action with a chance below 1%",
       [](Now now, Action a) { return only_if(now.chances[a] < 0.01); }},
      {"the action with the best mean",
       [](Now now, Action a) { return now.facts.actions[a].mean; }},
      {"the action with the best sum",
       [](Now now, Action a) { return now.facts.actions[a].total; }},
      {"the least played action", [](Now now, Action a) { return -now.facts.actions[a].count; }},
      {"the most played action", [](Now now, Action a) { return now.facts.actions[a].count; }},
      {"the first action", [](Now /*now*/, Action a) { return only_if(a == 0); }},
      {"the last action", [](Now now, Action a) { return only_if(a + 1 == now.chances.size()); }},
      {"the first of the less likely actions",
       [](Now now, Action a) { return only_if(is_trailing(now, a)) - static_cast<double>(a); }},
      {"the last of the less likely actions",
       [](Now now, Action a) { return only_if(is_trailing(now, a)) + static_cast<double>(a); }},
      {"a less likely action in the first half",
       [](Now now, Action a) {
         return only_if(is_trailing(now, a) && 2 * a < now.chances.size());
       }},
      {"the action of the round before",
       [](Now now, Action a) { return only_if(a == now.recent.last); }},
      {"the action after that of the round before",
       [](Now now, Action a) { return only_if(follows(now, a, now.recent.last)); }},
      {"the action of the last surprise",
       [](Now now, Action a) { return only_if(a == now.recent.last_surprise); }},
      {"the action after that of the last surprise",
       [](Now now, Action a) { return only_if(follows(now, a, now.recent.last_surprise)); }},
      {"the action whose turn it would be in a round robin",
       [](Now now, Action a) {
         return only_if(a == static_cast<Action>(now.facts.rounds) % now.chances.size());
       }},
      {repeated_move, [](Now now, Action a) { return only_if(a == now.in_earlier_run); }}};
  return all;
}

std::span<const Occasion> occasions() {
  using Now = const Moment&;
  static const std::vector<Occasion> all{
      {"", [](Now /*now*/) { return true; }},
      {" in the first round of a run", [](Now now) { return now.facts.rounds == 0; }},
      {" in the first 12 rounds of a run", [](Now now) { return now.facts.rounds < 12; }},
      {" after round 1,000", [](Now now) { return now.facts.rounds >= 1000; }},
      {" just after a reward below 1/2", [](Now now) { return now.recent.last_reward < 0.5; }},
      {" just after a surprise",
       [](Now now) { return now.recent.last_surprise && now.recent.since_surprise == 0; }},
      {" when a surprise was due, had they come at even steps",
       [](Now now) { return now.recent.since_surprise == now.recent.between_surprises; }}};
  return all;
}

}  // namespace banditcheck
