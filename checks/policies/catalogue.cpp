#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/text/file_kind.hpp>
#include <banditcheck/checks/text/named_options.hpp>

namespace banditcheck {

const std::map<std::string, std::string_view>& catalogue() {
  static const std::map<std::string, std::string_view> files{
#include <catalogue.inc>
  };
  return files;
}

PolicyFile parse_policy_file(const std::string& name, std::string_view text,
                             std::optional<std::string_view> options) {
  Definition definition =
      read_as(FileKind::policy, text, [text] { return read_definition(parse_json(text)); });
  if (options) replace_lets(definition, *options);
  return std::make_shared<CompiledPolicy>(name, std::move(definition));
}

PolicyFile catalogue_policy(const std::string& typed) {
  const std::size_t colon = typed.find(':');
  return parse_policy_file(typed, catalogue().at(NamedOptions::name_in(typed)),
                           colon == std::string::npos
                               ? std::nullopt
                               : std::optional(std::string_view(typed).substr(colon + 1)));
}

}  // namespace banditcheck
