#pragma once

#include <string>

namespace banditcheck {

// The files that this process reads and writes, so that no output can take another's place.
// Declare them before any thread starts. Refusals throw `std::invalid_argument`.

/// Where a file written to `path` would be, after every link, even one to nothing. Empty if that
/// cannot be told, as in a loop of links.
std::string place_of(const std::string& path);

/// Whether two paths name one regular file, now or once it exists, under any spelling or link.
bool is_same_file(const std::string& one, const std::string& other);

void declare_input(const std::string& path);
void require_not_an_input(const std::string& path);

/// Refuses an input, an output that was declared before, and the file that stdout goes to.
void declare_output(const std::string& path);

}  // namespace banditcheck
