#pragma once

#include <banditcheck/checks/report/figure.hpp>
#include <banditcheck/checks/text/text.hpp>

// The parts of every page. What is called text stays text; what is called html is not escaped.

namespace banditcheck {

std::string element(std::string_view tag, std::string_view text, std::string_view style = "");
std::string table_row(const char* tag, const Strings& texts, bool is_doubtful = false);
/// A table that scrolls sideways where it does not fit.
std::string table_html(const std::string& rows_html);
std::string figure_html(const Figure& figure);
/// It needs no other file.
std::string whole_page(std::string_view heading, const std::string& body_html);

}  // namespace banditcheck
