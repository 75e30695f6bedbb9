#include <algorithm>
#include <banditcheck/checks/pooling/fitting/row_order.hpp>
#include <map>
#include <optional>
#include <set>

namespace banditcheck {
namespace {

/// From one value to the next.
struct ValueSteps {
  std::size_t rises = 0;
  std::size_t falls = 0;

  void add(double before, double after) {
    rises += after > before ? 1 : 0;
    falls += after < before ? 1 : 0;
  }
  /// How often the values go against their main direction.
  [[nodiscard]] std::size_t turns() const { return std::min(rises, falls); }
};

/// How rows differ from the earlier ones of their time and context.
class Disorder {
 public:
  explicit Disorder(const Timeline& timeline) {
    timeline.for_each([this](const TimedRow& row) { add(row); });
  }

  [[nodiscard]] std::size_t turns_in_cells() const { return in_cells_.turns(); }
  [[nodiscard]] std::size_t turns_in_contexts() const { return in_contexts_.turns(); }
  /// How often an action comes back after another.
  [[nodiscard]] std::size_t returns() const { return returns_; }
  [[nodiscard]] bool repeats_one_order_of_actions() const {
    return returns_ == 0 && changes_at_two_times_ &&
           std::ranges::none_of(changes_, [this](const Pair& change) {
             return changes_.contains({change.second, change.first});
           });
  }

 private:
  using Pair = std::pair<std::uint32_t, std::uint32_t>;

  void add(const TimedRow& row) {
    TimedRow& in_context = latest_in_context_.try_emplace(row.context, row).first->second;
    const auto [in_cell, is_new] = latest_in_cell_.try_emplace({row.action, row.context}, row);
    const bool has_changed = in_context.time == row.time && in_context.action != row.action;
    if (in_context.time == row.time) in_contexts_.add(in_context.value, row.value);
    if (!is_new && in_cell->second.time == row.time) {
      in_cells_.add(in_cell->second.value, row.value);
      returns_ += has_changed ? 1 : 0;
    }
    if (has_changed && returns_ == 0) {
      changes_.emplace(in_context.action, row.action);
      changes_at_two_times_ |= latest_change_.value_or(row.time) != row.time;
      latest_change_ = row.time;
    }
    in_context = in_cell->second = row;
  }

  std::map<std::uint32_t, TimedRow> latest_in_context_;
  std::map<Pair, TimedRow> latest_in_cell_;
  ValueSteps in_cells_;
  ValueSteps in_contexts_;
  std::size_t returns_ = 0;
  /// From one action to the next.
  std::set<Pair> changes_;
  std::optional<double> latest_change_;
  bool changes_at_two_times_ = false;
};

}  // namespace

Sorting find_sorting(const Timeline& saved, const Timeline& shuffled) {
  // With less disorder than this in a shuffle, the rows could be in order by chance.
  constexpr std::size_t plain = 8;
  const Disorder found(saved);
  const Disorder by_chance(shuffled);
  if (found.repeats_one_order_of_actions() && by_chance.returns() >= plain) return Sorting::action;
  // A few rows may have been added after the sorting. Spells of actions that differ make only the
  // contexts look sorted, and a steep trend only the cells.
  const bool is_by_value = 20 * found.turns_in_cells() + plain <= by_chance.turns_in_cells() &&
                           20 * found.turns_in_contexts() <= by_chance.turns_in_contexts();
  return is_by_value ? Sorting::value : Sorting::nothing;
}

}  // namespace banditcheck
