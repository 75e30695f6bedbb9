#pragma once

#include <banditcheck/reference/environment.hpp>

#include <cstdint>
#include <map>
#include <string>

namespace banditcheck {

/// From a role to the name of its column, or its place from 1. An empty name leaves the role out.
/// `context`, `run` and `features` may have several, between commas.
using ColumnNames = std::map<std::string, std::string>;

/// What the user says about how to read a log.
struct LogOptions {
  ColumnNames columns = {};
  /// From the name of a numeric column to the rising values at which it is cut into ranges.
  std::map<std::string, Row> bins = {};
};

/// What a command takes from a log. What it does not take may hold anything.
struct LogNeeds {
  enum class Contexts : std::uint8_t { unused, if_present, required };

  Contexts contexts = Contexts::if_present;
  bool propensities = false;
  /// Every round of each run, with the columns `run`, `t` and `learned`.
  bool whole_runs = false;
  bool features = false;
};

}  // namespace banditcheck
