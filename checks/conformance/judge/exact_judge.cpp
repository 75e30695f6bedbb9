#include <banditcheck/checks/conformance/judge/exact_judge.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace banditcheck {
namespace {

bool allows_move(Ways& ways, Way& way, Action action, const Leniency& leniency) {
  if (ExactSides* exact = ways.exact(); exact != nullptr && ways.is_surely_exact())
    return leniency.ties_first ? action == exact->run().choice() : exact->run().allows(action);
  if (ways.is_lost()) return true;
  if (!way.allows(action)) return false;
  if (!leniency.ties_first || way.is_blurred()) return true;
  std::vector moves{action};
  keep_first_of_ties(way.run(), moves);
  return !moves.empty();
}

/// How far the move's index is below the highest.
double shortfall_of(Ways& ways, Action action) {
  ExactSides* exact = ways.exact();
  if (exact == nullptr) return ways.front().shortfall(action);
  const NodeId index = exact->run().phase().value;
  const Precise own = exact->value_of({index, action});
  const Precise best = exact->value_of({index, exact->run().choice()});
  if (own.infinite() != 0 || best.infinite() != 0) return std::numeric_limits<double>::infinity();
  return PreciseArithmetic().apply(Op::subtract, best, own).enclosure().high;
}

}  // namespace

std::vector<Action> allowed_moves(Ways& ways, const Leniency& leniency) {
  ways.advance();
  if (ExactSides* exact = ways.exact(); exact != nullptr && ways.is_surely_exact())
    return leniency.ties_first ? std::vector{exact->run().choice()} : exact->run().legal_moves();
  std::vector<Action> moves(ways.front().setup().actions);
  std::iota(moves.begin(), moves.end(), Action{0});
  if (ways.is_lost()) return moves;
  std::set<Action> allowed;
  for (Way& way : ways.all()) {
    way.list_legal_moves(moves);
    if (leniency.ties_first && !way.is_blurred()) keep_first_of_ties(way.run(), moves);
    allowed.insert(moves.begin(), moves.end());
  }
  return {allowed.begin(), allowed.end()};
}

Judge::Finding ExactJudge::weigh(std::size_t /*run*/, Ways& ways, const Round& round,
                                 const StatedChances& /*stated*/) {
  const Leniency& leniency = terms_.leniency;
  if (ways.keep_if([&](Way& way) { return allows_move(ways, way, round.action, leniency); }))
    return Finding::legal;
  Deviation deviation{ways.rounds() + 1, round.action, allowed_moves(ways, leniency), ""};
  if (ways.front().phase().rule == Rule::maximise && !leniency.ties_first && !ways.is_lost()) {
    if (const double gap = shortfall_of(ways, round.action); gap < 1)
      deviation.tolerance_needed = gap;
  }
  explain(deviation, ways.front(), naming());
  deviation_ = std::move(deviation);
  return Finding::wrong;
}

}  // namespace banditcheck
