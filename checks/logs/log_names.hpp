#pragma once

#include <banditcheck/checks/logs/log_file.hpp>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace banditcheck {

/// Collects the names in one column. All spellings of a name are one name.
class LogNames {
 public:
  /// The name's number, by first appearance.
  std::size_t number_of(const std::string& cell);

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  /// As it first appeared, but "1" for "1.0".
  [[nodiscard]] std::string plain_name(std::size_t number) const;
  [[nodiscard]] SortedNames sorted() const;
  /// The first few pairs of spellings that were taken for one name.
  [[nodiscard]] const Strings& merged() const { return merged_; }

 private:
  void note_merge(const std::string& first, const std::string& other);

  Strings names_;
  std::unordered_map<std::string, std::size_t> by_key_;
  std::unordered_map<std::string, std::size_t> by_spelling_;
  Strings merged_;
};

/// From each number to its place when they are sorted by `keys`.
template <class Key>
std::vector<std::size_t> places_by(const std::vector<Key>& keys) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&keys](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
  std::vector<std::size_t> places(keys.size());
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

}  // namespace banditcheck
