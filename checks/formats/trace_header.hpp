#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/text/csv_reader.hpp>
#include <map>
#include <optional>

namespace banditcheck {
struct TraceLayout {
  std::size_t actions = 0;
  /// With 1, a context column is not needed, and is ignored.
  std::size_t contexts = 1;
  bool needs_context = false;
  Labels action_labels = {};
  Labels context_labels = {};
  std::optional<Count> first_index = {};
  /// From a column's role to its name in the file, or its place from 1. An empty name leaves the
  /// role out. `run` may have several, between commas.
  std::map<std::string, std::string> columns = {};
  /// Only a randomised policy does. For any other, such a column means nothing.
  bool reads_propensity = false;
};

/// Where a trace keeps each value.
struct TraceHeader {
  struct Column {
    std::size_t place;
    std::string name;
  };

  char separator = ',';
  std::size_t width = 0;
  Column action = {};
  Column reward = {};
  std::optional<Column> context = {};
  std::optional<Column> time = {};
  std::optional<Column> propensity = {};
  /// Together they name the run.
  std::vector<Column> run = {};
  /// The first row of a file that has no header.
  std::optional<std::string> first_row = {};
};

/// Reads past any titles, and the header. Throws `std::invalid_argument`.
TraceHeader read_trace_header(LineReader& lines, const TraceLayout& layout);

}  // namespace banditcheck
