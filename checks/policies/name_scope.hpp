#pragma once

#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/policies/definition.hpp>
#include <map>
#include <set>

namespace banditcheck {

/// Turns a definition's formulas into nodes, knowing what each name means in the phase at hand.
/// Refusals throw `std::invalid_argument` with the position and the cause.
class NameScope {
 public:
  /// Both must outlive it. Refuses a name that is defined twice, or that is built in.
  /// `whole_states` says of each state whether to take it for a whole number.
  NameScope(Graph& graph, const Definition& definition, std::vector<bool> whole_states);

  NodeId compile(const Syntax& formula);

  /// Until `end_freezing`, these names mean their formulas. From then on they mean `slots`.
  void begin_freezing(const std::vector<NamedFormula>& names);
  void end_freezing(const std::vector<NodeId>& slots);

  /// Finds mistakes in names that nothing uses, without adding them to the graph.
  void check_unused_lets() const;

 private:
  NodeId resolve(const Syntax& name);
  NodeId expand(const std::string& key, const NamedFormula& named);
  std::optional<NodeId> built_in(const std::string& name);
  /// One that a file's own name of that spelling hides, or that no file can give.
  std::optional<NodeId> later_built_in(const Syntax& name);
  NodeId of_regression(const std::string& name);
  /// Of a function that is written out in other operations. Absent for any other.
  std::optional<NodeId> written_out(const Syntax& formula, const std::vector<NodeId>& operands);
  [[noreturn]] void refuse_unknown(const Syntax& name) const;
  NodeId call(const Syntax& formula, std::vector<NodeId> operands);
  NodeId comparison(const Syntax& formula, const std::vector<NodeId>& operands);
  NodeId choice(NodeId condition, NodeId then, NodeId otherwise, const Syntax* source = nullptr) {
    return graph_->operation(Op::choose, {condition, then, otherwise}, source);
  }
  NodeId as_truth(NodeId id);

  Graph* graph_;
  const Definition* definition_;
  std::vector<bool> whole_states_;
  const std::vector<NamedFormula>* freezing_ = nullptr;
  std::map<std::string, NodeId> frozen_;
  std::map<std::string, NodeId> expanded_;
  std::set<std::string> being_expanded_;
  std::size_t depth_ = 0;
  /// There is one draw of it, however often it is written.
  std::optional<NodeId> noise_;
};

inline Shape shape_of(Per per) { return {per == Per::action, per == Per::context}; }

}  // namespace banditcheck
