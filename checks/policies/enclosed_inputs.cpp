#include <banditcheck/checks/policies/enclosed_inputs.hpp>

namespace banditcheck {
namespace {

/// Where rewards lie in [0, 1], a pull adds from 0 to 1 to a total, and to a sum of squared
/// deviations. `share` is such a sum divided by `count`, and is at most `most`.
Enclosure share_after(double share, double count, double pulls, double most,
                      double roundings = RoundedTally::roundings) {
  Enclosure ends = Enclosure::point(share);
  if (pulls > 0) {
    const double low = share * count / (count + pulls);
    ends = {low, low + pulls / (count + pulls)};
    roundings += 2;
  }
  const double low =
      ends.low <= 2 * RoundedTally::least ? 0 : Enclosure::near(ends.low, roundings).low;
  return {low, std::min(most, Enclosure::near(ends.high, roundings).high)};
}

/// Of a total, a mean or a variance as it is, with either sign.
Enclosure tally_now(double value) {
  const Enclosure near = Enclosure::near(value, RoundedTally::roundings);
  return std::abs(value) <= 2 * RoundedTally::least ? hull(near, {}) : near;
}

/// Of a total, a mean or a variance, for rewards in any range. A pull adds at most the square of
/// the range's width to a sum of squared deviations.
Enclosure tally_in_range_after(const RoundedTally& tally, Input input, double pulls,
                               RewardRange range) {
  const Enclosure now = tally_now(tally.read(input));
  if (pulls == 0) return now;
  const bool is_variance = input == Input::variance || input == Input::context_variance;
  if (std::isinf(range.high - range.low)) {
    const RewardRange all = RewardRange::endless();
    return {is_variance ? 0 : all.low, all.high};
  }
  const auto of = [](Op op, Enclosure a, Enclosure b) { return apply(op, a, b, a); };
  const Enclosure reward{range.low, range.high};
  const Enclosure most = Enclosure::point(pulls);
  if (input == Input::total || input == Input::context_total)
    return hull(now, of(Op::add, now, of(Op::multiply, most, reward)));
  const Enclosure difference = of(Op::subtract, reward, reward);
  const Enclosure term =
      is_variance ? Enclosure{0, of(Op::multiply, difference, difference).high} : reward;
  const Enclosure share = of(Op::divide, most, of(Op::add, Enclosure::point(tally.count), most));
  Enclosure later =
      hull(now, of(Op::add, now, of(Op::multiply, share, of(Op::subtract, term, now))));
  if (is_variance) later.low = std::max(0.0, later.low);
  return later;
}

Enclosure tally_after(const RoundedTally& tally, Input input, double pulls, RewardRange range) {
  if (input == Input::count || input == Input::context_count)
    return {tally.count, tally.count + pulls};
  if (!range.is_unit()) return tally_in_range_after(tally, input, pulls, range);
  if (input == Input::mean || input == Input::context_mean)
    return share_after(tally.mean, tally.count, pulls, 1);
  if (input == Input::total || input == Input::context_total) {
    return {share_after(tally.total, 1, 0, tally.count).low,
            std::min(tally.count + pulls,
                     Enclosure::near(tally.total + pulls, RoundedTally::roundings + 1).high)};
  }
  return share_after(tally.variance, tally.count, pulls, 0.25);
}

}  // namespace

Enclosure EnclosedInputs::operator()(const GraphNode& node, NodeId id, Action action,
                                     Context context) const {
  if (node.is_constant()) return setting.constant_enclosures[id];
  const double pulls = action >= box.first && action <= box.last ? box.pulls : 0;
  switch (node.input) {
    case Input::round: {
      const auto round = static_cast<double>(facts.rounds + 1);
      return {round, round + box.rounds};
    }
    case Input::action:
      return Enclosure::point(static_cast<double>(action));
    case Input::context:
      return Enclosure::point(static_cast<double>(context));
    case Input::guess:
      return setting.guess_enclosures[action * setting.contexts() + context];
    case Input::frozen:
    case Input::state:
      return slots[node.slot]->enclosures[slots[node.slot]->index(action, context)];
    case Input::pending:
    case Input::learned:
    case Input::features:
    case Input::recent_count:
      return Enclosure::point(facts.read(node.input, action, context));
    case Input::recent_total:
    case Input::recent_mean:
      return tally_now(facts.read(node.input, action, context));
    case Input::frequency:
      return share_after(facts.read(node.input, action, context), facts.actions[action].count,
                         pulls, 1);
    default:
      break;
  }
  if (node.reads.regressions()) return facts.regressions.enclosure(node.input, action);
  if (!node.shape.per_context)
    return tally_after(facts.actions[action], node.input, pulls, facts.rewards);
  const bool is_reachable = box.reachable != nullptr && (*box.reachable)[context];
  return tally_after(facts.contexts[context], node.input, is_reachable ? box.rounds : 0,
                     facts.rewards);
}

}  // namespace banditcheck
