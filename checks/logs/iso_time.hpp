#pragma once

#include <banditcheck/reference/rational.hpp>

#include <optional>
#include <string_view>

namespace banditcheck {

/// The seconds since 1970 of a date that begins with its year, such as "2024-03-01" or
/// "2024-03-01T09:30:00.25+01:00". Without a zone it is UTC. Nothing for any other text.
std::optional<Rational> seconds_of_iso_time(std::string_view text);

}  // namespace banditcheck
