#include <algorithm>
#include <banditcheck/checks/conformance/mutants/fast_forward.hpp>
#include <banditcheck/checks/conformance/mutants/tally_search.hpp>
#include <numeric>

namespace banditcheck {
namespace {

class CourseDrawer {
 public:
  CourseDrawer(const PolicyFile& policy, const Domain& domain, const Leniency& leniency,
               std::uint64_t seed)
      : policy_(policy), domain_(domain), leniency_(leniency), random_(seed, 4) {}

  Course draw() {
    Course course{draw_setup()};
    draw_environment(course.setup);
    course.frequencies = laws_;
    course.rewards = means_;
    FloatRun run(policy_, course.setup);
    FastForward forward(
        run,
        [this](Action action, Count times, auto& pulls) { draw_outcomes(action, times, pulls); },
        random_.pick(std::array{0.0, 0.1, 0.5, 1.0, 1.0}));
    run.advance();
    // Exploration is not counted, so that every course gets past it.
    for (std::size_t stops_left = 100; stops_left > 0 && course.stops.size() < 2000;) {
      if (run.phase().rule != Rule::play || run.memory().phase + 1 == policy_->phases.size())
        --stops_left;
      Course::Stop& stop = course.stops.emplace_back();
      if (run.memory().facts.rounds >= leniency_.warm_start)
        stop.is_forbidden = forbidden_moves(run, leniency_.tolerance.to_double());
      stop.rounds = forward.stride();
      stop.pulls = forward.pulls();
      if (stop.rounds > 0) continue;
      stop = {stop.is_forbidden, {{0, 0, 0}}};
      break;
    }
    return course;
  }

 private:
  /// Evenly on a logarithmic scale.
  Count spread_over(Count low, Count high) {
    const double value =
        static_cast<double>(low) *
        std::pow(static_cast<double>(high + 1) / static_cast<double>(low), random_.uniform());
    return std::clamp(static_cast<Count>(value), low, high);
  }

  std::size_t draw_size(Range range) {
    const bool is_any = random_.below(8) == 0;
    const Count low = is_any ? range.low : std::clamp<Count>(2, range.low, range.high);
    return static_cast<std::size_t>(
        spread_over(low, std::min(range.high, is_any ? low + 100 : low + 2)));
  }

  std::vector<double> draw_law(std::size_t size) {
    const double power = random_.pick(std::array{1.0, 3.0, 20.0});
    std::vector<double> law(size);
    for (double& weight : law) weight = 1e-4 + std::pow(random_.uniform(), power);
    const double total = std::reduce(law.begin(), law.end());
    for (double& weight : law) weight /= total;
    return law;
  }

  RunSetup draw_setup() {
    const auto [shortest, longest] = domain_.horizon;
    RunSetup setup{
        draw_size(domain_.actions), draw_size(domain_.contexts),
        spread_over(random_.below(2) == 0 ? shortest : std::max(shortest, longest / 1000),
                    longest)};
    if (random_.below(4) == 0) {
      const auto root = static_cast<Count>(std::sqrt(static_cast<double>(setup.horizon)));
      setup.horizon = std::clamp(root * root, shortest, longest);
    }
    for (Action action = 0; action < setup.actions; ++action)
      setup.marginals.push_back(draw_law(setup.contexts));
    return setup;
  }

  void draw_environment(const RunSetup& setup) {
    laws_ = setup.marginals;
    means_.clear();
    const double spread = random_.pick(std::array{0.0, 0.1, 1.0, 1.0, 3.0});
    const double centre = random_.uniform();
    const bool follows_guess = random_.below(2) == 0;
    for (auto& law : laws_) {
      if (!follows_guess && random_.below(2) == 0) law = draw_law(setup.contexts);
      const double own = centre + spread * (random_.uniform() - 0.5);
      for (double& mean : means_.emplace_back(setup.contexts))
        mean = std::clamp(own + 0.2 * spread * (random_.uniform() - 0.5), 0.0, 1.0);
    }
    are_coins_ = domain_.binary_rewards || random_.below(2) == 0;
  }

  void draw_outcomes(Action action, Count times, std::vector<FloatRun::Pulls>& pulls) {
    double rest = 1;
    for (Context z = 0; times > 0; ++z) {
      const Count visits =
          z + 1 == laws_[action].size() ? times : random_.binomial(times, laws_[action][z] / rest);
      times -= visits;
      rest -= laws_[action][z];
      if (visits == 0) continue;
      const auto count = static_cast<double>(visits);
      const double chance = means_[action][z];
      const double mean =
          are_coins_
              ? static_cast<double>(random_.binomial(visits, chance)) / count
              : std::clamp(chance + 0.3 * (random_.uniform() - 0.5) / std::sqrt(count), 0.0, 1.0);
      pulls.push_back({action, z, mean, count, are_coins_ && visits > 1 ? mean * (1 - mean) : 0});
    }
  }

  const PolicyFile& policy_;
  const Domain& domain_;
  const Leniency& leniency_;
  Random random_;
  /// By action and context.
  std::vector<std::vector<double>> laws_;
  std::vector<std::vector<double>> means_;
  bool are_coins_ = false;
};

}  // namespace

std::vector<Course> random_courses(const PolicyFile& policy, const Domain& domain,
                                   const Leniency& leniency, std::uint64_t seed) {
  // Fewer where every history is large.
  const Count size = domain.actions.low * (policy->reads.contexts() ? domain.contexts.low : 1);
  std::vector<Course> courses(static_cast<std::size_t>(std::clamp<Count>(20'000 / size, 20, 1000)));
  CourseDrawer drawer(policy, domain, leniency, seed);
  for (Course& course : courses) course = drawer.draw();
  return courses;
}

}  // namespace banditcheck
