#include <banditcheck/checks/conformance/explain/descent.hpp>
#include <banditcheck/checks/conformance/explain/roundest.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace banditcheck {
namespace {

constexpr double hopeless_loss = std::numeric_limits<double>::infinity();

/// A corner of a simplex: the steps from its start, and where they lead.
struct SimplexCorner {
  std::vector<double> steps;
  FitPoint point;
};

class Simplex {
 public:
  using Probe = std::function<FitPoint(const std::vector<double>&)>;

  Simplex(FitPoint start, std::size_t size, double stride, Probe probe) : probe_(std::move(probe)) {
    corners_.push_back({std::vector<double>(size), std::move(start)});
    for (std::size_t i = 0; i < size; ++i) {
      std::vector<double> steps(size);
      steps[i] = stride;
      insert({steps, probe_(steps)});
    }
  }

  [[nodiscard]] const FitPoint& best() const { return corners_.front().point; }
  [[nodiscard]] double spread() const { return corners_.back().point.loss - best().loss; }
  [[nodiscard]] double width() const {
    double widest = 0;
    for (const SimplexCorner& corner : corners_) {
      for (std::size_t i = 0; i < corner.steps.size(); ++i)
        widest = std::max(widest, std::abs(corner.steps[i] - corners_.front().steps[i]));
    }
    return widest;
  }

  void step() {
    const SimplexCorner worst = std::move(corners_.back());
    corners_.pop_back();
    std::vector<double> centre(worst.steps.size());
    for (const SimplexCorner& corner : corners_) {
      for (std::size_t i = 0; i < centre.size(); ++i)
        centre[i] += corner.steps[i] / static_cast<double>(corners_.size());
    }
    const SimplexCorner mirrored = between(centre, worst.steps, -1);
    if (mirrored.point.loss < best().loss) {
      const SimplexCorner further = between(centre, worst.steps, -2);
      return insert(further.point.loss < mirrored.point.loss ? further : mirrored);
    }
    if (mirrored.point.loss < corners_.back().point.loss) return insert(mirrored);
    const SimplexCorner nearer =
        between(centre, worst.steps, mirrored.point.loss < worst.point.loss ? -0.5 : 0.5);
    if (nearer.point.loss < worst.point.loss || centre.size() == 1) return insert(nearer);
    corners_.push_back(worst);
    shrink();
  }

 private:
  [[nodiscard]] SimplexCorner between(std::vector<double> from, const std::vector<double>& to,
                                      double share) const {
    for (std::size_t i = 0; i < from.size(); ++i) from[i] += share * (to[i] - from[i]);
    return {from, probe_(from)};
  }

  void insert(const SimplexCorner& corner) {
    corners_.insert(
        std::ranges::upper_bound(corners_, corner.point.loss, {},
                                 [](const SimplexCorner& other) { return other.point.loss; }),
        corner);
  }

  void shrink() {
    const std::vector<SimplexCorner> old = corners_;
    corners_.resize(1);
    for (const SimplexCorner& corner : old | std::views::drop(1))
      insert(between(old.front().steps, corner.steps, 0.5));
  }

  Probe probe_;
  /// The best first.
  std::vector<SimplexCorner> corners_;
};

}  // namespace

Descent::Descent(const Form& form, std::function<double(const Mutant&)> loss)
    : Descent(form, [&form, loss = std::move(loss)](const DialValues& values) {
        return loss(form.at(values));
      }) {}

FitPoint Descent::at(DialValues values) const {
  try {
    const double loss = loss_(values);
    return {std::move(values), std::isnan(loss) ? hopeless_loss : loss};
  } catch (const std::invalid_argument&) {
    return {std::move(values), hopeless_loss};
  }
}

FitPoint Descent::scan(FitPoint best, bool moves_quotas) const {
  for (std::size_t dial = 0; dial < best.values.size() && best.loss > 0; ++dial) {
    if (!moves_quotas && form_.dials[dial].sets_quota) continue;
    const double from = best.values[dial];
    for (const double step : {-2.4, -1.2, 1.2, 2.4}) {
      DialValues values = best.values;
      values[dial] = from == 0 ? std::exp2(step / 1.2 - (step > 0 ? 1 : 0))
                               : form_.dials[dial].moved(from, step);
      if (FitPoint other = at(std::move(values)); other.loss < best.loss) best = std::move(other);
    }
  }
  return best;
}

FitPoint Descent::descend(FitPoint start, double stride, double precision,
                          std::size_t first) const {
  constexpr int most_steps = 200;
  std::vector<std::size_t> free;
  for (std::size_t dial = first; dial < start.values.size(); ++dial) {
    if (start.values[dial] != 0) free.push_back(dial);
  }
  if (free.empty() || start.loss <= 0 || std::isinf(start.loss)) return start;
  Simplex simplex(start, free.size(), stride, [&](const std::vector<double>& steps) {
    DialValues values = start.values;
    for (std::size_t i = 0; i < free.size(); ++i)
      values[free[i]] = form_.dials[free[i]].moved(values[free[i]], steps[i]);
    return at(std::move(values));
  });
  for (int steps = 0; steps < most_steps && simplex.best().loss > 0 && simplex.width() > precision;
       ++steps) {
    // It has settled on a loss that will not reach 0.
    if (simplex.spread() == 0 ||
        (simplex.width() < 0.01 && simplex.spread() < simplex.best().loss / 200))
      break;
    simplex.step();
  }
  return simplex.best();
}

FitPoint Descent::comb_quotas(FitPoint best, std::initializer_list<double> spacings) const {
  for (std::size_t dial = 0; dial < best.values.size(); ++dial) {
    if (!form_.dials[dial].sets_quota) continue;
    for (const double spacing : spacings) {
      DialValues values = best.values;
      const double centre = values[dial];
      for (int tooth = -25; tooth <= 25 && best.loss > 0; ++tooth) {
        values[dial] = form_.dials[dial].moved(centre, tooth * spacing);
        if (FitPoint other = at(values); other.loss < best.loss) best = std::move(other);
      }
    }
  }
  return best;
}

FitPoint Descent::try_round_neighbours(FitPoint best) const {
  for (std::size_t dial = 0; dial < best.values.size(); ++dial) {
    const double value = best.values[dial];
    if (value <= 0) continue;
    const double shift = std::pow(10, 1 - std::floor(std::log10(value)));
    for (int offset = -4; offset <= 4; ++offset) {
      DialValues values = best.values;
      values[dial] = (std::round(value * shift) + offset) / shift;
      if (FitPoint other = at(std::move(values)); other.loss < best.loss) best = std::move(other);
    }
  }
  return best;
}

std::vector<double> Descent::rounder_values(std::size_t dial, double value,
                                            double precision) const {
  std::vector<double> values{form_.dials[dial].written};
  for (double width = 0.5; value != 0 && width > precision / 8; width /= 2) {
    const double low = std::abs(form_.dials[dial].moved(value, -width));
    const double rounder = std::copysign(
        roundest_in({low, std::max(low, std::abs(form_.dials[dial].moved(value, width)))})
            .to_double(),
        value);
    if (std::ranges::count(values, rounder) == 0) values.push_back(rounder);
  }
  return values;
}

FitPoint Descent::round_off(FitPoint best, double allowed, double precision) const {
  const double ceiling = best.loss + allowed;
  for (std::size_t dial = 0; dial < best.values.size(); ++dial) {
    std::vector<double> rounder = rounder_values(dial, best.values[dial], precision);
    // Numbers that are written alike, as the two of a prior are, tend to be changed alike.
    if (dial > 0 && form_.dials[dial].written == form_.dials[dial - 1].written)
      rounder.insert(rounder.begin() + 1, best.values[dial - 1]);
    for (const double value : rounder) {
      if (value == best.values[dial]) break;
      DialValues values = best.values;
      values[dial] = value;
      FitPoint other = at(std::move(values));
      // The later dials may make up for it.
      if (other.loss > ceiling && (allowed == 0 || other.loss < ceiling + 10 * allowed))
        other = descend(std::move(other), 0.2, precision, dial + 1);
      if (other.loss > ceiling && (allowed == 0 || value != rounder.back())) continue;
      best = std::move(other);
      break;
    }
  }
  return best;
}

Interval Descent::range(const FitPoint& centre, std::size_t dial, double allowed, double precision,
                        int cuts) const {
  const double value = centre.values[dial];
  const auto fits = [&](double step) {
    DialValues values = centre.values;
    values[dial] = form_.dials[dial].moved(value, step);
    return at(std::move(values)).loss <= centre.loss + allowed;
  };
  const auto end_towards = [&](double sign) {
    double inside = 0;
    double outside = sign * precision;
    for (; fits(outside); outside *= 3) {
      if (std::abs(outside) > 5) return sign < 0 ? 0 : std::copysign(hopeless_loss, value);
      inside = outside;
    }
    for (int cut = 0; cut < cuts; ++cut) {
      const double middle = (inside + outside) / 2;
      (fits(middle) ? inside : outside) = middle;
    }
    return form_.dials[dial].moved(value, outside);
  };
  const double near = end_towards(-1);
  const double far = end_towards(1);
  return {std::min(near, far), std::max(near, far)};
}

}  // namespace banditcheck
