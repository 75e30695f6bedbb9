#include <banditcheck/checks/pooling/graphs/elimination_order.hpp>
#include <banditcheck/checks/pooling/graphs/inference.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <algorithm>
#include <list>

namespace banditcheck {
namespace {

struct Factor {
  std::vector<Node> nodes;
  /// By joint state. One denominator for all spares a greatest common divisor in every step.
  std::vector<Integer> numerators = {};
  Integer denominator = 1;
};

void require_small(double size) {
  if (size > largest_factor) {
    refuse("exact inference needs a table of {} entries, past the limit of {}", readable(size),
           with_commas(largest_factor));
  }
}

/// How to get the joint law of some nodes, with the action either set or left alone.
class Elimination {
 public:
  Elimination(const CausalModel& model, const Nodes& wanted, const Nodes& set_nodes)
      : model_(model), set_nodes_(set_nodes), wanted_(wanted) {
    const Dag dag = after_setting(set_nodes, model.dag);
    relevant_ = dag.ancestors(wanted);
    require_small(joint_states(model, wanted));
    EliminationOrder order = plan_elimination(model, dag, wanted, largest_factor);
    require_small(order.largest_table);
    order_ = std::move(order.nodes);
  }

  /// The product of what is left once all other nodes are summed out.
  [[nodiscard]] Factor run() const {
    std::list<Factor> factors;
    for (const Node node : relevant_) {
      if (!set_nodes_.contains(node)) factors.push_back(table_of(node));
    }
    for (const Node node : order_) {
      std::list<Factor> touching;
      Nodes others;
      for (auto factor = factors.begin(); factor != factors.end();) {
        const auto current = factor++;
        if (std::ranges::count(current->nodes, node) == 0) continue;
        others.insert(current->nodes.begin(), current->nodes.end());
        touching.splice(touching.end(), factors, current);
      }
      others.erase(node);
      factors.push_back(sum_product(touching, others, {node}));
    }
    return sum_product(factors, wanted_, {});
  }

 private:
  [[nodiscard]] Factor table_of(Node node) const {
    Factor factor{model_.dag.parents[node]};
    factor.nodes.push_back(node);
    for (const Row& row : model_.tables[node]) {
      for (const Rational& chance : row)
        factor.denominator = lcm(factor.denominator, chance.denominator());
    }
    for (const Row& row : model_.tables[node]) {
      for (const Rational& chance : row)
        factor.numerators.emplace_back(factor.denominator / chance.denominator() *
                                       chance.numerator());
    }
    return factor;
  }

  [[nodiscard]] Factor sum_product(const std::list<Factor>& factors, const Nodes& kept,
                                   const std::vector<Node>& summed) const {
    Factor result{{kept.begin(), kept.end()}};
    for (const Factor& factor : factors) result.denominator *= factor.denominator;
    Integer product;
    Assignment assignment(model_.dag.size());
    do {
      Integer& sum = result.numerators.emplace_back();
      do {
        product = 1;
        for (const Factor& factor : factors)
          product *= factor.numerators[model_.joint_state(factor.nodes, assignment)];
        sum += product;
      } while (model_.advance(summed, assignment));
    } while (model_.advance(result.nodes, assignment));
    return result;
  }

  const CausalModel& model_;
  Nodes set_nodes_;
  Nodes wanted_;
  Nodes relevant_;
  std::vector<Node> order_;
};

}  // namespace

OutcomeLaws infer_outcome_laws(const CausalModel& model, const JointRoles& roles, Actions actions) {
  Nodes seen = roles.context;
  seen.insert(roles.reward);
  Nodes with_action = seen;
  with_action.insert(roles.action.begin(), roles.action.end());
  std::vector<Elimination> plans{{model, with_action, roles.action}};
  if (actions == Actions::with_observation) plans.emplace_back(model, seen, Nodes());

  const auto interventions = static_cast<std::size_t>(joint_states(model, roles.action));
  OutcomeLaws laws(interventions + plans.size() - 1,
                   Table(static_cast<std::size_t>(joint_states(model, roles.context)),
                         Row(model.states(roles.reward))));
  for (const Elimination& plan : plans) {
    const Factor joint = plan.run();
    Assignment assignment(model.dag.size());
    do {
      const Action action =
          &plan == &plans.front() ? model.joint_state(roles.action, assignment) : interventions;
      laws[action][model.joint_state(roles.context, assignment)][assignment[roles.reward]] =
          Rational(joint.numerators[model.joint_state(joint.nodes, assignment)], joint.denominator);
    } while (model.advance(joint.nodes, assignment));
  }
  return laws;
}

}  // namespace banditcheck
