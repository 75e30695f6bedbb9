#pragma once

#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/reference/policy_spec.hpp>

namespace banditcheck {

/// A policy with a definition: one of the paper's, which are written by hand, or a file.
class AnyPolicy {
 public:
  AnyPolicy() = default;
  AnyPolicy(PolicySpec spec) : spec_(std::move(spec)) {}
  AnyPolicy(PolicyFile file) : file_(std::move(file)) {}

  /// Null for a built-in policy.
  [[nodiscard]] const PolicyFile& file() const { return file_; }
  /// It must not be a file.
  [[nodiscard]] const PolicySpec& built_in() const;

  [[nodiscard]] std::string name() const;
  /// Of a file's definition.
  [[nodiscard]] std::optional<std::string> digest() const {
    return file_ ? std::optional(file_->digest) : std::nullopt;
  }
  [[nodiscard]] std::size_t least_actions() const { return spec_.action + 1; }
  bool operator==(const AnyPolicy& other) const {
    return spec_ == other.spec_ && digest() == other.digest();
  }
  [[nodiscard]] bool is_random() const { return file_ && file_->is_random; }
  [[nodiscard]] bool uses_contexts() const {
    return file_ ? file_->reads.contexts() : spec_.uses_contexts();
  }

 private:
  PolicySpec spec_;
  PolicyFile file_;
};

/// Reads `NAME[:option=value,…]` or `FILE.json[:name=formula,…]`. Throws `std::invalid_argument`.
AnyPolicy parse_any_policy(const std::string& text);

/// The file that such a text names, if it names one.
std::optional<std::string> policy_path_in(const std::string& text);

}  // namespace banditcheck
