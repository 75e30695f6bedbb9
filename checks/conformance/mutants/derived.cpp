#include <algorithm>
#include <banditcheck/checks/conformance/mutants/bug_kinds.hpp>
#include <banditcheck/checks/conformance/mutants/derived.hpp>
#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <ranges>
#include <set>

namespace banditcheck {
namespace {

std::map<std::string, std::string> formulas_by_place(Definition definition) {
  std::map<std::string, std::string> texts;
  definition.for_each_formula(
      [&texts](const std::string& place, Syntax& formula) { texts[place] = to_text(formula); });
  return texts;
}

/// The parts of a formula, each before its operands.
void list_parts(Syntax& formula, std::vector<Syntax*>& parts) {
  parts.push_back(&formula);
  for (Syntax& operand : formula.operands) list_parts(operand, parts);
}

/// Equal for graphs that differ only in whether comparisons of fractions are strict.
std::multiset<std::string> shape_without_strictness(const Graph& graph) {
  std::multiset<std::string> shape;
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Op op =
        graph[id].op == Op::less_equal && !graph.is_sharp(graph[id]) ? Op::less : graph[id].op;
    shape.insert(fmt::format("{} {} {}", id, static_cast<int>(op), graph[id].operands[0]));
  }
  return shape;
}

class MutantDeriver {
 public:
  MutantDeriver(const PolicyFile& policy, bool has_tolerance)
      : policy_(policy),
        has_tolerance_(has_tolerance),
        texts_(formulas_by_place(policy->definition)),
        seen_{policy->digest} {}

  DerivedMutants derive() {
    constexpr std::size_t most_parts = 1000;
    Definition working = policy_->definition;
    std::vector<Syntax*> parts;
    working.for_each_formula(
        [&parts](const std::string& /*place*/, Syntax& formula) { list_parts(formula, parts); });
    if (parts.size() > most_parts)
      refuse("{} is past the limit of 1,000 numbers, names and operations for deriving mutants",
             policy_->name);

    for (auto& [definition, bug] : with_each_bug_kind(working))
      add(std::move(definition), bug, false);
    const Strings own_names = names_given();
    for (Syntax* part : parts) {
      for (Syntax& wrong : miswritings_of(*part, own_names)) {
        const bool is_relation = part->kind == Syntax::Kind::comparison &&
                                 wrong.operands.size() == part->operands.size();
        std::swap(*part, wrong);  // Swapping back puts the operands where `parts` has them.
        add(working, {}, is_relation);
        std::swap(*part, wrong);
      }
    }
    return std::move(derived_);
  }

 private:
  [[nodiscard]] Strings names_given() const {
    Strings names;
    for (const NamedFormula& let : policy_->definition.lets) names.push_back(let.name);
    for (const StateDefinition& state : policy_->definition.states) names.push_back(state.name);
    for (const PhaseDefinition& phase : policy_->definition.phases) {
      for (const NamedFormula& frozen : phase.freeze) names.push_back(frozen.name);
    }
    return names;
  }

  /// Empty if more than its formulas changed.
  [[nodiscard]] std::string change_in(const Definition& mutant) const {
    const auto texts = formulas_by_place(mutant);
    if (!std::ranges::equal(std::views::keys(texts), std::views::keys(texts_))) return "";
    const std::string last_rule =
        fmt::format("phase {}: {}", mutant.phases.size(), name_of(mutant.phases.back().rule));
    Strings changes;
    for (const auto& [place, text] : texts) {
      if (text == texts_.at(place)) continue;
      changes.push_back(
          place == last_rule
              ? text
              : fmt::format("{} = {}", place.starts_with("let: ") ? place.substr(5) : place, text));
    }
    return join(changes, "; ");
  }

  void add(Definition definition, const std::optional<KnownBug>& bug, bool is_relation) {
    if (definition.phases.empty()) return;
    std::string name = change_in(definition);
    if (name.empty() && bug) name = bug->description;
    PolicyFile mutant;
    try {
      mutant = std::make_shared<CompiledPolicy>(name, std::move(definition));
    } catch (const std::invalid_argument&) {
      return;  // It is no policy at all.
    }
    const Flaws::Slip slip = bug ? bug->flaws.slip : Flaws::Slip::none;
    if (slip == Flaws::Slip::transposed_marginals && !policy_->reads.any_of({Input::guess})) return;
    if (slip == Flaws::Slip::none && !seen_.insert(mutant->digest).second) return;
    if (is_relation && has_tolerance_ &&
        shape_without_strictness(mutant->graph) == shape_without_strictness(policy_->graph)) {
      ++derived_.only_in_strictness;
    } else if (policy_->is_random || !mutant->is_random) {
      derived_.mutants.push_back({mutant, bug});
    }
  }

  const PolicyFile& policy_;
  bool has_tolerance_;
  std::map<std::string, std::string> texts_;
  std::set<std::string> seen_;
  DerivedMutants derived_;
};

}  // namespace

FloatRun DerivedMutant::start(RunSetup setup) const {
  const Flaws::Slip slip = bug ? bug->flaws.slip : Flaws::Slip::none;
  if (slip == Flaws::Slip::transposed_marginals) {
    const auto given = setup.marginals;
    for (std::size_t cell = 0; cell < setup.actions * setup.contexts; ++cell) {
      setup.marginals[cell % setup.actions][cell / setup.actions] =
          given[cell / setup.contexts][cell % setup.contexts];
    }
  }
  FloatRun run(policy, std::move(setup));
  if (slip == Flaws::Slip::no_reset) {
    FloatRun::Memory leftover = run.memory();
    leftover.facts.actions.front() =
        leftover.facts.contexts.front() = {.count = 50, .total = 10, .mean = 0.2, .variance = 0.16};
    run.resume(leftover);
  }
  return run;
}

DerivedMutants derive_mutants(const PolicyFile& policy, bool has_tolerance) {
  return MutantDeriver(policy, has_tolerance).derive();
}

}  // namespace banditcheck
