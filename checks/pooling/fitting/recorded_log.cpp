#include <banditcheck/checks/pooling/fitting/recorded_log.hpp>
#include <banditcheck/checks/pooling/fitting/row_order.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <cmath>

namespace banditcheck {

RecordedLog::RecordedLog(const LogSource& source) {
  summary_ = source([this](const Observation& row) { add(row); });
  timeline_.close();
  settle_orders();
  if (values_.size() > most_values) values_.clear();
}

void RecordedLog::add(const Observation& row) {
  const double value = row.value.to_double();
  if (!(std::abs(value) <= 1e280))
    refuse("the reward or cost is beyond ±1e280, which is the limit");
  if (rows_ == 0 || row.value < least_) least_ = row.value;
  if (rows_ == 0 || row.value > most_) most_ = row.value;
  if (values_.size() <= most_values) values_.try_emplace(value, row.value);
  timeline_.add({row.time.value_or(0), rows_, static_cast<std::uint32_t>(row.action),
                 static_cast<std::uint32_t>(row.context), value});
  ++rows_;
  constexpr std::size_t sample_size = 8192;
  if (sample_.size() < sample_size) {
    sample_.push_back(value);
  } else if (const std::size_t place = random_.below(rows_); place < sample_size) {
    sample_[place] = value;
  }
}

void RecordedLog::settle_orders() {
  std::size_t times = 0;
  double latest = 0;
  timeline_.for_each([&](const TimedRow& row) {
    times += times == 0 || row.time != latest ? 1 : 0;
    latest = row.time;
  });
  if (times == rows_) return;
  Timeline shuffled = reordered(Order::shuffled);
  if (find_sorting(timeline_, shuffled) == Sorting::nothing) {
    orders_.push_back(Order::reversed);
    if (times > 1) orders_.push_back(Order::shuffled);
  } else if (times > 1) {
    timeline_ = std::move(shuffled);
  } else {
    orders_.clear();
  }
}

Timeline RecordedLog::reordered(Order order) const {
  Timeline timeline;
  Random lots(1);
  timeline_.for_each([&](TimedRow row) {
    row.lot = order == Order::reversed ? ~row.lot : lots.bits();
    timeline.add(row);
  });
  timeline.close();
  return timeline;
}

void RecordedLog::for_each(const std::function<void(Action, Context, double value)>& visitor,
                           Order order) const {
  const auto visit = [&](const TimedRow& row) {
    visitor(summary_.actions.places[row.action], summary_.contexts.places[row.context], row.value);
  };
  if (order == Order::likeliest) return timeline_.for_each(visit);
  reordered(order).for_each(visit);
}

}  // namespace banditcheck
