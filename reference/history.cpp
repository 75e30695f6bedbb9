#include <banditcheck/reference/history.hpp>

#include <stdexcept>

namespace banditcheck {

void History::record(Action action, Context context, const Rational& reward, Count times) {
  if (action >= actions.size()) throw std::invalid_argument("no such action");
  if (context >= contexts.size()) throw std::invalid_argument("no such context");
  if (reward.sign() < 0 || reward.numerator() > reward.denominator()) {
    throw std::invalid_argument("a reward must lie in [0, 1]");
  }
  for (Tally* tally : {&actions[action], &contexts[context]}) {
    tally->count += times;
    tally->sum += times == 1 ? reward : times * reward;
  }
  visits[action][context] += times;
  rounds += times;
}

Table History::frequencies() const {
  Table result(actions.size());
  for (Action a = 0; a < actions.size(); ++a) {
    for (const Count seen : visits[a]) result[a].emplace_back(seen, actions[a].count);
  }
  return result;
}

}  // namespace banditcheck
