#pragma once

#include <string>
#include <vector>

namespace banditcheck {

/// What `list` says of a policy or an environment.
struct NameEntry {
  struct Option {
    std::string name;
    /// Empty if there is none.
    std::string usual;
    std::string meaning;
  };

  std::string name;
  /// One short line.
  std::string meaning;
  std::string definition;
  std::vector<Option> options = {};
};

inline std::vector<std::string> names_in(const std::vector<NameEntry>& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const NameEntry& entry : entries) names.push_back(entry.name);
  return names;
}

}  // namespace banditcheck
