#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/formula/four_lanes.hpp>
#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/text/errors.hpp>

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
    const Place place = Place::of(node.shape, used, rows, contexts);
    places_[id] = place;
    used += rows * place.columns;
    if (node.op == Op::number || node.op == Op::input || (loads_constants && node.is_constant())) {
      leaves_.push_back({&node, id, node.change, place});
      if (node.change != Change::none) changing_leaves_.push_back(leaves_.back());
      continue;
    }
    Step step{id,  node.op, node.fold, node.change, node.is_whole, place, {place, place, place},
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

/// The loops of `run`.
template <class Number>
struct Machine<Number>::Kernel {
  Machine& machine;
  Number* values = machine.values_.data();

  [[nodiscard]] double drawn(Op op, double a, double b, std::size_t action) const {
    if (op == Op::draw_uniform) return machine.random_->uniform();
    if (op == Op::draw_toss) return a >= 0 && a <= 1 ? machine.random_->uniform() : undefined;
    if (op == Op::draw_noise) return machine.noise_[action];
    if (op == Op::draw_gamma)
      return a > 0 && b >= 0 && std::isfinite(a) ? b * machine.random_->gamma(a) : undefined;
    if (op == Op::draw_normal) return b >= 0 ? a + b * machine.random_->normal() : undefined;
    return a > 0 && b > 0 && std::isfinite(a + b) ? machine.random_->beta(a, b) : undefined;
  }

  [[nodiscard, gnu::always_inline]] Number one(const Step& step, std::size_t action,
                                               std::size_t context) const {
    const Number a = values[step.in[0].at(action, context)];
    const Number b = values[step.in[1].at(action, context)];
    const Number c = values[step.in[2].at(action, context)];
    if constexpr (lanes == 1) {
      const Enclosure result = apply(step.op, a, b, c);
      return step.is_whole ? Enclosure{std::ceil(result.low), std::floor(result.high)} : result;
    } else {
      if (step.op < Op::power) return apply(step.op, a, b, c);
      if (is_draw(step.op)) return drawn(step.op, a, b, action);
      const std::size_t cell = step.out.at(action, context);
      double* last = values + step.memory + 3 * (cell - step.out.first);
      if (last[0] == a && last[1] == b && last[2] == c) return values[cell];
      last[0] = a;
      last[1] = b;
      last[2] = c;
      return apply(step.op, a, b, c);
    }
  }

  [[gnu::always_inline]] void for_all_actions(const Step& step, std::size_t context) const {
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

  [[nodiscard, gnu::always_inline]] Number reduced(const Step& step, std::size_t action,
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

  [[gnu::noinline]] void in_column(const Step& step, std::size_t action,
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

  void run(const Step& step, std::size_t action, std::size_t context) const {
    const bool is_one_column = step.change == Change::of_context && context != everywhere;
    const std::size_t end = is_one_column ? context + 1 : step.out.columns;
    for (std::size_t z = is_one_column ? context : 0; z < end; ++z) in_column(step, action, z);
  }

#ifdef __x86_64__
  template <Op op>
  [[gnu::target("avx2"), gnu::always_inline]] void in_lanes(const Step& step,
                                                            std::size_t action) const {
    const auto& [a, b, c] = step.in;
    if (step.change == Change::of_action && action != everywhere) {
      values[step.out.first + action] =
          apply(op, values[a.at(action, 0)], values[b.at(action, 0)], values[c.at(action, 0)]);
      return;
    }
    if (step.out.action_step == 0) {
      _mm256_storeu_pd(
          values + step.out.first,
          apply_to_four<op>(_mm256_loadu_pd(values + a.first), _mm256_loadu_pd(values + b.first),
                            _mm256_loadu_pd(values + c.first)));
      return;
    }
    const double* x = values + a.first;
    const double* y = values + b.first;
    const double* z = values + c.first;
    const std::array strides{lanes * a.action_step, lanes * b.action_step, lanes * c.action_step};
    double* out = values + step.out.first;
    const double* end = out + machine.actions_;
    do {
      _mm256_storeu_pd(
          out, apply_to_four<op>(_mm256_loadu_pd(x), _mm256_loadu_pd(y), _mm256_loadu_pd(z)));
      x += strides[0];
      y += strides[1];
      z += strides[2];
    } while ((out += lanes) < end);
  }

  /// Nearly every index takes the logarithm of the clock in each round.
  [[gnu::target("avx2"), gnu::always_inline]] void logarithm(const Step& step, std::size_t action,
                                                             std::size_t context) const {
    if (step.out.action_step != 0) return run(step, action, context);
    _mm256_storeu_pd(values + step.out.first,
                     _mm256_set1_pd(apply(Op::log, values[step.in[0].first], 0.0, 0.0)));
  }

  /// Four actions at a time, with the very same results.
  [[gnu::target("avx2")]] void run_wide(std::span<const Step> steps, std::size_t action,
                                        std::size_t context) const {
    for (const Step& step : steps) {
      switch (step.out.context_step == 0 ? step.op : Op::over_contexts) {
        case Op::add:
          in_lanes<Op::add>(step, action);
          break;
        case Op::subtract:
          in_lanes<Op::subtract>(step, action);
          break;
        case Op::multiply:
          in_lanes<Op::multiply>(step, action);
          break;
        case Op::divide:
          in_lanes<Op::divide>(step, action);
          break;
        case Op::min:
          in_lanes<Op::min>(step, action);
          break;
        case Op::max:
          in_lanes<Op::max>(step, action);
          break;
        case Op::less:
          in_lanes<Op::less>(step, action);
          break;
        case Op::choose:
          in_lanes<Op::choose>(step, action);
          break;
        case Op::sqrt:
          in_lanes<Op::sqrt>(step, action);
          break;
        case Op::log:
          logarithm(step, action, context);
          break;
        default:
          run(step, action, context);
      }
    }
  }
#endif
};

template <class Number>
void Machine<Number>::run(std::span<const Step> steps, std::size_t action, std::size_t context) {
  const Kernel kernel{*this};
#ifdef __x86_64__
  if constexpr (lanes > 1) {
    if (has_four_lanes()) return kernel.run_wide(steps, action, context);
  }
#endif
  for (const Step& step : steps) kernel.run(step, action, context);
}

template Machine<double>::Machine(const Graph&, const std::vector<NodeId>&, std::size_t,
                                  std::size_t, bool);
template Machine<Enclosure>::Machine(const Graph&, const std::vector<NodeId>&, std::size_t,
                                     std::size_t, bool);
template void Machine<double>::run(std::span<const Step>, std::size_t, std::size_t);
template void Machine<Enclosure>::run(std::span<const Step>, std::size_t, std::size_t);

}  // namespace banditcheck
