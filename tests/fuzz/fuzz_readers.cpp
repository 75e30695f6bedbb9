// Feeds libFuzzer's input to the reader that BANDITCHECK_FUZZ names. Any outcome but a result or
// a refusal is a fault.
#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/formula/bound.hpp>
#include <banditcheck/checks/logs/trace_log.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/pooling/diagrams/diagram_file.hpp>
#include <banditcheck/checks/pooling/graphs/inference.hpp>
#include <banditcheck/checks/pooling/graphs/network.hpp>
#include <banditcheck/checks/pooling/inspection/inspection.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <banditcheck/checks/pooling/inspection/log_inspection.hpp>
#include <banditcheck/checks/pooling/inspection/network_inspection.hpp>
#include <cstdlib>

namespace banditcheck {
namespace {

void read_number(std::string_view text) {
  const Rational value = parse_rational(text);
  if (parse_rational(exact_text(value)) != value) std::abort();
  parse_count(text, 0, 1000);
}

void play_briefly(const Contender& contender, const Environment& environment) {
  Experiment(contender, environment, 30, {}).run({0, 1});
}

void read_name(std::string_view text) {
  if (text.starts_with('@')) {
    named_environment(text.substr(1), 1000);
  } else {
    play_briefly(parse_contender(text), named_environment("simpson", {}).environment);
  }
}

void read_environment(std::string_view text) {
  const LabelledEnvironment read = parse_environment_file(text);
  inspect(read, 100);
  parse_environment_file(environment_file_text(read));
  for (const char* policy : {"hac-ucb-star", "c-ucb-2"})
    play_briefly(parse_contender(policy), read.environment);
}

std::string as_file(std::string_view text) {
  static const int file = memfd_create("trace", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) < 0) std::abort();
  return "/proc/self/fd/" + std::to_string(file);
}

void read_trace(std::string_view text) {
  const TraceLayout layout{.actions = 5, .contexts = 2, .context_labels = {{"low", "=high"}}};
  audit(TraceLog(as_file(text), layout, Table(5, Row{1, 0}), {}), {read_policy("ucb1")});
}

void read_network(std::string_view text) {
  const Network network = parse_bif(text);
  if (network.names.size() < 3) return;
  environment_of(infer_outcome_laws(network.model, {{0}, {1}, 2}, Actions::with_observation),
                 Row(network.states[2].size()));
}

void read_diagram(std::string_view text) {
  if (!is_diagram(text)) return;
  const Diagram diagram = parse_diagram(text);
  if (diagram.names.size() < 3 || diagram.dag.size() > 50) return;
  if (!diagram.dag.is_acyclic()) std::abort();
  list_separators(diagram, {{{0}, {}, 2}, 0, Actions::hard}, nullptr);
  inspect_context(diagram, {{{0}, {1}, 2}, 0, Actions::with_observation});
}

void read_log(std::string_view text) {
  const LogFile file(as_file(text), {});
  const FittedLog log(study_log([&](const auto& visitor) { return file.read(visitor); }, 0.1), 10,
                      {});
  inspect_log(log);
  try {
    parse_environment_file(environment_file_text(log.environment));
  } catch (const std::invalid_argument&) {
    std::abort();
  }
}

void read_formula(std::string_view text) {
  const std::string written = to_text(parse_formula(text));
  if (written.size() < deepest_brackets && to_text(parse_formula(written)) != written) std::abort();
  Bound(std::string(text))(Sizes({named_environment("simpson", {}).environment, "", 100}));
}

void read_policy_file(std::string_view text) {
  play_briefly({"", parse_policy_file("fuzzed", text)},
               named_environment("simpson", {}).environment);
}

void read_reply(std::string_view text) {
  parse_reply(text, 5);
  parse_stated_chances(text);
}
void read_shard(std::string_view text) {
  std::ignore = Json(to_json(parse_results(text))).pretty();
}

}  // namespace
}  // namespace banditcheck

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace banditcheck;
  static const std::map<std::string, void (*)(std::string_view)> readers{
      {"number", read_number},   {"name", read_name},       {"environment", read_environment},
      {"trace", read_trace},     {"network", read_network}, {"reply", read_reply},
      {"shard", read_shard},     {"formula", read_formula}, {"policy", read_policy_file},
      {"dagitty", read_diagram}, {"dot", read_diagram},     {"log", read_log}};
  static const auto reader = readers.at(std::getenv("BANDITCHECK_FUZZ"));
  try {
    reader({data, size});
  } catch (const std::invalid_argument&) {
    return 0;
  }
  return 0;
}
