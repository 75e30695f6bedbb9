#include <banditcheck/checks/policies/any_policy.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/named_options.hpp>

namespace banditcheck {

const PolicySpec& AnyPolicy::built_in() const {
  if (file_) throw std::logic_error("a policy file was taken for a built-in policy");
  return spec_;
}

std::string AnyPolicy::name() const { return file_ ? file_->name : name_of(spec_); }

std::optional<std::string> policy_path_in(const std::string& text) {
  const std::size_t extension = lower_case(text + ":").find(".json:");
  if (extension != std::string::npos)
    return text.substr(0, extension + std::string_view(".json").size());
  const std::string head = text.substr(0, text.find(':'));
  return head.find_first_of("./") == std::string::npos ? std::nullopt : std::optional(head);
}

AnyPolicy parse_any_policy(const std::string& text) {
  const std::string place = "policy " + quote(text);
  if (const auto path = policy_path_in(text)) {
    const auto options = text.size() == path->size()
                             ? std::nullopt
                             : std::optional(std::string_view(text).substr(path->size() + 1));
    return at_place(place, [&] { return parse_policy_file(text, read_file(*path), options); });
  }
  const std::string name = NamedOptions::name_in(text);
  if (is_built_in(name) || !catalogue().contains(name)) return parse_policy(text);
  return at_place(place, [&] { return catalogue_policy(text); });
}

}  // namespace banditcheck
