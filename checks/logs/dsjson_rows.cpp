#include <banditcheck/checks/logs/dsjson_rows.hpp>

#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace banditcheck {
namespace {

/// The played action's place, from 0. Vowpal Wabbit goes by `_labelIndex` where there is one.
std::optional<std::size_t> labelled_place(const Json& record) {
  for (const auto& [key, first] : {std::pair("_labelIndex", 0), std::pair("_label_Action", 1)}) {
    const Json* number = follow_path(record, key);
    if (number == nullptr || !number->is<Json::Number>()) continue;
    const Count least = first;
    return at_place(key, [&] { return parse_count(number->numeral(), least, limits::actions); }) -
           least;
  }
  return {};
}

const Json* chosen_entry(const Json& record) {
  const auto place = labelled_place(record);
  return place ? follow_path(record, "c._multi." + std::to_string(*place)) : nullptr;
}

std::span<const Json> list_at(const Json& record, std::string_view path) {
  const Json* list = follow_path(record, path);
  if (list == nullptr || !list->is<Json::Array>()) return {};
  return list->array();
}

std::size_t offered_in(const Json& record) {
  // A ranking of one may be the played action alone.
  const std::size_t ranked = list_at(record, "a").size();
  return std::max(list_at(record, "c._multi").size(), ranked > 1 ? ranked : 0);
}

void require_one_slot(const Json& record) {
  if (record.find("_outcomes") != nullptr)
    refuse("an event fills several slots, and a round of a log has one action");
}

bool teaches_nothing(const Json& record) {
  const Json* skip = record.find("_skipLearn");
  if (skip != nullptr && skip->is<bool>() && skip->boolean()) return true;
  // Such as a reward that came too late to be joined to its decision.
  return record.find("a") == nullptr &&
         std::ranges::none_of(record.object(),
                              [](const auto& member) { return member.key.starts_with("_label"); });
}

}  // namespace

bool is_dsjson(const std::vector<Json>& records) {
  return std::ranges::any_of(records, [](const Json& record) {
    require_one_slot(record);
    return follow_path(record, "_label_cost") != nullptr;
  });
}

RowSource::Customs DsJsonRows::customs() const {
  return {.columns = {{"action", "_label_Action"},
                      {"cost", "_label_cost"},
                      {"propensity", "_label_probability"},
                      {"time", "Timestamp"}},
          .first_action = 1,
          .chance_rounding = vw_chance_rounding};
}

const Json* DsJsonRows::look_up(const Json& record, std::string_view path) const {
  constexpr std::string_view prefix = "chosen.";
  const Json* entry = path.starts_with(prefix) ? chosen_entry(record) : nullptr;
  return entry != nullptr ? follow_path(*entry, path.substr(prefix.size()))
                          : follow_path(record, path);
}

bool DsJsonRows::accept(const Json& record) {
  require_one_slot(record);
  if (teaches_nothing(record)) {
    ++skipped_;
    return false;
  }
  const Json* drop = record.find("pdrop");
  if (drop != nullptr && drop->is<Json::Number>() && parse_rational(drop->numeral()) != 0) {
    if (needs_all_) refuse("pdrop says that events were dropped, so rounds are missing");
    was_thinned_ = true;
  }
  if (checks_places_) check_place(record);
  offered_ = offered_in(record);
  return true;
}

void DsJsonRows::check_place(const Json& record) {
  const auto place = labelled_place(record);
  const Json* action = follow_path(record, "_label_Action");
  if (!place || action == nullptr) return;
  if (parse_rational(action->numeral()) != *place + 1)
    refuse("_label_Action is not _labelIndex + 1; say which is right, with --column action=");
  const std::span<const Json> entries = list_at(record, "c._multi");
  for (std::size_t at = 0; at < entries.size(); ++at) {
    const Json* tag = follow_path(entries[at], "_tag");
    places_.require_same(
        at, (tag != nullptr ? *tag : entries[at]).one_line(),
        "name what tells actions apart, as in --column action=chosen._tag, or give "
        "--column action=_label_Action if the place does");
  }
}

Strings DsJsonRows::notes() const {
  Strings found;
  if (skipped_ > 0) {
    found.push_back(fmt::format(
        "{} event(s) with _skipLearn or without actions were skipped, as Vowpal Wabbit skips them",
        with_commas(skipped_)));
  }
  if (was_thinned_)
    found.emplace_back("pdrop says that events were dropped; each that is left counts once");
  return found;
}

}  // namespace banditcheck
