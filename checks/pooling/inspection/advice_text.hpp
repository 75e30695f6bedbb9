#pragma once

#include <banditcheck/checks/pooling/advice/advice.hpp>
#include <banditcheck/checks/text/json.hpp>

namespace banditcheck {

/// The policy to run and why, or what is not known and what would settle it.
std::string advice_sentence(const Advice& advice, const LogStudy& study);

/// What the table of contests shows.
std::string contests_caption(const Advice& advice, const LogStudy& study);
/// A header, and a row for each policy and kind of environment. Empty if there were no contests.
std::vector<Strings> contests_table(const Advice& advice);

Json advice_json(const Advice& advice, const LogStudy& study);

}  // namespace banditcheck
