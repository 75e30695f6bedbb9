#pragma once

#include <banditcheck/checks/conformance/audit.hpp>
#include <banditcheck/checks/logs/numbering.hpp>
#include <banditcheck/checks/logs/reward_scale.hpp>
#include <banditcheck/checks/system/deadline.hpp>

#include <unordered_map>

namespace banditcheck {

class LogReader;

/// What is known of a trace before it is read.
struct TraceLayout {
  /// 0 for as many as the trace names.
  std::size_t actions = 0;
  /// Likewise. With 1, a context column is not needed, and is ignored.
  std::size_t contexts = 1;
  bool needs_context = false;
  Labels action_labels = {};
  Labels context_labels = {};
  std::optional<Count> first_index = {};
  LogOptions options = {};
  /// Only a randomised policy does. For any other, such a column means nothing.
  bool reads_propensity = false;
  std::optional<ValueRange> range = {};
  /// Of rewards that are not scaled.
  std::optional<RewardRange> rewards = {};
  FeatureShape features = FeatureShape::none;
};

/// A log as runs of a policy. It is read once at the start, to learn its names, the range of its
/// values and the length of each run; that much is all it keeps. Refusals carry the file and line.
class TraceLog final : public AuditedLog {
 public:
  /// `guess` is empty if there is no environment. Without `horizon`, each run's is its length.
  TraceLog(std::string path, TraceLayout layout, Table guess, std::optional<Count> horizon,
           const Deadline& deadline = {});

  bool visit(const std::function<bool(const LoggedRound&)>& visitor) const override;
  [[nodiscard]] std::string place_of(Count line, std::size_t run) const override;
  [[nodiscard]] Labels action_labels() const override { return actions_.shown(first_action()); }
  [[nodiscard]] Labels context_labels() const override {
    return contexts_.shown(layout_.first_index.value_or(0));
  }
  [[nodiscard]] const Table& guess() const override { return *guess_; }
  [[nodiscard]] bool suits_pooling() const override { return suits_pooling_; }
  [[nodiscard]] double chance_rounding() const override { return chance_rounding_; }

  /// The number by which the user knows the first action.
  [[nodiscard]] Count first_action() const { return layout_.first_index.value_or(usual_first_); }
  /// What the log shows, if that suggests an action that was never played. Otherwise empty.
  [[nodiscard]] const std::string& doubt_about_actions() const { return actions_.doubt; }
  /// Whether it has a column `learned`.
  [[nodiscard]] bool has_delays() const { return has_delays_; }
  /// What was assumed in reading.
  [[nodiscard]] const Strings& notes() const { return notes_; }

 private:
  struct RunExtent {
    std::size_t number;
    Count length = 0;
    Count last_round = 0;
    std::optional<Rational> last_time = {};
  };

  [[nodiscard]] LogNeeds needs() const;
  [[nodiscard]] bool is_late(Count row) const { return row % 256 == 0 && deadline_.passed(); }
  void measure(LogReader& reader);
  void measure_features(LogReader& reader);
  void settle(const LogSummary& summary, const ActionOffers& offers, Table guess);

  std::string name_;
  RereadableFile file_;
  TraceLayout layout_;
  std::optional<Count> horizon_;
  Deadline deadline_;
  Numbering actions_;
  Numbering contexts_;
  RewardScale scale_;
  std::shared_ptr<const Table> guess_ = std::make_shared<const Table>();
  std::unordered_map<std::string, RunExtent> runs_;
  Count usual_first_ = 0;
  double chance_rounding_ = 0;
  bool suits_pooling_ = false;
  bool has_delays_ = false;
  /// How many rows of features a round has, if not just one.
  std::size_t feature_rows_ = 0;
  Strings notes_;
};

}  // namespace banditcheck
