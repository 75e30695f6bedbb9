#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/policies/leap_obstacles.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/checks/simulation/formulas/file_simulator.hpp>
#include <banditcheck/checks/simulation/paper/simulator.hpp>
#include <banditcheck/checks/system/parallel.hpp>
#include <banditcheck/checks/system/progress.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <numeric>

namespace banditcheck {

double largest_regret(const Environment& environment, Count horizon) {
  const Rational exact = environment.trivial_bound(horizon);
  const double rounded = exact.to_double();
  if (exact > 0 && rounded < 1e-300)
    refuse("the gaps are so small that regret stays below 1e-300, which is past the limit");
  return rounded;
}

Experiment::Experiment(const Contender& contender, const Environment& environment, Count horizon,
                       const Effort& effort)
    : contender_(contender.on(environment)),
      horizon_(horizon),
      effort_(effort),
      table_(environment),
      workers_(contender_.plays_alone ? 1 : effort.threads),
      independence_(Payoffs::like(environment)),
      largest_gap_(environment.trivial_bound(1).to_double()),
      summary_{{.range = largest_regret(environment, horizon)}} {
  const auto* spec = std::get_if<PolicySpec>(&contender_.player);
  const auto* file = std::get_if<PolicyFile>(&contender_.player);
  if (spec != nullptr) {
    game_.emplace(*spec, table_, horizon);
  } else if (file != nullptr) {
    file_game_ = std::make_shared<const FileGame>(*file, table_, horizon);
  } else {
    make_agent_ = std::get<AgentFactory>(contender_.player);
    setup_ = make_setup(environment.guess(), horizon);
    setup_.is_split = contender_.lateness.is_late();
  }
  for (const Rational& gap : environment.gaps()) gaps_.push_back(gap.to_double());
  // Neither a label nor the spelling of an option may change the numbers.
  topic_ = digest(
      fmt::format("{} {}", spec != nullptr ? name_of(*spec) : contender_.digest().value_or(""),
                  horizon),
      table_.fingerprint());
}

Run Experiment::play_run(Count index, Worker& worker, const RunLimits& limits,
                         const LoggedOutcomes::Log& log) {
  const auto stream = [&](std::uint64_t purpose) {
    return Random(effort_.seed, topic_ + purpose, static_cast<std::uint64_t>(index));
  };
  const auto play_from = [&](auto& source) {
    if (game_) return play(*game_, source, limits);
    const auto seed = [&] { return static_cast<std::uint32_t>(stream(1).bits()); };
    if (file_game_) {
      static const Random unused(0);  // Seeding costs as much as a hundred rounds.
      return play(*file_game_, source, limits,
                  file_game_->setting.policy->is_random ? Random(seed()) : unused);
    }
    if (!worker.agent) worker.agent = make_agent_();
    RunSetup setup = setup_;
    setup.seed = seed();
    Run run = play(*worker.agent, setup, table_, source, limits, contender_.lateness);
    if (run.steps == std::min(horizon_, limits.max_steps)) {
      ++worker.runs;
      worker.last_index = index;
      worker.last_moves = run.moves_digest;
    }
    return run;
  };
  RandomOutcomes chance(table_, stream(0));
  const auto play_it = [&] {
    if (!log) return play_from(chance);
    LoggedOutcomes logged(table_, chance, stream(2), log);
    logged.log_delay = log_delay_;
    return play_from(logged);
  };
  // That is the likely cause if a formula such as kl or beta has no value.
  return contender_.rewards.is_unit()
             ? play_it()
             : at_place("with Gaussian rewards, which do not keep to [0, 1]", play_it);
}

void Experiment::add(const Run& run) {
  long double regret = 0;
  for (Action action = 0; action < gaps_.size(); ++action) {
    regret += static_cast<long double>(run.pulls[action]) * gaps_[action];
  }
  const long double worst = regret + static_cast<long double>(run.unplayed) * largest_gap_;
  const double range = summary_.regret.range;
  summary_.regret.add(
      {std::min(range, static_cast<double>(regret)), std::min(range, static_cast<double>(worst))});
  summary_.switched += run.switched ? 1 : 0;
  summary_.exhausted += run.unplayed > 0 ? 1 : 0;
  summary_.open_ties += run.open_ties;
  steps_ += run.steps;
  if (run.unplayed > 0 && run.steps >= effort_.max_steps) ran_out_of_steps_ = true;
  if (!run.obstacle.empty() && (obstacle_.empty() || run.obstacle < obstacle_))
    obstacle_ = run.obstacle;
}

std::optional<std::string> Experiment::why_no_leaps() const {
  if (!file_game_) return {};
  const CompiledPolicy& policy = *file_game_->setting.policy;
  if (auto obstacle = banditcheck::why_no_leaps(policy, policy.phases.size() - 1)) return obstacle;
  if (!table_.rewards_are_in_unit_range()) return "its rewards do not keep to [0, 1]";
  return obstacle_.empty() ? std::nullopt : std::optional(obstacle_);
}

void Experiment::run(RunRange runs, const std::function<void(const Run&)>& also) {
  Progress progress(effort_.shows_progress
                        ? fmt::format("{}, T = {}, {} runs", contender_.name, horizon_, runs.size())
                        : "");
  std::mutex mutex;
  std::atomic<bool> stop = end_of_runs_.passed();
  Count finished = 0;
  std::vector<double> under_way(workers_.size());
  const auto note_progress = [&](unsigned worker, double share) {
    under_way[worker] = share;
    progress.report(std::reduce(under_way.begin(), under_way.end(), static_cast<double>(finished)) /
                    static_cast<double>(runs.size()));
    if (end_of_runs_.passed()) stop = true;
    return !stop;
  };
  for_each_in_parallel(
      runs.size(), static_cast<unsigned>(workers_.size()), stop, [&](Count item, unsigned worker) {
        const auto pulse = [&](double share) {
          const std::scoped_lock lock(mutex);
          return note_progress(worker, share);
        };
        const Run run = play_run(runs.first + item * runs.stride, workers_[worker],
                                 {.max_steps = effort_.max_steps, .pulse = pulse}, {});
        const std::scoped_lock lock(mutex);
        add(run);
        if (also) also(run);
        ++finished;
        note_progress(worker, 0);
      });
}

bool Experiment::run_logged(Count index, const LoggedOutcomes::Log& log,
                            std::function<void(Count)> log_delay) {
  log_delay_ = std::move(log_delay);
  if (effort_.deadline.passed()) return false;
  const auto pulse = [this](double /*share*/) { return !effort_.deadline.passed(); };
  add(play_run(index, workers_.front(), {.max_steps = effort_.max_steps, .pulse = pulse}, log));
  return true;
}

std::uint64_t Experiment::replay(Count index, Worker& worker) {
  const auto pulse = [this](double /*share*/) { return !effort_.deadline.passed(); };
  if (effort_.deadline.passed()) throw OutOfTime();
  const Run run = play_run(index, worker, {.max_steps = effort_.max_steps, .pulse = pulse}, {});
  if (effort_.deadline.passed()) throw OutOfTime();
  return run.moves_digest;
}

std::optional<std::string> Experiment::doubt() {
  Worker& busiest = *std::ranges::max_element(workers_, {}, &Worker::runs);
  if (busiest.runs < 2) return independence_.doubt(contender_, setup_, effort_, {});
  const Count index = busiest.last_index;
  const auto replay_with = [&](std::unique_ptr<Agent> agent) {
    Worker fresh{std::move(agent)};
    return replay(index, fresh);
  };
  return independence_.doubt(
      contender_, setup_, effort_,
      LateRun{busiest.last_moves, replay_with, [&] { return replay(index, busiest); }});
}

void Experiment::dismiss_agents() {
  for (const Worker& worker : workers_) {
    if (worker.agent) dismiss(*worker.agent);
  }
  workers_ = std::vector<Worker>(workers_.size());
}

std::optional<std::string> Experiment::conclude() {
  auto cause = doubt();
  dismiss_agents();
  return cause;
}

}  // namespace banditcheck
