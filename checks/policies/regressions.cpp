#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/policies/regressions.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {

Regressions::Regressions(std::size_t actions, std::size_t size, double ridge, Reads reads,
                         Flaw flaw)
    : size_(size), own_models_(reads.own_regressions() ? actions : 0), flaw_(flaw) {
  constexpr std::size_t most_entries = 40'000'000;
  const std::size_t models = own_models_ + (reads.shared_regression() ? 1 : 0);
  if (size > static_cast<std::size_t>(limits::features))
    refuse("{} features are past the limit of {}", size, limits::features);
  if (std::max(models * size, actions) * size > most_entries)
    refuse("{} actions with {} features each are past the limit of 40,000,000 entries", actions,
           size);
  models_.assign(models, {size, ridge});
  if (spoils_regressions(flaw)) flawed_.assign(models, {size, ridge, flaw});
  predictions_.resize(own_models_ + (reads.shared_regression() ? actions : 0));
  is_stale_.assign(models, true);
  whitened_.resize((predictions_.size() - own_models_ + 1) * size);
  features_ = std::make_shared<const FeatureRows>(size, std::vector<double>(size));
}

void Regressions::show(SharedFeatures features) {
  if (features == features_) return;
  features_ = std::move(features);
  is_stale_.assign(is_stale_.size(), true);
}

std::span<const double> Regressions::row_learned(Action action, std::vector<double>& spoilt) const {
  if (flaw_ == Flaw::first_row_learned) return features_->of(0);
  if (flaw_ == Flaw::last_row_learned) return std::span(features_->values).last(size_);
  const std::span<const double> row = features_->of(action);
  if (flaw_ != Flaw::last_feature_unlearned) return row;
  spoilt.assign(row.begin(), row.end() - 1);
  spoilt.push_back(0);
  return spoilt;
}

void Regressions::add(Action action, double total, double plays) {
  std::vector<double> spoilt;
  const std::span<const double> row = row_learned(action, spoilt);
  const auto add_to = [&](std::size_t model) {
    models_[model].add(row, total, plays);
    if (!flawed_.empty()) flawed_[model].add(row, total);
    is_stale_[model] = true;
  };
  if (own_models_ > 0) add_to(action);
  if (models_.size() > own_models_) add_to(own_models_);
}

void Regressions::refit(std::span<const RoundedTally> tallies) {
  for (Regression& model : models_) model.clear();
  for (Action action = 0; action < tallies.size(); ++action)
    add(action, tallies[action].total, tallies[action].count);
}

void Regressions::predict_by(std::size_t model) const {
  is_stale_[model] = false;
  const std::size_t rows = model < own_models_ ? 1 : predictions_.size() - own_models_;
  if (model < own_models_) {
    predictions_[model] =
        models_[model].predict(features_at(model), std::span(whitened_).last(size_));
  } else {
    const std::size_t row_step = features_->values.size() == size_ ? 0 : size_;
    for (std::size_t j = 0; j < size_; ++j) {
      for (Action action = 0; action < rows; ++action)
        whitened_[j * rows + action] = features_->values[action * row_step + j];
    }
    models_[model].predict_all(whitened_, std::span(predictions_).last(rows));
  }
  for (std::size_t place = model; !flawed_.empty() && place < model + rows; ++place)
    predictions_[place] = flawed_[model].predict(features_at(place));
}

const Prediction* Regressions::shared_predictions() const { return &predicted(own_models_); }

PredictionError Regressions::shared_error() const { return models_.back().error(); }

Enclosure Regressions::enclosure(Input input, Action action) const {
  const std::size_t place = place_of(input, action);
  const Prediction& prediction = predicted(place);
  const auto [of_mean, of_variance] = models_[model_at(place)].error();
  const double value = part_of(input, prediction);
  const double error =
      part_of(input, {of_mean * std::sqrt(prediction.variance), of_variance * prediction.variance});
  const bool is_known =
      std::isfinite(error) && prediction.variance >= PredictionError::least_variance;
  return is_known ? Enclosure{value - error, value + error} : Enclosure::unknown();
}

double Regressions::drift(Input input, Action action) const {
  const std::size_t place = place_of(input, action);
  return part_of(input, models_[model_at(place)].drift(features_at(place), predicted(place)));
}

double Regressions::widest_drift() const {
  double widest = 0;
  for (std::size_t place = 0; place < predictions_.size(); ++place) {
    const auto [mean, variance] =
        models_[model_at(place)].drift(features_at(place), predicted(place));
    widest = std::max(widest, mean);
    if (variance > 0)
      widest = std::max(widest, variance / std::sqrt(variance + predicted(place).variance));
  }
  return widest;
}

void Regressions::draw_noise(Random& random, std::span<double> noise) const {
  if (is_stale_.back()) predict_by(own_models_);
  std::ranges::fill(noise, 0);
  for (std::size_t j = 0; j < size_; ++j) {
    const double normal = random.normal();
    for (Action action = 0; action < noise.size(); ++action)
      noise[action] += normal * whitened_[j * noise.size() + action];
  }
}

SharedFeatures features_of(const std::vector<std::vector<double>>& marginals) {
  FeatureRows rows{marginals.front().size()};
  for (const auto& row : marginals) rows.values.insert(rows.values.end(), row.begin(), row.end());
  return std::make_shared<const FeatureRows>(std::move(rows));
}

}  // namespace banditcheck
