#pragma once

#include <banditcheck/checks/formula/enclosure.hpp>
#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/policies/flawed_regression.hpp>
#include <banditcheck/checks/policies/round.hpp>

namespace banditcheck {

struct RoundedTally;

/// The regressions that a run's formulas read: each action's own, and the one that they share.
/// Predictions are made when they are first asked for, at the features that were shown last.
class Regressions {
 public:
  Regressions() = default;
  /// Every feature is 0 until some are shown. Throws `std::invalid_argument` past the limit.
  Regressions(std::size_t actions, std::size_t size, double ridge, Reads reads,
              Flaw flaw = Flaw::none);

  void show(SharedFeatures features);
  [[nodiscard]] const SharedFeatures& features() const { return features_; }
  /// Adds so many plays of the action, at the features shown, whose rewards sum to `total`.
  void add(Action action, double total, double plays = 1);

  /// Where the features never change: starts afresh from each action's count and total, which
  /// leaves
  /// less error than a long series of `add` does. `drift` means nothing from then on.
  void refit(std::span<const RoundedTally> tallies);

  // `input` is one of the four that a regression gives.
  [[nodiscard]] double read(Input input, Action action) const {
    return part_of(input, predicted(place_of(input, action)));
  }
  [[nodiscard]] Enclosure enclosure(Input input, Action action) const;
  // The same for all actions at once, from the shared regression.
  [[nodiscard]] const Prediction* shared_predictions() const;
  [[nodiscard]] PredictionError shared_error() const;
  /// How far a correct program's value may be from `read`.
  [[nodiscard]] double drift(Input input, Action action) const;
  /// The same for any mean or width.
  [[nodiscard]] double widest_drift() const;

  /// Sets `shared.noise` for each action, from one fresh draw.
  void draw_noise(Random& random, std::span<double> noise) const;

  /// About how many numbers it holds.
  [[nodiscard]] std::size_t bulk() const {
    return models_.size() * size_ * size_ + whitened_.size();
  }

 private:
  static double part_of(Input input, const Prediction& prediction) {
    return input == Input::ridge_mean || input == Input::shared_mean ? prediction.mean
                                                                     : prediction.variance;
  }
  /// Predictions are numbered by action: first those of their own models, and then the shared
  /// one's.
  [[nodiscard]] std::size_t place_of(Input input, Action action) const {
    return (input < Input::shared_mean ? 0 : own_models_) + action;
  }
  [[nodiscard]] std::size_t model_at(std::size_t place) const {
    return std::min(place, own_models_);
  }
  [[nodiscard]] std::span<const double> features_at(std::size_t place) const {
    return features_->of(place < own_models_ ? place : place - own_models_);
  }
  const Prediction& predicted(std::size_t place) const {
    if (is_stale_[model_at(place)]) predict_by(model_at(place));
    return predictions_[place];
  }
  void predict_by(std::size_t model) const;
  [[nodiscard]] std::span<const double> row_learned(Action action,
                                                    std::vector<double>& spoilt) const;

  std::size_t size_ = 0;
  std::size_t own_models_ = 0;
  Flaw flaw_ = Flaw::none;
  std::vector<Regression> models_;
  /// Empty, or else they predict in place of `models_`.
  std::vector<FlawedRegression> flawed_;
  SharedFeatures features_;
  /// By model.
  mutable std::vector<bool> is_stale_;
  mutable std::vector<Prediction> predictions_;
  /// As `Regression::predict_all` leaves it for the shared model. Its end serves the others.
  mutable std::vector<double> whitened_;
};

/// The guess, as features.
SharedFeatures features_of(const std::vector<std::vector<double>>& marginals);

}  // namespace banditcheck
