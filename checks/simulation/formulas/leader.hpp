#pragma once

#include <banditcheck/checks/simulation/formulas/ties.hpp>

namespace banditcheck {

/// Finds the first maximiser of a phase's rule, where intervals and ties make it sure.
class Leader {
 public:
  /// Both must outlive it.
  Leader(const Sheet& sheet, Ties& ties)
      : sheet_(sheet), ties_(ties), contenders_((sheet.frame.actions + 63) / 64) {}

  /// Call on entering a phase.
  void follow(NodeId rule) {
    place_ = sheet_.place_of(rule);
    row_ = sheet_.frame.blocks + place_.first;
  }

  /// The rule has changed so since the last call. Returns false if it is not sure.
  [[gnu::always_inline]] bool find(Change change) {
    if (change != Change::none || !is_sure_) is_sure_ = look_for(change);
    return is_sure_;
  }

  [[nodiscard]] Action action() const { return action_; }

 private:
  [[gnu::always_inline]] bool look_for(Change change) {
    const bool is_local = change == Change::of_action || change == Change::none;
    if (is_local && keeps_lead()) return true;
    const auto [first, finding] =
        sheet_.plan.kernels.top_of(sheet_.frame, place_, contenders_.data());
    action_ = first;
    best_rival_ = std::numeric_limits<double>::infinity();
    if (finding != TopOfRow::Finding::sure)
      return finding == TopOfRow::Finding::contested && ties_.are_all_tied(first, contenders_);
    if (is_local) best_rival_ = sheet_.plan.kernels.best_rival(sheet_.frame, place_, first);
    return true;
  }

  /// Where only the played action's value has changed.
  bool keeps_lead() {
    if (const Action played = sheet_.frame.action; played != action_) {
      const double high = value_of(played).high;
      best_rival_ = high <= best_rival_ || std::isnan(best_rival_) ? best_rival_ : high;
    }
    return value_of(action_).low > best_rival_;
  }

  [[nodiscard, gnu::always_inline]] Enclosure value_of(Action action) const {
    return Layout::read(row_[action / lanes_in_block], action);
  }

  const Sheet& sheet_;
  Ties& ties_;
  RowPlace place_;
  const Block* row_ = nullptr;
  Action action_ = 0;
  bool is_sure_ = false;
  /// No other action's value is above this.
  double best_rival_ = std::numeric_limits<double>::infinity();
  /// A bit for each action that may be a maximiser.
  std::vector<std::uint64_t> contenders_;
};

}  // namespace banditcheck
