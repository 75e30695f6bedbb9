#pragma once

#include <banditcheck/checks/text/text.hpp>

#include <optional>

namespace banditcheck {

/// A cell's number as programs write it: "2.0", "1.000e+00", "True", or with a decimal comma.
Rational parse_cell_number(std::string_view cell);
/// The same, or nothing if the cell holds no number.
std::optional<Rational> number_in(std::string_view cell);
/// The whole number that a name spells, as "2", "2.0" and "2e0" do. "4/2" does not.
std::optional<Rational> whole_number_in(std::string_view name);
bool is_missing_value(std::string_view cell);
/// PostgreSQL's "t" and "f". They count only where a value is due, since they are names too.
std::optional<bool> truth_letter_in(std::string_view cell);
/// Whether a reward or a cost could be read from the cell.
bool holds_value(std::string_view cell);
/// Whether a number such as "1,234" or "1.000" could have thousands as well as decimals.
bool could_part_thousands(std::string_view number);
/// Whether the cell begins with a letter, or with anything beyond ASCII.
bool is_word(std::string_view cell);

/// The same for all spellings of a name: in any letter case or Unicode form, or as any form of a
/// whole number. "1.1" and "1.10" differ, since versions do.
std::string spelling_key(std::string_view name);

/// The same for all spellings of a column's name. A column that nobody asks for may have any bytes.
std::string column_key(std::string_view name);
/// Whether a column's name is a number, and so may be its place.
bool is_place(std::string_view name);

}  // namespace banditcheck
