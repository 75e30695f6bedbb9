#pragma once

#include <banditcheck/checks/conformance/runs/log.hpp>
#include <banditcheck/checks/formats/trace_reader.hpp>
#include <banditcheck/checks/system/deadline.hpp>

#include <unordered_map>

namespace banditcheck {

/// A trace file that can be gone through many times. It is read once at the start, to learn how
/// long each run is; that much is all it keeps. Refusals carry the file and the line.
class TraceLog {
 public:
  /// Without `horizon`, each run's horizon is its length.
  TraceLog(std::string path, TraceLayout layout, Table guess, std::optional<Count> horizon,
           const Deadline& deadline = {});

  /// Stops when the visitor returns false. Returns false only if the time limit stopped it.
  /// Rounds of different runs may come in another order than the file's.
  bool visit(const std::function<bool(const LoggedRound&)>& visitor) const;

  /// As "line 7 of the trace, in run 2".
  [[nodiscard]] std::string place_of(Count line, std::size_t run) const;
  /// As the trace writes them.
  [[nodiscard]] Labels action_labels() const;
  [[nodiscard]] Labels context_labels() const;

  [[nodiscard]] const Table& guess() const { return *guess_; }
  [[nodiscard]] const TraceLayout& layout() const { return layout_; }
  [[nodiscard]] bool has_contexts() const { return has_contexts_; }

 private:
  struct RunExtent {
    std::size_t number;
    Count length = 0;
    Count last_time = 0;
  };

  bool for_each_row(const std::function<bool(TraceReader&)>& visitor) const;
  void measure(const TraceReader& reader);

  std::string name_;
  RereadableFile file_;
  TraceLayout layout_;
  std::shared_ptr<const Table> guess_;
  std::optional<Count> horizon_;
  Deadline deadline_;
  std::unordered_map<std::string, RunExtent> runs_;
  bool has_contexts_ = false;
};

}  // namespace banditcheck
