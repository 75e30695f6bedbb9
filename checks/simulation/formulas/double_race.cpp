#include <banditcheck/checks/policies/rounding_bound.hpp>
#include <banditcheck/checks/simulation/formulas/double_race.hpp>
#include <bit>
#include <numeric>

namespace banditcheck {

namespace {

/// Whether actions with equal tallies are twins.
bool reads_only_own_tallies(Reads reads) {
  return reads.action_tallies() &&
         !reads.any_of({Input::action, Input::guess, Input::frequency, Input::frozen});
}

double middle_of(Enclosure range) {
  return range.low == range.high ? range.low : range.low + (range.high - range.low) / 2;
}

}  // namespace

IndexPrograms::Loan IndexPrograms::borrow(const Setting& setting, NodeId index) {
  const Graph& graph = setting.policy->graph;
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<IndexProgram> program;
  if (auto idle = idle_.extract(index)) {
    program = std::move(idle.mapped());
  } else if (IndexProgram::can_compute(graph, index, setting.actions())) {
    program = std::make_unique<IndexProgram>(graph, index, setting.actions(), [&](NodeId id) {
      return middle_of(setting.constant_enclosures[id]);
    });
  } else {
    return nullptr;
  }
  return {program.release(), [this, index](IndexProgram* returned) {
            const std::scoped_lock again(mutex_);
            idle_.emplace(index, returned);
          }};
}

DoubleRace::DoubleRace(const Setting& setting, SimulatedFacts& facts, ExactRun& run,
                       IndexPrograms& programs)
    : inputs_{setting, facts, run.memory().slots},
      facts_(facts),
      run_(run),
      index_(run.phase().quick_value),
      reads_only_own_tallies_(reads_only_own_tallies(setting.policy->graph[index_].reads)),
      program_(programs.borrow(setting, index_)) {}

bool DoubleRace::bounds_error(Count rounds) {
  if (facts_.rounds + rounds > error_holds_until_) {
    const Count ahead =
        std::max(rounds, std::min(facts_.rounds + 4096, inputs_.setting.horizon - facts_.rounds));
    error_ = rounding_bound(inputs_, index_, ahead);
    error_holds_until_ = facts_.rounds + ahead;
  }
  return error_ < 1e-4;
}

inline bool DoubleRace::are_tied(const double* indices, Action one, Action other) {
  return indices[one] == indices[other] &&
         (reads_only_own_tallies_ ? facts_.alike(one, other) : run_.are_twins(one, other));
}

void DoubleRace::play_by_program(OutcomeSource& source, Count rounds) {
  IndexProgram& program = *program_;
  const auto tell = [&](Action action) {
    const auto& [count, total, mean, variance] = facts_.actions[action];
    program.set_tallies(action, count, total, mean, variance);
  };
  for (Action action = 0; action < facts_.actions.size(); ++action) tell(action);
  for (; rounds > 0; --rounds) {
    std::uint32_t near = program.near_the_top(facts_.rounds + 1, 3 * error_);
    auto action = static_cast<Action>(std::countr_zero(near));
    bool is_sure = near != 0;
    while (is_sure && (near &= near - 1) != 0)
      is_sure = are_tied(program.indices(), action, static_cast<Action>(std::countr_zero(near)));
    if (!is_sure) action = run_.choice();
    facts_.record(action, source.draw(action), 1);
    tell(action);
    run_.note_rounds();
  }
}

void DoubleRace::play_by_machine(OutcomeSource& source, const OutcomeTable& table, Count rounds) {
  const auto load = [this](const GraphNode& node, NodeId id, Action a, Context z) {
    return node.change == Change::none ? middle_of(inputs_(node, id, a, z))
                                       : facts_.read(node.input, a, z);
  };
  const Setting& setting = inputs_.setting;
  if (machine_) {
    machine_->refresh(load);
  } else {
    machine_
        .emplace(setting.policy->graph, std::vector{index_}, setting.actions(), setting.contexts(),
                 true)
        .compute_all(load);
  }
  const double* indices = &machine_->at(index_);
  const double* end = indices + setting.actions();
  for (; rounds > 0; --rounds) {
    const double top =
        std::reduce(indices, end, *indices, [](double a, double b) { return std::max(a, b); });
    const auto is_near = [bar = top - 3 * error_](double index) { return !(index < bar); };
    auto action = static_cast<Action>(std::find_if(indices, end, is_near) - indices);
    bool is_sure = std::isfinite(indices[action]);
    for (Action other = action + 1; is_sure && indices + other < end; ++other)
      is_sure = !is_near(indices[other]) || are_tied(indices, action, other);
    if (!is_sure) action = run_.choice();
    const OutcomeId id = source.draw(action);
    facts_.record(action, id, 1);
    machine_->update(action, table[id].context, load);
    run_.note_rounds();
  }
}

bool DoubleRace::play(OutcomeSource& source, const OutcomeTable& table, Count rounds) {
  if (!bounds_error(rounds)) return false;
  if (program_) {
    play_by_program(source, rounds);
  } else {
    play_by_machine(source, table, rounds);
  }
  return true;
}

}  // namespace banditcheck
