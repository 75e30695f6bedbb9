#include <banditcheck/checks/conformance/mutants/mutant_agent.hpp>
#include <banditcheck/checks/conformance/mutants/tally_search.hpp>
#include <banditcheck/checks/conformance/search/file_search.hpp>
#include <banditcheck/checks/conformance/search/file_steering.hpp>

namespace banditcheck {
namespace {

class FileSearch {
 public:
  FileSearch(Agent& agent, const Referee& referee, const Domain& domain, SearchResult& result)
      : agent_(agent),
        referee_(referee),
        policy_(referee.policy.file()),
        domain_(domain),
        result_(result),
        planner_(policy_, domain, referee.leniency, referee.seed),
        sites_(sites_in(*policy_)),
        coverage_(policy_) {
    std::erase_if(sites_,
                  [this](const Site& site) { return policy_->graph[site.node].op == Op::equal; });
  }

  void run() {
    play_script();
    if (!referee_.stops || result_.deviates()) return;
    MutantPool pool(policy_, referee_.leniency.tolerance.to_double(), referee_.threads,
                    referee_.deadline);
    for (const Episode& episode : result_.episodes)
      pool.watch(course_of(episode, referee_, coverage_));
    const std::vector<Course> courses =
        random_courses(policy_, domain_, referee_.leniency, referee_.seed);
    pool.set_aside_unless_exposed(courses);
    if (referee_.steers) hunt_survivors(pool, courses);
    result_.file_branches = {coverage_.names(true), coverage_.names(false), {}};
    if (!result_.deviates()) result_.mutants = pool.tally();
  }

 private:
  static constexpr Count longest_run = 300'000;

  void play_script() {
    constexpr int ordinary_runs = 60;
    for (int i = 0; i < ordinary_runs; ++i) play(planner_.ordinary(i / (ordinary_runs - 1.0)));
    if (!referee_.steers) return;
    const auto& graph = policy_->graph;
    if (std::ranges::any_of(policy_->phases, [&](const CompiledPhase& phase) {
          return phase.rule == Rule::play && graph[phase.value].reads.any_of({Input::horizon});
        })) {
      for (const FileScenario& scenario : planner_.exploration_lengths()) play(scenario);
    }
    for (const double rounds : {300, 1000, 1000, 3000, 3000}) play(planner_.long_race(rounds));
    // Each site is met from both sides, for the leader and for another action, a few times over.
    for (std::size_t goal = 0;
         goal < 12 * std::min<std::size_t>(4, sites_.size()) || goal < 4 * sites_.size(); ++goal) {
      if (may_go_on()) play(boundary(planner_, goal));
    }
    play(planner_.streak());
  }

  FileScenario boundary(FilePlanner& planner, std::size_t goal) const {
    const std::size_t kind = goal / sites_.size();
    return planner.boundary(sites_[goal % sites_.size()], kind % 2 == 1, kind % 4 >= 2);
  }

  /// One of the script's kinds of scenario, or the lead's own environment, at the lead's sizes.
  FileScenario scenario_near(const Course& lead, std::size_t tries, Random& random) const {
    const auto only = [](auto size) {
      return Range{static_cast<Count>(size), static_cast<Count>(size)};
    };
    Domain near = domain_;
    if (random.below(3) > 0) {
      near.actions = only(lead.setup.actions);
      near.contexts = only(lead.setup.contexts);
      if (random.below(2) == 0) near.horizon = only(lead.setup.horizon);
    }
    FilePlanner planner(policy_, near, referee_.leniency, random.bits());
    const double rounds = 30 * std::pow(tries < 200 ? 100.0 : static_cast<double>(longest_run) / 30,
                                        random.uniform());
    if (tries % 4 == 0) return planner.following(lead, rounds);
    if (tries % 4 == 1 && !sites_.empty())
      return boundary(planner, random.below(4 * sites_.size()));
    return tries % 4 == 2 ? planner.ordinary(random.uniform()) : planner.long_race(rounds);
  }

  /// Rehearses scenarios against the definition itself, which is quick, and plays only those that
  /// would exclude a survivor.
  void hunt_survivors(MutantPool& pool, const std::vector<Course>& courses) {
    constexpr Count most_rehearsed_rounds = 4'000'000;
    MutantAgent stand_in({policy_});
    FileCoverage unused(policy_);
    Random random(referee_.seed, 6);
    Count rehearsed = 0;
    for (std::size_t tries = 0;
         tries < 3000 && rehearsed < most_rehearsed_rounds && !pool.leads().empty() && may_go_on();
         ++tries) {
      const FileScenario scenario =
          scenario_near(courses[random.pick(pool.leads())], tries, random);
      const Episode rehearsal = episode_of(stand_in, scenario, nullptr);
      rehearsed += std::ssize(rehearsal.rounds) * (1 + std::ssize(pool.leads()) / 8);
      if (!pool.would_learn_from(course_of(rehearsal, referee_, unused))) continue;
      play(scenario);
      pool.watch(course_of(result_.episodes.back(), referee_, coverage_));
    }
  }

  [[nodiscard]] bool may_go_on() const {
    return !(referee_.stops && result_.deviates()) && result_.rounds() < 3'000'000;
  }

  [[nodiscard]] RunSetup setup_of(const Scenario& plan) const {
    return {plan.guess.size(), plan.guess.front().size(), plan.horizon, plan.guess,
            static_cast<std::uint32_t>(referee_.seed)};
  }

  Episode episode_of(Agent& agent, const FileScenario& scenario, RunJudge* judge) const {
    const RunSetup setup = setup_of(scenario.plan);
    const Count warm_start = referee_.leniency.warm_start;
    FileSteering steering(policy_, scenario, setup, referee_.binary_rewards, warm_start,
                          Random(referee_.seed, 1, result_.episodes.size()));
    const Count length =
        std::min(setup.horizon, warm_start + std::min(longest_run, scenario.plan.rounds + 50'000));
    return referee_.run(
        agent, setup, judge, [&](Action played) { return steering.respond(played); },
        [&](Count rounds) { return rounds >= length || steering.is_finished(); });
  }

  void play(FileScenario scenario) {
    if (!may_go_on()) return;
    if (!referee_.steers) scenario.plan.aim = Scenario::Aim::none;
    const auto judge = referee_.stops ? referee_.judge_for(setup_of(scenario.plan)) : nullptr;
    result_.episodes.push_back(episode_of(agent_, scenario, judge.get()));
  }

  Agent& agent_;
  const Referee& referee_;
  const PolicyFile& policy_;
  const Domain& domain_;
  SearchResult& result_;
  FilePlanner planner_;
  std::vector<Site> sites_;
  FileCoverage coverage_;
};

}  // namespace

Course course_of(const Episode& episode, const Referee& referee, FileCoverage& coverage) {
  const double tolerance = referee.leniency.tolerance.to_double();
  Course course{episode.setup, true};
  FloatRun run(referee.policy.file(), episode.setup);
  for (const auto& [action, context, reward] : episode.rounds) {
    const bool is_judged = run.memory().facts.rounds >= referee.leniency.warm_start;
    coverage.advance(run, is_judged);
    Course::Stop stop{is_judged ? forbidden_moves(run, tolerance) : std::vector<bool>(),
                      {{action, context, reward}}};
    // The program took the other side of a close decision, and doubles cannot follow it there.
    if (is_judged && stop.is_forbidden[action]) break;
    course.stops.push_back(std::move(stop));
    run.record(action, context, reward);
  }
  return course;
}

void search_file(Agent& agent, const Referee& referee, const Domain& domain, SearchResult& result) {
  FileSearch(agent, referee, domain, result).run();
}

}  // namespace banditcheck
