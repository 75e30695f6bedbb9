#pragma once

#include <banditcheck/checks/formats/trace_header.hpp>
#include <banditcheck/checks/formats/trace_labels.hpp>
#include <banditcheck/checks/text/csv_reader.hpp>

namespace banditcheck {

/// Streams the rows of a trace. Refusals name the cause, and `line` gives their place.
class TraceReader {
 public:
  TraceReader(const std::string& path, const TraceLayout& layout);

  /// Moves to the next row, or returns false at the end.
  bool next();
  [[nodiscard]] Count line() const { return lines_.number(); }

  [[nodiscard]] bool has_contexts() const { return header_.context.has_value(); }
  /// Empty if the trace has no such column.
  [[nodiscard]] std::string run() const;
  [[nodiscard]] std::optional<Count> time() const;
  Action action() { return actions_.read(cell(header_.action)); }
  Context context() { return header_.context ? contexts_.read(cell(*header_.context)) : 0; }
  /// As they are written.
  [[nodiscard]] const std::string& action_label() const { return cell(header_.action); }
  [[nodiscard]] std::string context_label() const {
    return header_.context ? cell(*header_.context) : "0";
  }
  [[nodiscard]] Rational reward() const;
  /// A row may leave it out.
  [[nodiscard]] std::optional<double> propensity() const;

 private:
  [[nodiscard]] const std::string& cell(const TraceHeader::Column& column) const;

  LineReader lines_;
  TraceHeader header_;
  CsvParser parser_;
  /// 1 if each row begins with a name that the header leaves out, as R writes tables.
  std::optional<std::size_t> shift_;
  LabelReader actions_;
  LabelReader contexts_;
};

}  // namespace banditcheck
