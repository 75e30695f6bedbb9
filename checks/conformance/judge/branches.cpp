#include <banditcheck/checks/conformance/judge/branches.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace banditcheck {
namespace {

/// As `n < warm` is, when `warm` is 0.
bool is_switched_off(const Graph& graph, const CompiledPhase& phase) {
  const GraphNode& node = graph[phase.value];
  const GraphNode& left = graph[node.operands[0]];
  return phase.rule == Rule::play && node.op == Op::less && left.op == Op::input &&
         left.input == Input::count && graph.literal_value(node.operands[1]).value_or(1) <= 0;
}

/// A chain of comparisons is one formula, and so is a `max` of many. This is the node's place in
/// it.
std::size_t link_of(const Graph& graph, NodeId id) {
  const Syntax& formula = *graph[id].source;
  std::size_t link = 0;
  for (NodeId earlier = 0; earlier < id; ++earlier)
    link += graph[earlier].source == &formula ? 1 : 0;
  return std::min(link, formula.operands.size() - 2);
}

class BranchLister {
 public:
  explicit BranchLister(const CompiledPolicy& policy) : policy_(policy), graph_(policy.graph) {}

  std::vector<Branch> list() {
    for (phase_ = 0; phase_ < policy_.phases.size(); ++phase_) {
      const CompiledPhase& phase = policy_.phases[phase_];
      stage_ = Stage::rule;
      if (!is_switched_off(graph_, phase)) add(Branch::Kind::phase, phase.value, "");
      if (phase.explore && !graph_.literal_value(*phase.explore)) {
        add(Branch::Kind::explores, *phase.explore, "it may explore");
        add(Branch::Kind::follows_rule, *phase.explore, "it may follow its rule, and not explore");
      }
      if (policy_.window && shows_window())
        add(Branch::Kind::forgets, *policy_.window, "an outcome has left the window");
      for (const Stage stage : stages) {
        stage_ = stage;
        for (const NodeId id : graph_.closure(roots_that_matter())) add_sides(id);
      }
    }
    return std::move(branches_);
  }

 private:
  /// What the state or a frozen value took from the window shows in the last phase.
  [[nodiscard]] bool shows_window() const {
    const auto reads_it = [this](const CompiledPhase& phase) {
      return std::ranges::any_of(phase.roots(),
                                 [this](NodeId id) { return graph_[id].reads.window(); });
    };
    return reads_it(policy_.phases[phase_]) ||
           (phase_ + 1 == policy_.phases.size() && std::ranges::none_of(policy_.phases, reads_it));
  }

  /// The state may keep what no move depends on.
  [[nodiscard]] std::vector<NodeId> roots_that_matter() const {
    if (stage_ != Stage::start && stage_ != Stage::updates) return policy_.roots_of(phase_, stage_);
    // An update is one decision in whichever phase it is made, so it stands under the last.
    if (phase_ != (stage_ == Stage::start ? 0 : policy_.phases.size() - 1)) return {};
    std::vector<NodeId> read;
    for (std::size_t phase = 0; phase < policy_.phases.size(); ++phase) {
      for (const Stage stage : {Stage::freeze, Stage::condition, Stage::rule})
        std::ranges::copy(policy_.roots_of(phase, stage), std::back_inserter(read));
    }
    std::set<std::size_t> slots;
    std::vector<NodeId> roots;
    while (!read.empty()) {
      for (const NodeId id : graph_.closure(std::exchange(read, {}))) {
        const GraphNode& node = graph_[id];
        if (node.op != Op::input || node.input != Input::state || !slots.insert(node.slot).second)
          continue;
        read.push_back(policy_.phases.back().updates[node.slot].value);
        roots.push_back(stage_ == Stage::start ? policy_.starts[node.slot].value : read.back());
      }
    }
    return roots;
  }

  void add(Branch::Kind kind, NodeId id, const std::string& words) {
    const bool is_of_state = stage_ == Stage::start || stage_ == Stage::updates;
    const std::string name =
        fmt::format("{}{}{}", is_of_state ? "state" : fmt::format("phase {}", phase_ + 1),
                    words.empty() ? "" : ": ", words);
    const auto is_same = [&](const Branch& other) {
      return other.name == name && other.node == id && other.stage == stage_;
    };
    // What both the `while` and the rule read is one decision, and the rule's use shows in moves.
    std::erase_if(branches_, [&](const Branch& other) {
      return stage_ == Stage::rule && other.stage == Stage::condition && other.name == name &&
             other.node == id;
    });
    if (std::ranges::none_of(branches_, is_same))
      branches_.push_back({kind, phase_, stage_, id, name});
  }

  void add_condition(NodeId id, std::string text) {
    const auto& lets = policy_.definition.lets;
    const auto let = std::ranges::find(lets, graph_[id].source,
                                       [](const NamedFormula& named) { return &named.formula; });
    if (let != lets.end() && is_comparison(graph_[id].op)) {
      std::string words = let->name;
      std::ranges::replace(words, '_', ' ');
      text = fmt::format("{} ({})", words, text);
    }
    add(Branch::Kind::holds, id, text + " holds");
    add(Branch::Kind::fails, id, text + " fails");
  }

  void add_sides(NodeId id) {
    const GraphNode& node = graph_[id];
    const CompiledPhase& phase = policy_.phases[phase_];
    // The sides of a whole `play` rule are its phase and the next.
    const bool is_whole_rule =
        phase.rule == Rule::play && stage_ == Stage::condition && id == phase.value;
    if (node.source == nullptr || is_whole_rule) return;
    const Syntax& written = *node.source;
    if (is_comparison(node.op) && !node.is_random) {
      const std::size_t link = link_of(graph_, id);
      add_condition(id,
                    to_text({Syntax::Kind::comparison,
                             "",
                             {written.operands[link], written.operands[link + 1]},
                             {written.relations[link] == "!=" ? "==" : written.relations[link]}}));
    } else if ((node.op == Op::min || node.op == Op::max) && !node.is_random) {
      const std::size_t link = link_of(graph_, id);
      const std::string whole = to_text(written);
      add(Branch::Kind::takes_first, id,
          whole + " takes " +
              (link == 0 ? to_text(written.operands[0])
                         : "an earlier one than " + to_text(written.operands[link + 1])));
      add(Branch::Kind::takes_second, id, whole + " takes " + to_text(written.operands[link + 1]));
    } else if (node.op == Op::choose) {
      const GraphNode& condition = graph_[node.operands[0]];
      const bool is_number =
          !is_comparison(condition.op) && condition.op != Op::choose && !condition.is_random &&
          !(condition.op == Op::input && condition.reads.any_of({Input::played, Input::seen}));
      if (is_number) add_condition(node.operands[0], to_text(written.operands[0]));
    }
  }

  const CompiledPolicy& policy_;
  const Graph& graph_;
  std::size_t phase_ = 0;
  Stage stage_ = Stage::start;
  std::vector<Branch> branches_;
};

}  // namespace

bool Branch::belongs_to(const CompiledPolicy& policy, std::size_t other_phase,
                        Stage other_stage) const {
  return other_stage == stage &&
         (other_phase == phase || (stage == Stage::updates && policy.roots_of(other_phase, stage) ==
                                                                  policy.roots_of(phase, stage)));
}

std::vector<Branch> branches_of(const CompiledPolicy& policy) {
  return BranchLister(policy).list();
}

bool is_on_side(const Branch& branch, const Graph& graph, const Machine<double>& values,
                const Cell& cell) {
  const double value = values.at(cell.node, cell.action, cell.context);
  const auto is_passed_over = [&](std::size_t place) {
    const double operand =
        values.at(graph[cell.node].operands.at(place), cell.action, cell.context);
    return operand < value || operand > value;
  };
  switch (branch.kind) {
    case Branch::Kind::holds:
    case Branch::Kind::explores:
      return value < 0 || value > 0;
    case Branch::Kind::fails:
      return value == 0;
    case Branch::Kind::takes_first:
      return is_passed_over(1);
    case Branch::Kind::takes_second:
      return is_passed_over(0);
    case Branch::Kind::follows_rule:
      return value < 1;
    case Branch::Kind::phase:
    case Branch::Kind::forgets:
      break;
  }
  return true;
}

}  // namespace banditcheck
