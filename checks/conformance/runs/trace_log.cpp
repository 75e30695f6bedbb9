#include <algorithm>
#include <banditcheck/checks/conformance/runs/run_regrouper.hpp>
#include <banditcheck/checks/conformance/runs/trace_log.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

Labels as_logged(Labels labels, std::size_t size, Count first_index) {
  for (Count number = first_index; labels.names.size() < size; ++number)
    labels.names.push_back(std::to_string(number));
  return labels;
}

}  // namespace

TraceLog::TraceLog(std::string path, TraceLayout layout, Table guess, std::optional<Count> horizon,
                   const Deadline& deadline)
    : name_(std::move(path)),
      file_(name_),
      layout_(std::move(layout)),
      guess_(std::make_shared<const Table>(std::move(guess))),
      horizon_(horizon),
      deadline_(deadline) {
  const bool read_all = for_each_row([this](const TraceReader& reader) {
    measure(reader);
    return true;
  });
  if (read_all && runs_.empty()) refuse("{}: there is no round below the header", name_);
}

bool TraceLog::for_each_row(const std::function<bool(TraceReader&)>& visitor) const {
  TraceReader reader = at_place(name_, [this] { return TraceReader(file_.path(), layout_); });
  return at_place([&] { return fmt::format("{}: line {}", name_, reader.line()); },
                  [&] {
                    for (Count row = 0; reader.next(); ++row) {
                      if (row % 256 == 0 && deadline_.passed()) return false;
                      if (!visitor(reader)) break;
                    }
                    return true;
                  });
}

void TraceLog::measure(const TraceReader& reader) {
  has_contexts_ = reader.has_contexts();
  RunExtent& run = runs_.try_emplace(reader.run(), RunExtent{runs_.size()}).first->second;
  if (const auto time = reader.time()) {
    if (run.length == 0 && *time != 0 && *time != 1) {
      refuse("the run starts at t = {}, so its first rounds are missing; --column t= ignores t",
             *time);
    }
    if (run.length > 0 && *time != run.last_time + 1) {
      refuse("t goes from {} to {}: rounds are missing or out of order, or a run column is needed",
             run.last_time, *time);
    }
    run.last_time = *time;
  }
  ++run.length;
  if (horizon_ && run.length > *horizon_)
    refuse("the run is longer than the horizon, {}", *horizon_);
}

std::string TraceLog::place_of(Count line, std::size_t run) const {
  const std::string& label =
      std::ranges::find(runs_, run, [](const auto& entry) { return entry.second.number; })->first;
  return fmt::format("line {} of the trace{}", line,
                     label.empty() ? "" : ", in run " + quote(label));
}

Labels TraceLog::action_labels() const {
  return as_logged(layout_.action_labels, layout_.actions, layout_.first_index.value_or(0));
}

Labels TraceLog::context_labels() const {
  return as_logged(layout_.context_labels, layout_.contexts, layout_.first_index.value_or(0));
}

bool TraceLog::visit(const std::function<bool(const LoggedRound&)>& visitor) const {
  RunRegrouper regrouper(layout_.actions, layout_.contexts, visitor);
  Count row = 0;
  std::vector<Count> rounds_seen(runs_.size());
  return for_each_row([&](TraceReader& reader) {
    const auto found = runs_.find(reader.run());
    if (found == runs_.end() || rounds_seen[found->second.number] == found->second.length) {
      refuse("the file changed while it was being read");
    }
    const RunExtent& run = found->second;
    return regrouper.add({run.number, guess_, horizon_.value_or(run.length),
                          ++rounds_seen[run.number] == run.length, reader.action(),
                          reader.context(), reader.reward(), ++row, reader.line(),
                          reader.propensity()});
  });
}

}  // namespace banditcheck
