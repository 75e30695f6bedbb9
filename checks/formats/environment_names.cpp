#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/named_options.hpp>
#include <banditcheck/theorems/witnesses.hpp>

#include <algorithm>
#include <filesystem>

namespace banditcheck {
namespace {

Strings families() {
  return {"simpson",  "masked",        "misled",           "needle",
          "separate", "poster-benign", "poster-confounded"};
}

Environment build(NamedOptions& options, std::optional<Count> given_horizon) {
  const std::string& name = options.name();
  const auto horizon = [&] {
    if (!given_horizon) refuse("it depends on the horizon; give --horizon");
    return *given_horizon;
  };
  if (name == "misled") {
    const Rational epsilon = options.rational("epsilon").value_or(1);
    const bool is_exact = options.choice("guess", {"swapped", "exact"}) == 1U;
    return misled(epsilon, is_exact ? Guess::exact : Guess::swapped);
  }
  const std::size_t actions =
      options.count("actions", 2, limits::actions).value_or(name.starts_with("poster") ? 20 : 2);
  if (name == "simpson") {
    const std::size_t contexts = options.count("contexts", 1, limits::contexts).value_or(2);
    limits::require_size(actions, contexts);
    return simpson(actions, contexts);
  }
  if (name == "masked") return masked(actions, horizon());
  if (name == "poster-benign") return poster_benign(actions, horizon());
  if (name == "poster-confounded") return poster_confounded(actions);
  const auto given_gap = options.rational("gap");
  const Rational gap = given_gap ? *given_gap : hardest_gap(actions, horizon());
  if (name == "needle") return needle(actions, gap, options.count("decoy", 0, limits::actions));
  limits::require_size(actions, actions);
  return separate(actions, gap);
}

bool is_named(std::string_view text) {
  return std::ranges::count(families(), NamedOptions::name_in(text)) > 0;
}

}  // namespace

LabelledEnvironment named_environment(std::string_view text, std::optional<Count> horizon) {
  return at_place("environment " + quote(text), [&] {
    if (!is_named(text)) {
      refuse("no such file or environment; {}", suggest(NamedOptions::name_in(text), families()));
    }
    NamedOptions options(text);
    LabelledEnvironment result{.environment = build(options, horizon), .family = options.name()};
    options.finish();
    return result;
  });
}

std::shared_ptr<const LabelledEnvironment> EnvironmentLoader::load(const std::string& text,
                                                                   std::optional<Count> horizon) {
  std::error_code ignored;
  const bool looks_like_path = NamedOptions::name_in(text).find_first_of("./") != std::string::npos;
  if (is_named(text) || !(looks_like_path || std::filesystem::exists(text, ignored))) {
    return std::make_shared<LabelledEnvironment>(named_environment(text, horizon));
  }
  auto& file = files_[text];
  if (!file) {
    file = std::make_shared<LabelledEnvironment>(
        at_place(text, [&] { return parse_environment_file(read_file(text), rewards_); }));
    for (const std::string& note : file->notes) tell_user(fmt::format("{}: note: {}", text, note));
  }
  return file;
}

}  // namespace banditcheck
