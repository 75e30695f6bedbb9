#pragma once

#include <algorithm>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <map>

namespace banditcheck {

/// An object's members by lower-case key. An unknown, repeated or missing key is refused.
class Fields {
 public:
  Fields(const Json& object, const Strings& known) {
    for (const auto& [written, value] : object.object()) {
      const std::string key = lower_case(trim(written));
      if (std::ranges::find(known, key) == known.end()) {
        refuse("unknown key {}; {}", quote(written), suggest(key, known));
      }
      if (!values_.emplace(key, &value).second) refuse("the key {} appears twice", quote(key));
    }
  }

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  const Json& operator[](const std::string& key) const {
    if (!has(key)) refuse("the key {} is missing", quote(key));
    return *values_.at(key);
  }

 private:
  std::map<std::string, const Json*> values_;
};

}  // namespace banditcheck
