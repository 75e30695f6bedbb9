#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <cstring>

namespace banditcheck {

template <class Number>
Machine<Number>::Machine(const Graph& graph, const std::vector<NodeId>& roots, std::size_t actions,
                         std::size_t contexts, bool loads_constants)
    : actions_(actions), contexts_(contexts), places_(graph.size()) {
  constexpr std::size_t most_values = 40'000'000;
  const std::size_t padded_actions = (actions + lanes - 1) / lanes * lanes;
  std::size_t used = 0;
  for (const NodeId id : graph.closure(roots, loads_constants)) {
    const GraphNode& node = graph[id];
    const std::size_t rows = node.shape.per_action ? padded_actions : lanes;
    const Place place{used, node.shape.per_action ? 1U : 0U, node.shape.per_context ? rows : 0,
                      node.shape.per_context ? contexts : 1};
    places_[id] = place;
    used += rows * place.columns;
    if (node.op == Op::number || node.op == Op::input || (loads_constants && node.is_constant())) {
      leaves_.push_back({&node, id, node.change, place});
      if (node.change != Change::none) changing_leaves_.push_back(leaves_.back());
      continue;
    }
    Step step{node.op,
              node.fold,
              node.change,
              node.is_whole,
              graph.is_sharp(node),
              place,
              {place, place, place},
              used};
    for (std::size_t i = 0; i < step.in.size() && node.arity > 0; ++i)
      step.in.at(i) = places_[node.operands.at(i)];
    if (lanes > 1 && is_costly(node.op)) used += 3 * rows * place.columns;
    (node.is_random ? random_steps_ : steps_).push_back(step);
    if (!node.is_random && node.change != Change::none) changing_steps_.push_back(step);
  }
  if (used > most_values)
    refuse("at these sizes the policy's formulas are past the limit of 40,000,000 values");
  if constexpr (lanes > 1) {
    values_.assign(used, undefined);  // No operand equals this, so nothing is remembered yet.
  } else {
    values_.resize(used);
  }
}

/// The loops of `run`. All is inlined into one function for each kind of processor.
template <class Number>
struct Machine<Number>::Kernel {
  Machine& machine;
  Number* values = machine.values_.data();

  [[nodiscard]] double drawn(Op op, double a, double b) const {
    if (op == Op::draw_uniform) return machine.random_->uniform();
    if (op == Op::draw_normal) return b >= 0 ? a + b * machine.random_->normal() : undefined;
    return a > 0 && b > 0 && std::isfinite(a + b) ? machine.random_->beta(a, b) : undefined;
  }

  [[gnu::always_inline]] Number one(const Step& step, std::size_t action,
                                    std::size_t context) const {
    const Number a = values[step.in[0].at(action, context)];
    const Number b = values[step.in[1].at(action, context)];
    const Number c = values[step.in[2].at(action, context)];
    if constexpr (lanes == 1) {
      const Enclosure result = apply(step.op, a, b, c, step.is_sharp ? 0 : machine.tolerance);
      return step.is_whole ? Enclosure{std::ceil(result.low), std::floor(result.high)} : result;
    } else {
      if (step.op < Op::power) return apply(step.op, a, b, c);
      if (is_draw(step.op)) return drawn(step.op, a, b);
      const std::size_t cell = step.out.at(action, context);
      double* last = values + step.memory + 3 * (cell - step.out.first);
      if (last[0] == a && last[1] == b && last[2] == c) return values[cell];
      last[0] = a;
      last[1] = b;
      last[2] = c;
      return apply(step.op, a, b, c);
    }
  }

  template <Op op>
  [[gnu::always_inline]] void in_lanes(const Step& step, std::size_t context) const {
    const double* a = values + step.in[0].at(0, context);
    const double* b = values + step.in[1].at(0, context);
    const double* c = values + step.in[2].at(0, context);
    const std::array steps{lanes * step.in[0].action_step, lanes * step.in[1].action_step,
                           lanes * step.in[2].action_step};
    double* out = values + step.out.at(0, context);
    for (const double* end = out + machine.actions_; out < end;
         out += lanes, a += steps[0], b += steps[1], c += steps[2]) {
      // No result overlaps an operand.
#pragma omp simd
      for (std::size_t lane = 0; lane < lanes; ++lane)
        out[lane] = apply(op, a[lane], b[lane], c[lane]);
    }
  }

  [[gnu::always_inline]] void for_all_actions(const Step& step, std::size_t context) const {
    if constexpr (lanes > 1) {
      switch (step.op) {
        case Op::add:
          return in_lanes<Op::add>(step, context);
        case Op::subtract:
          return in_lanes<Op::subtract>(step, context);
        case Op::multiply:
          return in_lanes<Op::multiply>(step, context);
        case Op::divide:
          return in_lanes<Op::divide>(step, context);
        case Op::min:
          return in_lanes<Op::min>(step, context);
        case Op::max:
          return in_lanes<Op::max>(step, context);
        case Op::less:
          return in_lanes<Op::less>(step, context);
        case Op::less_equal:
          return in_lanes<Op::less_equal>(step, context);
        case Op::choose:
          return in_lanes<Op::choose>(step, context);
        case Op::sqrt:
          return in_lanes<Op::sqrt>(step, context);
        default:
          break;
      }
    }
    for (std::size_t action = 0; action < machine.actions_; ++action)
      values[step.out.at(action, context)] = one(step, action, context);
  }

  template <Op fold>
  [[gnu::always_inline]] Number folded(const Number* term, std::size_t stride,
                                       std::size_t terms) const {
    Number result = *term;
    while (--terms > 0) result = apply(fold, result, *(term += stride), result);
    return result;
  }

  [[gnu::always_inline]] Number reduced(const Step& step, std::size_t action,
                                        std::size_t context) const {
    const bool over_actions = step.op == Op::over_actions;
    const Number* first =
        values + (over_actions ? step.in[0].at(0, context) : step.in[0].at(action, 0));
    const std::size_t stride = over_actions ? step.in[0].action_step : step.in[0].context_step;
    const std::size_t terms = over_actions ? machine.actions_ : machine.contexts_;
    if (step.fold == Op::max) return folded<Op::max>(first, stride, terms);
    if (step.fold == Op::min) return folded<Op::min>(first, stride, terms);
    const Number sum = folded<Op::add>(first, stride, terms);
    if constexpr (lanes == 1) {
      if (step.is_whole) return {std::ceil(sum.low), std::floor(sum.high)};
    }
    return sum;
  }

  [[gnu::always_inline]] void in_column(const Step& step, std::size_t action,
                                        std::size_t context) const {
    const bool is_shared = step.out.action_step == 0;
    if (is_shared || (step.change == Change::of_action && action != everywhere)) {
      const std::size_t row = is_shared ? 0 : action;
      const Number value =
          is_reduction(step.op) ? reduced(step, row, context) : one(step, row, context);
      if (is_shared) return machine.set_for_all(step.out.at(0, context), value);
      values[step.out.at(row, context)] = value;
    } else if (is_reduction(step.op)) {
      for (std::size_t row = 0; row < machine.actions_; ++row)
        values[step.out.at(row, 0)] = reduced(step, row, 0);
    } else {
      for_all_actions(step, context);
    }
  }

  [[gnu::always_inline]] void run(const std::vector<Step>& steps, std::size_t action,
                                  std::size_t context) const {
    for (const Step& step : steps) {
      const bool is_one_column = step.change == Change::of_context && context != everywhere;
      const std::size_t end = is_one_column ? context + 1 : step.out.columns;
      for (std::size_t z = is_one_column ? context : 0; z < end; ++z) in_column(step, action, z);
    }
  }

#ifdef __x86_64__
  /// Twice as wide, with the very same results.
  [[gnu::target("avx2")]] void run_wide(const std::vector<Step>& steps, std::size_t action,
                                        std::size_t context) const {
    run(steps, action, context);
  }
#endif
};

template <class Number>
void Machine<Number>::run(const std::vector<Step>& steps, std::size_t action, std::size_t context) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return Kernel{*this}.run_wide(steps, action, context);
#endif
  Kernel{*this}.run(steps, action, context);
}

template class Machine<double>;
template class Machine<Enclosure>;

}  // namespace banditcheck
