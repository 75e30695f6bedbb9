#pragma once

#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <string>
#include <unordered_map>

namespace banditcheck {

/// Where each round lists its actions, Vowpal Wabbit logs a place in that list. A place names an
/// action only while the same one stands there.
class ActionPlaces {
 public:
  /// `cure` says how to tell actions apart otherwise.
  void require_same(std::size_t place, const std::string& description, std::string_view cure) {
    const std::size_t digest = std::hash<std::string>()(description);
    if (digests_.try_emplace(place, digest).first->second != digest)
      refuse("action {} is not the one that stood at this place before; {}", place + 1, cure);
  }
  /// For tags that may as well name the round, and so be new each time.
  void require_unmoved(std::size_t place, const std::string& tag, std::string_view cure) {
    constexpr std::size_t most_kept = 1000;
    if (homes_.size() < most_kept) homes_.try_emplace(std::hash<std::string>()(tag), place);
    const auto home = homes_.find(std::hash<std::string>()(tag));
    if (home != homes_.end() && home->second != place)
      refuse("the tag {} stood at another place before; {}", quote(tag), cure);
  }

 private:
  /// From a tag's digest to its place.
  std::unordered_map<std::size_t, std::size_t> homes_;
  std::unordered_map<std::size_t, std::size_t> digests_;
};

}  // namespace banditcheck
