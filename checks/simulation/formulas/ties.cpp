#include <banditcheck/checks/simulation/formulas/ties.hpp>

#include <algorithm>
#include <bit>

namespace banditcheck {
namespace {

/// The bits i of the mask for which `holds(start + i)`.
template <class Test>
std::uint64_t those_where(std::uint64_t mask, Action start, const Test& holds) {
  std::uint64_t kept = 0;
  for (; mask != 0; mask &= mask - 1) {
    const int bit = std::countr_zero(mask);
    kept |= std::uint64_t{holds(start + static_cast<Action>(bit))} << bit;
  }
  return kept;
}

}  // namespace

void Ties::sort_into_kinds() {
  std::vector<Residue> inputs(facts_.actions.size(), Residue::of_whole(0));
  states_.clear();
  for (const NodeId id : graph_.closure({rule_}, true)) {
    const GraphNode& node = graph_[id];
    if (node.op != Op::input || !node.shape.per_action) continue;
    if (node.input == Input::state) states_.push_back(id);
    const std::vector<Residue>& features =
        node.reads.own_regressions() ? sheet_.plan.squared_guesses : sheet_.plan.guess_names;
    for (Action a = 0; node.reads.regressions() && a < inputs.size(); ++a)
      inputs[a] = Residue::of_unknown(Op::input, inputs[a], features[a], inputs[a]);
    if (node.input != Input::guess && node.input != Input::frozen) continue;
    sheet_.plan.layout.for_each_cell(node.shape, [&](Action a, Context z) {
      inputs[a] = Residue::of_unknown(Op::input, inputs[a], residue(id, a, z), inputs[a]);
    });
  }
  // An action whose inputs have no residue is a kind of its own.
  for (const Residue kind : inputs)
    kinds_.push_back(kind.hash() != 0 ? kind.hash() : kinds_.size());
}

bool Ties::have_equal_state(Action one, Action other) {
  return std::ranges::all_of(states_, [&](NodeId id) {
    const Enclosure a = sheet_.at({id, one});
    const Enclosure b = sheet_.at({id, other});
    if (!(a.low <= b.high && b.low <= a.high)) return false;
    return (a.low == a.high && b.low == b.high) ||
           by_interval(id, one, 0).is_same(by_interval(id, other, 0));
  });
}

std::uint64_t Ties::not_twins(NodeId id, Action first, Action start, std::uint64_t rivals) {
  const Reads reads = sheet_.plan.own_reads[id];
  if (reads.any_of({Input::action, Input::frequency, Input::pending})) return rivals;
  if (kinds_.empty() && reads.any_of({Input::guess, Input::frozen, Input::state}))
    sort_into_kinds();
  std::uint64_t twins = rivals;
  if (reads.action_tallies())
    twins = those_where(twins, start, [&](Action rival) { return facts_.alike(first, rival); });
  if (reads.window())
    twins = those_where(twins, start,
                        [&](Action rival) { return facts_.in_window().alike(first, rival); });
  if (reads.any_of({Input::guess, Input::frozen}))
    twins = those_where(twins, start, [&](Action rival) { return kinds_[rival] == kinds_[first]; });
  if (reads.any_of({Input::state}))
    twins = those_where(twins, start, [&](Action rival) { return have_equal_state(first, rival); });
  return rivals & ~twins;
}

bool Ties::are_all_tied(Action first, std::span<const std::uint64_t> mask) {
  const double low = sheet_.at({rule_, first}).low;
  const auto may_pass = [&](Action rival) {
    return sheet_.at({rule_, rival}).high > low && !are_equal({rule_, first}, {rule_, rival});
  };
  for (Action start = first / 64 * 64; start < facts_.actions.size(); start += 64) {
    std::uint64_t rivals = mask[start / 64];
    if (start <= first) rivals &= rivals - 1;
    // Where a choice takes the same side for both, only that side need be the same.
    NodeId id = rule_;
    while (graph_[id].op == Op::choose && !graph_[id].is_constant()) {
      const RowPlace condition = sheet_.place_of(graph_[id].operands[0]);
      const bool fails = sheet_.at(condition, first, 0).is_false();
      const auto parts_ways = [&](Action rival) {
        return sheet_.at(condition, rival, 0).is_false() != fails;
      };
      const std::uint64_t apart = condition.shape == 0 ? 0 : those_where(rivals, start, parts_ways);
      if (those_where(apart, start, may_pass) != 0) return false;
      rivals &= ~apart;
      id = graph_[id].operands[fails ? 2 : 1];
    }
    if (those_where(not_twins(id, first, start, rivals), start, may_pass) != 0) return false;
  }
  return true;
}

}  // namespace banditcheck
