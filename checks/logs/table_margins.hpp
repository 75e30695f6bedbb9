#pragma once

#include <banditcheck/checks/logs/table_shape.hpp>

#include <span>

// The labels that pandas and R put around a table: numbers above its columns, and names before its
// rows. Both can look like data.
namespace banditcheck {

/// Whether the cells are a header of numbers, and the keys can only be names in it.
bool has_keys_as_numbered_names(const Strings& cells, const KeyColumns& keys);

/// For columns that go by place: whether the first of the opening `rows` is a header of numbers.
/// Adds a note if it could be, and refuses if too much hangs on that.
bool opens_with_numbered_header(std::span<const Strings> rows, const KeyColumns& keys, Count line,
                                TableShape& shape);

/// Whether the opening `rows`, each with one cell more than the header, make sense only if their
/// first cells are their names. There must be at least one.
bool begin_with_row_names(std::span<const Strings> rows, const TableShape& shape);

}  // namespace banditcheck
