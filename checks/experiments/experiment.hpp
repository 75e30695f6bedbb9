#pragma once

#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/experiments/effort.hpp>
#include <banditcheck/checks/experiments/independence.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/checks/simulation/logged_outcomes.hpp>
#include <banditcheck/checks/simulation/paper/game.hpp>
#include <banditcheck/checks/statistics/sample.hpp>

#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace banditcheck {

struct FileGame;

/// The trivial bound. Throws `std::invalid_argument` if doubles cannot tell it from 0.
double largest_regret(const Environment& environment, Count horizon);

/// The runs `first`, `first` + `stride`, … below `end`.
struct RunRange {
  Count first = 0;
  Count end = 0;
  Count stride = 1;

  [[nodiscard]] Count size() const { return first >= end ? 0 : (end - first - 1) / stride + 1; }
};

struct Summary {
  Sample regret;
  /// Runs that left the optimistic phase.
  Count switched = 0;
  /// Runs that the step budget or the time limit cut short. Each counts as its worst case.
  Count exhausted = 0;
  /// Comparisons in a policy file that the full precision left open, and that were taken for ties.
  Count open_ties = 0;

  void merge(const Summary& other) {
    regret.merge(other.regret);
    switched += other.switched;
    exhausted += other.exhausted;
    open_ties += other.open_ties;
  }
  bool operator==(const Summary&) const = default;
};

/// Runs of one policy on one environment and horizon. Run i depends only on those, the seed and i.
class Experiment {
 public:
  /// The environment must outlive the experiment.
  Experiment(const Contender& contender, const Environment& environment, Count horizon,
             const Effort& effort);

  /// Plays the runs, or those that start before the time limit, and adds them to the summary.
  /// `also` sees each run, one at a time but in no fixed order.
  void run(RunRange runs, const std::function<void(const Run&)>& also = {});
  /// Plays one run on this thread, with the same result, and logs its every round. Returns false,
  /// having done nothing, if the time limit has passed.
  bool run_logged(Count index, const LoggedOutcomes::Log& log,
                  std::function<void(Count)> log_delay = {});
  /// Gives `run` an earlier time limit than the test of independence has.
  void end_runs_at(const Deadline& deadline) { end_of_runs_ = deadline; }

  /// Why the intervals cannot be trusted, if a program's runs so far are not shown to be
  /// independent. It replays a late run.
  std::optional<std::string> doubt();
  /// Ends the agents. Throws `AgentFailure` if a program ends badly.
  void dismiss_agents();
  /// Both of those. Call after the last run.
  std::optional<std::string> conclude();

  [[nodiscard]] const Summary& summary() const { return summary_; }
  [[nodiscard]] Count steps() const { return steps_; }
  /// Whether the step budget, and not the time limit, cut some run short.
  [[nodiscard]] bool ran_out_of_steps() const { return ran_out_of_steps_; }
  /// What kept a policy file from leaping, if it never can, or if a run took very many steps.
  [[nodiscard]] std::optional<std::string> why_no_leaps() const;
  [[nodiscard]] std::uint64_t fingerprint() const { return table_.fingerprint(); }

 private:
  /// One thread's agent, and the last run that it finished in time.
  struct Worker {
    std::unique_ptr<Agent> agent;
    Count runs = 0;
    Count last_index = 0;
    std::uint64_t last_moves = 0;
  };

  Run play_run(Count index, Worker& worker, const RunLimits& limits,
               const LoggedOutcomes::Log& log);
  std::uint64_t replay(Count index, Worker& worker);
  void add(const Run& run);

  Contender contender_;
  Count horizon_;
  Effort effort_;
  Deadline end_of_runs_ = effort_.deadline;
  OutcomeTable table_;
  std::optional<Game> game_;
  std::shared_ptr<const FileGame> file_game_;
  AgentFactory make_agent_;
  RunSetup setup_;
  std::vector<Worker> workers_;
  IndependenceTest independence_;
  std::vector<double> gaps_;
  double largest_gap_;
  std::uint64_t topic_;
  Summary summary_;
  Count steps_ = 0;
  bool ran_out_of_steps_ = false;
  /// The least of the runs' own, so that their order does not matter.
  std::string obstacle_;
  std::function<void(Count)> log_delay_;
};

}  // namespace banditcheck
