#include <banditcheck/checks/conformance/search/control.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/random_courses.hpp>
#include <banditcheck/checks/conformance/search/script.hpp>
#include <banditcheck/checks/system/parallel.hpp>

namespace banditcheck {
namespace {

/// Whether it is a known bug in a `while`. To fail one in a given way can take planned outcomes.
bool spoils_a_test(const Mutant& mutant, const Definition& definition) {
  const auto test_of = [](const PhaseDefinition& phase) {
    return phase.condition ? to_text(*phase.condition) : "";
  };
  return mutant.bug && !std::ranges::equal(mutant.policy->definition.phases, definition.phases, {},
                                           test_of, test_of);
}

class ExactControl final : public Control {
 public:
  ExactControl(std::span<const Mutant> mutants, const Terms& terms)
      : terms_(terms),
        sites_(sites_in(*terms.policy)),
        random_(terms.random(Stream::hunt)),
        planner_(terms, terms.domain, terms.random(Stream::hunt, 1)) {
    for (const Mutant& mutant : mutants) entries_.push_back({&mutant});
  }

  // Planned runs and short ones exclude most, and the long ones are then spared the mutants that do
  // no harm.
  void review(const std::vector<Episode>& played, const std::vector<Scenario>& special) override {
    std::vector<const Episode*> planned;
    std::vector<const Episode*> short_ones;
    std::vector<const Episode*> long_ones;
    for (const Episode& episode : played) {
      const bool is_planned = std::ranges::any_of(special, [&](const Scenario& scenario) {
        return scenario.horizon == episode.setup.horizon &&
               scenario.guess == episode.setup.marginals;
      });
      const std::size_t rounds = episode.rounds.size();
      (is_planned && rounds <= 6000 ? planned : (rounds <= 1500 ? short_ones : long_ones))
          .push_back(&episode);
    }
    for (const Episode* episode : planned) watch(*episode);
    for (const Episode* episode : short_ones) watch(*episode);
    if (has_survivors()) set_aside_harmless();
    for (const Episode* episode : long_ones) watch(*episode);
  }

  /// Rehearses scenarios, and gives only one that would exclude a survivor.
  std::optional<Scenario> next_scenario() override {
    constexpr Count most_rehearsed_rounds = 6'000'000;
    if (auto scenario = scenario_for_doubts()) return scenario;
    while (tries_ + short_tries_ < 8000 && rehearsed_ < most_rehearsed_rounds) {
      const std::vector<std::size_t> numbers = leads();
      if (numbers.empty()) break;
      // What hangs on a few outcomes takes many short runs, so those get a share of the rounds.
      const bool is_short = 1500 * static_cast<Count>(short_tries_) < rehearsed_;
      const Scenario& lead = courses_[random_.pick(numbers)].scenario;
      Scenario scenario = is_short ? short_one_like(lead) : scenario_near(lead);
      ++(is_short ? short_tries_ : tries_);
      const Episode rehearsal = rehearse(scenario, terms_);
      rehearsed_ += std::ssize(rehearsal.rounds) * (1 + std::ssize(numbers) / 8) +
                    (scenario.goal ? planning_cost : 0);
      if (would_learn_from(Course(rehearsal, terms_, true))) return scenario;
    }
    return {};
  }

  void watch(const Episode& played) override {
    if (!has_survivors()) return;
    const Course course(played, terms_, true);
    forbids_any_ = forbids_any_ || course.forbids_any();
    for_each_survivor([&](Entry& entry) {
      const Course::TieRules exposed = course.exposes(*entry.mutant, entry.to_exclude);
      entry.was_excluded_once = entry.was_excluded_once || exposed != 0;
      entry.to_exclude &= ~exposed;
    });
  }

  [[nodiscard]] MutantTally tally() const override {
    // The hunt tries for both tie rules, but one that the program shows it lacks leaves no doubt.
    const Course::TieRules own =
        terms_.habits.takes_last ? Course::last_of_ties : Course::first_of_ties;
    const Course::TieRules possible =
        terms_.habits.never_takes_other_end ? own : Course::both_tie_rules;
    MutantTally tally;
    for (const Entry& entry : entries_)
      tally.add(*entry.mutant, (entry.to_exclude & possible) != 0, entry.was_excluded_once);
    return tally;
  }

  [[nodiscard]] bool allows_anything() const override { return !forbids_any_; }

 private:
  struct Entry {
    const Mutant* mutant;
    Course::TieRules to_exclude = Course::both_tie_rules;
    bool was_excluded_once = false;
    std::size_t exposing_course = 0;
    /// No random course exposed it under these, but a planned run still may.
    Course::TieRules in_doubt = 0;
  };

  void for_each_survivor(const std::function<void(Entry&)>& work) {
    std::atomic<bool> stop = false;
    for_each_in_parallel(std::ssize(entries_), terms_.threads, stop,
                         [&](Count item, unsigned /*worker*/) {
                           Entry& entry = entries_[static_cast<std::size_t>(item)];
                           if (entry.to_exclude == 0) return;
                           terms_.require_time();
                           work(entry);
                         });
  }

  [[nodiscard]] bool has_survivors() const {
    return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.to_exclude != 0; });
  }

  /// For each survivor, the number of a random course that exposed it.
  [[nodiscard]] std::vector<std::size_t> leads() const {
    std::vector<std::size_t> numbers;
    for (const Entry& entry : entries_) {
      if (entry.to_exclude != 0) numbers.push_back(entry.exposing_course);
    }
    return numbers;
  }

  /// From now on, a mutant has to be excluded only under the tie rules that random courses expose.
  void set_aside_harmless() {
    courses_ = random_courses(terms_);
    forbids_any_ = forbids_any_ || std::ranges::any_of(courses_, [](const RandomCourse& one) {
                     return one.course.forbids_any();
                   });
    for_each_survivor([&](Entry& entry) {
      Course::TieRules harmless = entry.to_exclude;
      for (std::size_t number = 0; number < courses_.size() && harmless != 0; ++number) {
        const Course::TieRules exposed =
            harmless & courses_[number].course.exposes(*entry.mutant, harmless);
        if (exposed != 0) entry.exposing_course = number;
        harmless &= ~exposed;
      }
      if (terms_.steers && spoils_a_test(*entry.mutant, terms_.policy->definition))
        entry.in_doubt = harmless;
      entry.to_exclude &= ~harmless | entry.in_doubt;
    });
  }

  /// Crosses each `while` many times. What none of that exposes is set aside after all.
  std::optional<Scenario> scenario_for_doubts() {
    constexpr std::size_t crossings = 60;
    const auto is_in_doubt = [](const Entry& entry) {
      return (entry.to_exclude & entry.in_doubt) != 0;
    };
    while (doubt_tries_ < crossings * sites_.size() && std::ranges::any_of(entries_, is_in_doubt)) {
      const Site& site = sites_[doubt_tries_ % sites_.size()];
      const bool of_leader = doubt_tries_++ / sites_.size() % 2 == 0;
      if (site.stage != Stage::condition) continue;
      Scenario scenario = planner_.boundary(site, true, of_leader, 200);
      scenario.seed = random_.bits();
      if (would_learn_from(Course(rehearse(scenario, terms_), terms_, true))) return scenario;
    }
    for (Entry& entry : entries_) entry.to_exclude &= ~std::exchange(entry.in_doubt, 0);
    return {};
  }

  bool would_learn_from(const Course& rehearsed) {
    std::atomic<bool> would_learn = false;
    for_each_survivor([&](const Entry& entry) {
      if (!would_learn &&
          (rehearsed.exposes(*entry.mutant, entry.to_exclude) & entry.to_exclude) != 0)
        would_learn = true;
    });
    return would_learn;
  }

  Scenario short_one_like(Scenario lead) {
    lead.rounds = lead.longest_opening = 100;
    lead.noise = random_.pick(std::array{lead.noise, Scenario::Noise::fractions});
    lead.seed = random_.bits();
    return lead;
  }

  /// The lead's own environment, one like it, or one of the script's kinds at about its sizes.
  Scenario scenario_near(const Scenario& lead) {
    const double rounds = 30 * std::pow(tries_ < 200 ? 100.0 : 10'000.0, random_.uniform());
    Scenario scenario = lead;
    if (tries_ % 8 == 0) return scenario;
    if (tries_ % 8 == 3) {
      scenario.rounds = 30 + static_cast<Count>(random_.below(2000));
      for (int changes = 0; changes < 3; ++changes) scenario = planner_.varied(std::move(scenario));
    } else if (tries_ % 8 < 3) {
      scenario.rounds = static_cast<Count>(rounds);
      if (random_.below(2) == 0) scenario.aim = Scenario::Aim::near_ties;
    } else {
      Domain near = random_.below(3) > 0 ? narrowed_to(lead.setup(), terms_.domain) : terms_.domain;
      if (random_.below(2) == 0) near.horizon = terms_.domain.horizon;
      Planner planner(terms_, near, Random(random_.bits()));
      scenario = like_scripted(planner, sites_, rounds, random_);
    }
    if (!scenario.goal) scenario.longest_opening = tries_ < 200 ? 20'000 : longest_run;
    scenario.seed = random_.bits();
    return scenario;
  }

  const Terms& terms_;
  std::vector<Site> sites_;
  Random random_;
  Planner planner_;
  std::vector<Entry> entries_;
  std::vector<RandomCourse> courses_;
  bool forbids_any_ = false;
  std::size_t tries_ = 0;
  std::size_t short_tries_ = 0;
  std::size_t doubt_tries_ = 0;
  Count rehearsed_ = 0;
};

}  // namespace

std::unique_ptr<Control> exact_control(std::span<const Mutant> mutants, const Terms& terms) {
  return std::make_unique<ExactControl>(mutants, terms);
}

}  // namespace banditcheck
