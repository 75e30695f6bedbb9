#include <banditcheck/checks/policies/catalogue.hpp>

#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/file_kind.hpp>
#include <banditcheck/checks/text/named_options.hpp>

namespace banditcheck {
namespace {

Definition definition_in(std::string_view text, std::optional<std::string_view> options) {
  Definition definition =
      read_as(FileKind::policy, text, [text] { return read_definition(parse_json(text)); });
  if (options) replace_lets(definition, *options);
  return definition;
}

/// What follows the colon that ends the first `length` characters.
std::optional<std::string_view> options_after(std::size_t length, std::string_view text) {
  return length < text.size() ? std::optional(text.substr(length + 1)) : std::nullopt;
}

}  // namespace

const std::map<std::string, std::string_view>& catalogue() {
  static const std::map<std::string, std::string_view> files{
#include <catalogue.inc>
  };
  return files;
}

PolicyFile parse_policy_file(const std::string& name, std::string_view text,
                             std::optional<std::string_view> options) {
  return std::make_shared<CompiledPolicy>(name, definition_in(text, options));
}

PolicyFile file_of(const PolicySpec& twin) {
  const std::string name = name_of(twin);
  return std::make_shared<CompiledPolicy>(name,
                                          definition_in(catalogue().at(NamedOptions::name_in(name)),
                                                        options_after(name.find(':'), name)),
                                          twin);
}

std::optional<std::string> policy_path_in(const std::string& text) {
  const std::size_t extension = lower_case(text + ":").find(".json:");
  if (extension != std::string::npos)
    return text.substr(0, extension + std::string_view(".json").size());
  const std::string head = text.substr(0, text.find(':'));
  return head.find_first_of("./") == std::string::npos ? std::nullopt : std::optional(head);
}

PolicyFile read_policy(const std::string& text) {
  const std::string place = "policy " + quote(text);
  if (const auto path = policy_path_in(text)) {
    return at_place(place, [&] {
      return parse_policy_file(text, read_file(*path), options_after(path->size(), text));
    });
  }
  const std::string name = NamedOptions::name_in(text);
  if (name == "corral" || name == "corral-as-published") {
    refuse(
        "{} is randomised, and has no definition as a policy file; measure its regret with "
        "`simulate`",
        name);
  }
  if (names_a_twin(text) || !catalogue().contains(name)) return file_of(parse_policy(text));
  return at_place(place, [&] {
    return parse_policy_file(text, catalogue().at(name), options_after(text.find(':'), text));
  });
}

}  // namespace banditcheck
