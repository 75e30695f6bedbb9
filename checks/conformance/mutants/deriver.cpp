#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/mutants/further_bugs.hpp>

#include <banditcheck/checks/conformance/mutants/bug_kinds.hpp>
#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <cmath>
#include <iterator>
#include <limits>
#include <ranges>
#include <set>

namespace banditcheck {
namespace {

constexpr double small_change = 0.15;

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

/// The chances of exploring and the temperatures that are plain numbers. Users count on being told
/// when one of these is off.
std::vector<std::optional<double>> dials_of(const CompiledPolicy& policy) {
  std::vector<std::optional<double>> dials;
  for (const CompiledPhase& phase : policy.phases) {
    const auto chance = phase.explore ? policy.graph.literal_value(*phase.explore) : std::nullopt;
    dials.push_back(chance ? std::optional(std::min(1.0, *chance)) : std::nullopt);
    if (phase.exponent && policy.graph[*phase.exponent].op == Op::divide)
      dials.push_back(policy.graph.literal_value(policy.graph[*phase.exponent].operands[1]));
  }
  return dials;
}

class MutantDeriver {
 public:
  explicit MutantDeriver(const PolicyFile& policy)
      : policy_(policy),
        texts_(formulas_by_place(policy->definition)),
        numbers_(numbers_in(policy->definition)),
        seen_{{policy->digest, ""}} {}

  std::vector<Mutant> derive(RewardRange rewards) {
    constexpr std::size_t most_parts = 1000;
    Definition working = policy_->definition;
    std::vector<Syntax*> parts;
    working.for_each_formula([&](const std::string& place, Syntax& formula) {
      if (!is_mere_word(policy_->definition, place)) list_parts(formula, parts);
    });
    if (parts.size() > most_parts)
      refuse("{} is past the limit of 1,000 numbers, names and operations for deriving mutants",
             policy_->name);
    add_bugs(with_each_known_bug(working, rewards));
    for (const auto& [place, text] : texts_) add_small_changes(place, parse_formula(text));
    const Strings own_names = names_given();
    for (Syntax* part : parts) {
      for (Syntax& wrong : miswritings_of(*part, own_names)) {
        if (is_too_fine(*part, wrong)) continue;
        const bool is_relation = part->kind == Syntax::Kind::comparison &&
                                 wrong.operands.size() == part->operands.size();
        std::swap(*part, wrong);  // Swapping back puts the operands where `parts` has them.
        add(working, {.policy = {}, .differs_only_at_ties = is_relation});
        std::swap(*part, wrong);
      }
    }
    return std::move(mutants_);
  }

  std::vector<Mutant> derive_only(std::vector<BuggyDefinition> bugs) {
    add_bugs(std::move(bugs));
    return std::move(mutants_);
  }

 private:
  void add_bugs(std::vector<BuggyDefinition> bugs) {
    for (auto& [definition, bug, slip] : bugs) add(std::move(definition), {{}, bug, slip});
  }

  /// Naming a number that is nearly the same is a small change, which `add_small_changes` decides
  /// on.
  [[nodiscard]] bool is_too_fine(const Syntax& right, const Syntax& wrong) const {
    const auto value_of = [this](const Syntax& name) {
      const auto number = std::ranges::find(numbers_, name.symbol, &WrittenNumber::name);
      const bool is_plain =
          name.kind == Syntax::Kind::name && number != numbers_.end() && !number->counts_plays;
      return is_plain ? number->value : std::numeric_limits<double>::quiet_NaN();
    };
    return policy_->has_draws() && std::abs(value_of(wrong) / value_of(right) - 1) < small_change;
  }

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
      changes.push_back(place == last_rule ? text
                                           : fmt::format("{} = {}", short_name_of(place), text));
    }
    return join(changes, "; ");
  }

  void add_small_changes(const std::string& place, const Syntax& formula) {
    const bool is_parameter = short_name_of(place) != place || place.ends_with(": explore");
    if (!is_parameter || formula.kind == Syntax::Kind::name ||
        formula.kind == Syntax::Kind::comparison || is_mere_word(policy_->definition, place))
      return;
    // Bets priced by draws are too blunt for so small a change of, say, a prior.
    const bool has_draws = policy_->has_draws();
    for (const double factor : {1 - small_change, 1 + small_change}) {
      PolicyFile changed;
      try {
        changed = with_scaled(*policy_, place, factor);
      } catch (const std::invalid_argument&) {
        return;  // One more operation took it past a limit.
      }
      const bool turns_a_dial = dials_of(*changed) != dials_of(*policy_);
      if (!has_draws || turns_a_dial)
        add(changed->definition, {.policy = {}, .must_be_excluded = turns_a_dial});
    }
  }

  /// A bug is kept beside one with the same formulas, for the sake of its name.
  bool is_new(const Mutant& mutant) {
    if (mutant.slip == Slip::transposed_marginals) return policy_->reads.any_of({Input::guess});
    if (mutant.slip != Slip::none) return true;
    const std::string& digest = mutant.policy->digest;
    if (digest == policy_->digest) return false;
    const bool has_new_formulas = seen_.emplace(digest, "").second;
    return mutant.bug ? seen_.emplace(digest, mutant.bug->name).second : has_new_formulas;
  }

  void add(Definition definition, Mutant mutant) {
    if (definition.phases.empty()) return;
    std::string name = change_in(definition);
    if (name.empty() && mutant.bug) name = mutant.bug->description;
    mutant.keeps_own_state = definition.states.size() > policy_->definition.states.size() ||
                             definition.flaw != Flaw::none;
    try {
      mutant.policy = std::make_shared<CompiledPolicy>(name, std::move(definition));
    } catch (const std::invalid_argument&) {
      return;  // It is no policy at all.
    }
    if (!is_new(mutant) || (mutant.policy->is_random && !policy_->is_random)) return;
    mutant.differs_only_at_ties =
        mutant.differs_only_at_ties &&
        shape_without_strictness(mutant.policy->graph) == shape_without_strictness(policy_->graph);
    mutants_.push_back(std::move(mutant));
  }

  const PolicyFile& policy_;
  std::map<std::string, std::string> texts_;
  std::vector<WrittenNumber> numbers_;
  /// Digests, each with the name of a bug or with none.
  std::set<std::pair<std::string, std::string>> seen_;
  std::vector<Mutant> mutants_;
};

}  // namespace

std::vector<Mutant> derive_mutants(const PolicyFile& policy, RewardRange rewards) {
  return MutantDeriver(policy).derive(rewards);
}

std::vector<Mutant> derive_known_bugs(const PolicyFile& policy, RewardRange rewards) {
  std::vector<BuggyDefinition> bugs = with_each_known_bug(policy->definition, rewards);
  std::ranges::move(with_each_further_bug(policy->definition), std::back_inserter(bugs));
  return MutantDeriver(policy).derive_only(std::move(bugs));
}

}  // namespace banditcheck
