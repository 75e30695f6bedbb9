#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/fields.hpp>
#include <banditcheck/checks/text/file_kind.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/rounded_row.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace banditcheck {
namespace {

class EnvironmentReader {
 public:
  explicit EnvironmentReader(const Json& document)
      : fields_(document, {"format", "actions", "contexts", "marginals", "rewards", "guess", "log",
                           "$schema"}) {}

  LabelledEnvironment read(Rewards need) {
    if (fields_.has("format")) require_known_format(fields_["format"]);
    read_shape();
    Table marginals = probability_table("marginals");
    std::optional<Table> guess;
    if (fields_.has("guess")) guess = probability_table("guess");
    RewardTable rewards =
        need == Rewards::optional && !fields_.has("rewards")
            ? RewardTable(actions_, std::vector(contexts_, RewardLaw::bernoulli(0)))
            : table<RewardLaw>("rewards", [this](const Json& cell) { return reward(cell); });
    Strings notes;
    if (rescaled_ > 0) {
      notes.push_back(fmt::format("rescaled {} row(s) of probabilities to sum to 1", rescaled_));
    }
    std::optional<LogOrigin> log;
    if (fields_.has("log"))
      log = at_place("log", [&] { return read_log_origin(fields_["log"], actions_, contexts_); });
    if (log && need == Rewards::required) notes.push_back(log->caution());
    return {Environment(std::move(marginals), std::move(rewards), std::move(guess)),
            labels("actions", actions_),
            labels("contexts", contexts_),
            "",
            notes,
            log};
  }

 private:
  void read_shape() {
    const Json& marginals = fields_["marginals"];
    at_place("marginals", [&] {
      actions_ = marginals.array().size();
      contexts_ = actions_ == 0 ? 0 : marginals.array().front().array().size();
      if (contexts_ == 0) refuse("at least one action and one context are needed");
      limits::require_size(actions_, contexts_);
    });
  }

  static const Json::Array& sized(const Json& list, std::size_t size, std::string_view each) {
    const std::size_t found = list.array().size();
    if (found != size) refuse("expected {} entries, one for each {}; found {}", size, each, found);
    return list.array();
  }

  template <class Cell, class ReadCell>
  std::vector<std::vector<Cell>> table(const std::string& key, const ReadCell& read_cell) {
    const Json& rows = fields_[key];
    at_place(key, [&] { sized(rows, actions_, "action"); });
    std::vector<std::vector<Cell>> result(actions_);
    for (Action a = 0; a < actions_; ++a) {
      const Json& row = rows.array()[a];
      at_place(fmt::format("{}[{}]", key, a), [&] { sized(row, contexts_, "context"); });
      result[a].reserve(contexts_);
      for (Context z = 0; z < contexts_; ++z) {
        at_place([&] { return fmt::format("{}[{}][{}]", key, a, z); },
                 [&] { result[a].push_back(read_cell(row.array()[z])); });
      }
    }
    return result;
  }

  static Rational probability(const Json& cell) { return parse_probability(cell.numeral()); }

  Table probability_table(const std::string& key) {
    Table rows = table<Rational>(key, probability);
    for (Action a = 0; a < actions_; ++a) {
      at_place(fmt::format("{}[{}]", key, a), [&] { rescale(rows[a], fields_[key].array()[a]); });
    }
    return rows;
  }

  void rescale(Row& probabilities, const Json& written) {
    const auto text_of_entry = [&written](std::size_t i) -> std::string_view {
      return written.array()[i].numeral();
    };
    rescaled_ += rescale_to_one(probabilities, text_of_entry) ? 1 : 0;
  }

  RewardLaw reward(const Json& cell) {
    if (cell.is<Json::Object>()) return finite_law(Fields(cell, {"values", "probabilities"}));
    // Large tables repeat a few means, whose laws can share their memory.
    const auto known = bernoulli_laws_.find(cell.numeral());
    if (known != bernoulli_laws_.end()) return known->second;
    return bernoulli_laws_.emplace(cell.numeral(), RewardLaw::bernoulli(probability(cell)))
        .first->second;
  }

  RewardLaw finite_law(const Fields& law) {
    const Json::Array& values = law["values"].array();
    Row chances;
    for (const Json& cell : sized(law["probabilities"], values.size(), "value")) {
      chances.push_back(probability(cell));
    }
    rescale(chances, law["probabilities"]);
    std::vector<RewardLaw::Atom> atoms;
    atoms.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      atoms.push_back({probability(values[i]), chances[i]});
    }
    return RewardLaw(atoms);
  }

  [[nodiscard]] Labels labels(const std::string& key, std::size_t size) const {
    if (!fields_.has(key)) return {};
    return at_place(key, [&] {
      Labels result;
      std::set<std::string_view> seen;
      for (const Json& entry : sized(fields_[key], size, key.substr(0, key.size() - 1))) {
        const std::string& name = entry.is<Json::Number>() ? entry.numeral() : entry.string();
        if (trim(name).empty()) refuse("a name is empty");
        if (!seen.insert(trim(name)).second) refuse("the name {} appears twice", quote(name));
        result.names.emplace_back(trim(name));
      }
      return result;
    });
  }

  Fields fields_;
  std::size_t actions_ = 0;
  std::size_t contexts_ = 0;
  std::size_t rescaled_ = 0;
  std::unordered_map<std::string_view, RewardLaw> bernoulli_laws_;
};

Json to_json(const Rational& value) {
  std::string text = exact_text(value);
  if (text.find('/') != std::string::npos) return text;
  return Json::Number{std::move(text)};
}

Json to_json(const RewardLaw& law) {
  if (law == RewardLaw::bernoulli(law.mean())) return to_json(law.mean());
  Json::Array values;
  Json::Array probabilities;
  for (const auto& [value, probability] : law.atoms()) {
    values.push_back(to_json(value));
    probabilities.push_back(to_json(probability));
  }
  return Json::Object{{"values", values}, {"probabilities", probabilities}};
}

template <class Item>
Json to_json(const std::vector<Item>& items) {
  Json::Array result;
  for (const Item& item : items) result.push_back(to_json(item));
  return result;
}

}  // namespace

LabelledEnvironment parse_environment_file(std::string_view text, Rewards rewards) {
  return read_as(FileKind::environment, text, [&] {
    const Json document = parse_json(text, limits::require_size);
    return EnvironmentReader(document).read(rewards);
  });
}

std::string environment_file_text(const LabelledEnvironment& labelled) {
  const Environment& environment = labelled.environment;
  Json::Object file{{"format", 1}};
  if (!labelled.actions.names.empty()) file.push_back({"actions", labelled.actions.names});
  if (!labelled.contexts.names.empty()) file.push_back({"contexts", labelled.contexts.names});
  file.push_back({"marginals", to_json(environment.marginals())});
  file.push_back({"rewards", to_json(environment.rewards())});
  if (environment.guess_error() != 0) file.push_back({"guess", to_json(environment.guess())});
  if (labelled.log) file.push_back({"log", labelled.log->json()});
  return Json(std::move(file)).pretty();
}

}  // namespace banditcheck
