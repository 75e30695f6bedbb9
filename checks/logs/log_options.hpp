#pragma once

#include <banditcheck/reference/environment.hpp>

#include <map>
#include <string>

namespace banditcheck {

/// What the user says about how to read a log.
struct LogOptions {
  /// From a role to the name of its column, or its place from 1. An empty name leaves the role out.
  /// `context` and `run` may have several, between commas.
  std::map<std::string, std::string> columns = {};
  /// From the name of a numeric column to the rising values at which it is cut into ranges.
  std::map<std::string, Row> bins = {};
};

}  // namespace banditcheck
