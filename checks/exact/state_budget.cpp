#include <banditcheck/checks/exact/state_budget.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <utility>

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace banditcheck {
namespace {

double available_bytes() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  return std::min(
      static_cast<double>(limit.rlim_cur),
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE)));
}

}  // namespace

StateBudget::StateBudget(Count max_states, const Deadline& deadline, bool forecasts)
    : max_states_(static_cast<double>(max_states)),
      max_live_states_(available_bytes() / 2 / state_bytes),
      deadline_(deadline),
      forecasts_(forecasts) {}

void StateBudget::give_up(std::string_view cause) const {
  throw BudgetSpent(by_round_.size() == 1 ? std::string(cause)
                                          : fmt::format("{} in round {}", cause, by_round_.size()));
}

void StateBudget::spend(double bytes) {
  const double states = std::max(1.0, bytes / state_bytes);
  spend_time(states);
  live_ += states;
  if (live_ + live_last_round_ > max_live_states_) give_up("the states filled half of the memory");
}

void StateBudget::spend_time(double states) {
  spent_ += states;
  if (spent_ > max_states_)
    give_up(fmt::format("the budget of {} states ran out", readable(max_states_)));

  if (spent_ >= next_clock_check_) {
    next_clock_check_ = spent_ + 1000;
    if (deadline_.passed()) give_up("the time limit was reached");
  }
}

void StateBudget::end_round(Count round, Count horizon) {
  live_last_round_ = std::exchange(live_, 0);
  by_round_.push_back(spent_);
  if (!forecasts_ || round % 2 != 0 || round == horizon || (spent_ < 2e4 && 2 * round < horizon))
    return;
  forecasts_ = false;
  // States grow as a power of the round, which the last doubling shows.
  const double doublings = std::log2(static_cast<double>(horizon) / static_cast<double>(round));
  const double forecast = spent_ * std::pow(spent_ / by_round_[by_round_.size() / 2], doublings);
  std::cerr << fmt::format("forecast after round {}: roughly {:.0e} states, of a budget of {}\n",
                           round, forecast, readable(max_states_));
}

}  // namespace banditcheck
