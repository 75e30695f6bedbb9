#include <banditcheck/checks/logs/trace_log.hpp>

#include <banditcheck/checks/conformance/runs/run_regrouper.hpp>
#include <banditcheck/checks/logs/label_reader.hpp>
#include <banditcheck/checks/logs/log_reader.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {
namespace {

[[noreturn]] void refuse_changed_trace() { refuse("the file changed while it was being read"); }

/// `played` is the number of rounds of its run so far, with this one.
Count delay_in(const LogReader& reader, Count played) {
  if (!reader.says_when_learned()) return 0;
  const auto learned = reader.learned();
  if (!learned) return never_learned;
  const Count round = reader.round().value_or(played);
  if (*learned < round)
    refuse("learned: {} is before the move's own round, {}. Rounds count as t does, or else from 1",
           *learned, round);
  return *learned - round;
}

std::size_t sorted_place(const Numbering& numbering, std::size_t number) {
  if (number >= numbering.places.size()) refuse_changed_trace();
  return numbering.places[number];
}

}  // namespace

TraceLog::TraceLog(std::string path, TraceLayout layout, Table guess, std::optional<Count> horizon,
                   const Deadline& deadline)
    : name_(std::move(path)),
      file_(name_),
      layout_(std::move(layout)),
      horizon_(horizon),
      deadline_(deadline),
      actions_{"action", layout_.actions, layout_.action_labels},
      contexts_{"context", layout_.contexts, layout_.context_labels},
      scale_(layout_.range, layout_.rewards) {
  LogReader reader(name_, file_.path(), layout_.options, needs());
  usual_first_ = reader.first_action();
  chance_rounding_ = reader.chance_rounding();
  has_delays_ = reader.says_when_learned();
  Count row = 0;
  const bool read_all = reader.for_each_row([&] {
    if (actions_.labels.names.empty()) reader.action_number();
    if (contexts_.labels.names.empty() && reader.has_contexts() && !reader.lacks_context())
      reader.context_number();
    if (!reader.lacks_value()) scale_.observe(reader.value(), reader.line(), reader.has_costs());
    measure(reader);
    measure_features(reader);
    return !is_late(row++);
  });
  if (!read_all) return;
  const LogSummary summary = reader.summary();
  at_place(name_, [&] { settle(summary, reader.offers(), std::move(guess)); });
}

LogNeeds TraceLog::needs() const {
  using enum LogNeeds::Contexts;
  const auto contexts = layout_.needs_context ? required : if_present;
  return {layout_.contexts == 1 ? unused : contexts, layout_.reads_propensity, true,
          layout_.features != FeatureShape::none};
}

void TraceLog::measure(LogReader& reader) {
  RunExtent& run = runs_.try_emplace(reader.run(), RunExtent{runs_.size()}).first->second;
  if (const auto round = reader.round()) {
    if (run.length == 0 && *round != 0 && *round != 1) {
      refuse("the run starts at t = {}, so its first rounds are missing; --column t= ignores t",
             *round);
    }
    if (run.length > 0 && *round != run.last_round + 1) {
      refuse("t goes from {} to {}: rounds are missing or out of order, or a run column is needed",
             run.last_round, *round);
    }
    run.last_round = *round;
  }
  if (auto time = reader.time()) {
    if (run.last_time && *time < *run.last_time)
      refuse("the time goes back: sort the rows, or keep their order with --column time=");
    run.last_time = std::move(time);
  }
  delay_in(reader, ++run.length);
  if (horizon_ && run.length > *horizon_)
    refuse("the run is longer than the horizon, {}", *horizon_);
}

void TraceLog::measure_features(LogReader& reader) {
  const SharedFeatures features = reader.features();
  if (!features) return;
  const std::size_t rows = features->values.size() / features->size;
  if (rows == 1 && layout_.features == FeatureShape::row_for_each_action && layout_.actions != 1)
    refuse(
        "a shared regression needs the features of every action, as in [[0.5, 1], [0, 1]]; there "
        "is one row here");
  if (rows == 1) return;
  if (features->size == 1 && layout_.features == FeatureShape::one_row)
    refuse(
        "these features could be one column vector, or one number for each action. Write a vector "
        "as [0.5, 1]; give each action's number a second feature of 0");
  if (feature_rows_ != 0 && rows != feature_rows_)
    refuse(
        "there are features for {} actions here, and for {} above; the actions must stay the same",
        rows, feature_rows_);
  feature_rows_ = rows;
}

void TraceLog::settle(const LogSummary& summary, const ActionOffers& offers, Table guess) {
  const bool has_environment = !guess.empty();
  notes_ = summary.notes;
  for (const auto& note :
       {actions_.settle(summary.actions, first_action(), has_environment, offers),
        contexts_.settle(summary.contexts, layout_.first_index.value_or(0), has_environment),
        scale_.settle(summary)}) {
    if (note) notes_.push_back(*note);
  }
  offers.require(actions_.size);
  if (feature_rows_ != 0 && feature_rows_ != actions_.size)
    refuse(
        "there are features for {} actions, but {} actions; say how many there were with "
        "--actions, or name them with --env",
        feature_rows_, actions_.size);
  if (has_delays_)
    notes_.emplace_back("each outcome is taken to be known after the round in the column learned");
  if (chance_rounding_ > 0) {
    notes_.push_back(fmt::format("this format rounds its chances, so they may be off by {:f}",
                                 chance_rounding_));
  }
  contexts_.size = std::max<std::size_t>(1, contexts_.size);
  limits::require_size(actions_.size, contexts_.size);
  // It stands in for a guess that the policy never reads.
  if (!has_environment)
    guess.assign(actions_.size, Row(contexts_.size, Rational(1) / contexts_.size));
  guess_ = std::make_shared<const Table>(std::move(guess));
  suits_pooling_ = has_environment && summary.has_contexts;
}

std::string TraceLog::place_of(Count line, std::size_t run) const {
  const std::string& label =
      std::ranges::find(runs_, run, [](const auto& entry) { return entry.second.number; })->first;
  return fmt::format("line {} of the trace{}", line,
                     label.empty() ? "" : ", in run " + quote(label));
}

bool TraceLog::visit(const std::function<bool(const LoggedRound&)>& visitor) const {
  if (guess_->empty()) return false;
  LogReader reader(name_, file_.path(), layout_.options, needs());
  LabelReader actions("action", layout_.action_labels, actions_.size, layout_.first_index,
                      usual_first_);
  LabelReader contexts("context", layout_.context_labels, contexts_.size, layout_.first_index, 0);
  const auto action = [&] {
    return actions_.places.empty() ? actions.read(reader.action_label())
                                   : sorted_place(actions_, reader.action_number());
  };
  const auto context = [&]() -> Context {
    if (!reader.has_contexts() || reader.lacks_context()) return 0;
    return contexts_.places.empty() ? contexts.read(reader.context_label())
                                    : sorted_place(contexts_, reader.context_number());
  };
  RunRegrouper regrouper(actions_.size, contexts_.size, visitor);
  std::vector<Count> rounds_seen(runs_.size());
  Rational scaled;
  const RewardRange rewards = layout_.rewards.value_or(RewardRange());
  // It stands in for a reward that never came, and that nothing reads.
  const Rational unseen = Rational::from_double(rewards.low);
  Count row = 0;
  bool is_in_time = true;
  reader.for_each_row([&] {
    is_in_time = !is_late(row);
    const auto found = runs_.find(reader.run());
    if (found == runs_.end() || rounds_seen[found->second.number] == found->second.length)
      refuse_changed_trace();
    const RunExtent& run = found->second;
    const Count played = ++rounds_seen[run.number];
    return is_in_time &&
           regrouper.add({run.number, guess_, horizon_.value_or(run.length), played == run.length,
                          action(), context(),
                          reader.lacks_value() ? unseen : scale_.reward_of(reader.value(), scaled),
                          ++row, reader.line(), reader.propensity(), delay_in(reader, played),
                          reader.features(), rewards});
  });
  return is_in_time;
}

}  // namespace banditcheck
