#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/conformance/runs/log.hpp>
#include <banditcheck/checks/formats/environment_file.hpp>

namespace banditcheck {

/// Runs that someone recorded, and that can be gone through many times.
class AuditedLog {
 public:
  virtual ~AuditedLog() = default;

  /// Stops when the visitor returns false. Returns false only if the time limit stopped it.
  /// Rounds of different runs may come in another order than the file's.
  virtual bool visit(const std::function<bool(const LoggedRound&)>& visitor) const = 0;
  /// As "line 7 of the trace, in run 2".
  [[nodiscard]] virtual std::string place_of(Count line, std::size_t run) const = 0;
  /// As the log writes them.
  [[nodiscard]] virtual Labels action_labels() const = 0;
  [[nodiscard]] virtual Labels context_labels() const = 0;
  /// Empty if the time limit passed before the log's size was known.
  [[nodiscard]] virtual const Table& guess() const = 0;
  /// Whether it has the contexts and the guess that a policy which pools would read.
  [[nodiscard]] virtual bool suits_pooling() const = 0;
  /// How far its format may have rounded the stated chances.
  [[nodiscard]] virtual double chance_rounding() const = 0;
};

/// Judges every run of a trace, up to the first deviation. The whole file is read even so, since
/// bad input outranks a deviation.
Judgement audit(const AuditedLog& trace, const Terms& terms, const Announcer& announce = {});

/// It throws `OutOfTime` if the time limit stops it. The trace must outlive it.
Log log_of(const AuditedLog& trace);

}  // namespace banditcheck
