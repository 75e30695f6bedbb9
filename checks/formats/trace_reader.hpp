#pragma once

#include <banditcheck/checks/formats/trace_labels.hpp>
#include <banditcheck/checks/text/csv_reader.hpp>

#include <array>
#include <map>

namespace banditcheck {

struct TraceLayout {
  std::size_t actions = 0;
  /// With 1, a context column is not needed, and is ignored.
  std::size_t contexts = 1;
  bool needs_context = false;
  Labels action_labels = {};
  Labels context_labels = {};
  std::optional<Count> first_index = {};
  /// From a column's role to its name in the file; an empty name leaves the role out.
  std::map<std::string, std::string> columns = {};
};

/// Streams the rows of a trace. Refusals name the cause, and `line` gives their place.
class TraceReader {
 public:
  TraceReader(const std::string& path, const TraceLayout& layout);

  /// Moves to the next row, or returns false at the end.
  bool next();
  [[nodiscard]] Count line() const { return lines_.number(); }

  [[nodiscard]] bool has_contexts() const { return places_[context_role].has_value(); }
  /// Empty if the trace has no such column.
  [[nodiscard]] const std::string& run() const;
  [[nodiscard]] std::optional<Count> time() const;
  Action action() { return actions_.read(cell(action_role)); }
  Context context() { return has_contexts() ? contexts_.read(cell(context_role)) : 0; }
  [[nodiscard]] Rational reward() const;

 private:
  enum Role : std::uint8_t { action_role, reward_role, context_role, time_role, run_role };

  void find_header();
  bool try_header(std::string_view text, char separator);
  [[nodiscard]] const std::string& cell(Role role) const;

  LineReader lines_;
  CsvParser parser_{','};
  Strings names_;
  std::array<std::optional<std::size_t>, 5> places_;
  std::size_t width_ = 0;
  /// 1 if each row begins with a name that the header leaves out, as R writes tables.
  std::optional<std::size_t> shift_;
  LabelReader actions_;
  LabelReader contexts_;
};

}  // namespace banditcheck
