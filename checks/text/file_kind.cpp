#include <array>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/file_kind.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <optional>

namespace banditcheck {
namespace {

constexpr std::array kind_names{R"(an environment: JSON with "marginals" and "rewards")",
                                "results: what `simulate --json` prints",
                                "a trace: CSV or JSON Lines, with a row for each round",
                                "a Bayesian network in BIF", R"(a policy: JSON with "phases")"};

std::string_view kind_name(FileKind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

/// What a file with this beginning is, if it is surely not of the expected kind.
std::optional<std::string_view> other_kind(const std::string& start, FileKind expected) {
  const auto has = [&start](std::string_view part) {
    return start.find(part) != std::string::npos;
  };
  const auto unless_expected = [expected](FileKind kind) {
    return kind == expected ? std::nullopt : std::optional(kind_name(kind));
  };
  if (start.starts_with("<?xml") || start.starts_with("<bif")) return "XML";
  if (start.starts_with('{')) {
    if (has("\"shard\":")) return unless_expected(FileKind::results);
    if (has("\"marginals\":") && !has("\"bugs\":")) return unless_expected(FileKind::environment);
    if (has("\"phases\":")) return unless_expected(FileKind::policy);
    const bool expects_json = expected != FileKind::trace && expected != FileKind::network;
    return expects_json ? std::nullopt : std::optional<std::string_view>("JSON");
  }
  if (start.starts_with("network ") && has("{")) return unless_expected(FileKind::network);
  for (const char* opening : {"digraph", "dag {", "dag{", "graph [", "graph[", "graph nodes:"}) {
    if (start.starts_with(opening)) return "a graph without probabilities";
  }
  if (has("potential (") && has("node ")) return "a network in Hugin's NET format";
  if (!has("{") && has("action") && has("reward")) return unless_expected(FileKind::trace);
  return {};
}

}  // namespace

void refuse_other_kind(std::string_view text, FileKind expected) {
  constexpr std::size_t enough = 4096;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (const auto other = other_kind(lower_case(trim(text.substr(0, enough))), expected)) {
    refuse("this looks like {}. Expected {}", other->substr(0, other->find(':')),
           kind_name(expected));
  }
}

}  // namespace banditcheck
