#include <fmt/format.h>
#include <banditcheck/checks/report/html.hpp>
#include <banditcheck/checks/text/markup.hpp>

namespace banditcheck {
namespace {

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>banditcheck report</title>
<style>
body { font: 16px/1.5 sans-serif; color: #222; background: white; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
h1, h3, p, li, pre { overflow-wrap: anywhere; }
h1 { line-height: 1.2; }
figure { margin: 1.5rem 0; }
figure > div > svg { max-width: 100%; min-width: 36rem; height: auto; }
figcaption { color: #555; max-width: 46rem; }
.legend { color: #555; font-size: 14px; white-space: pre-line; }
pre { white-space: pre-wrap; font-size: 14px; }
.scrolls { overflow-x: auto; }
table { border-collapse: collapse; font-size: 14px; }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid #ddd; }
td:first-child, td:nth-child(5) { white-space: nowrap; }
.doubtful { background: #fde3cf; font-weight: bold; }
.prose p, .prose ul { max-width: 46rem; }
.answer { background: #eef5fa; border-left: 4px solid #0072B2; padding: .1rem 1rem; max-width: 46rem; }
.answer h2 { font-size: 1.1rem; margin: .8rem 0 0; }
.answer p { margin: .2rem 0 .8rem; }
.cells td:first-child { white-space: normal; overflow-wrap: anywhere; min-width: 4rem; }
.cells td:last-child { width: 24rem; }
.bar { position: relative; height: 14px; min-width: 4rem; background: #f2f2f2; }
.bar span { position: absolute; top: 3px; height: 8px; background: #8dc0de; }
.bar span + span { top: 0; height: 14px; width: 2px; margin-left: -1px; background: #003a5c; }
@media (max-width: 30rem) { h1 { font-size: 1.5rem; } table { font-size: 12px; } th, td { padding: .3rem .2rem; } .cells td:first-child { min-width: 6rem; } }
</style>
</head>
<body>
)";

}  // namespace

std::string element(std::string_view tag, std::string_view text, std::string_view style) {
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                     style.empty() ? "" : fmt::format(" class=\"{}\"", style), escape_markup(text));
}

std::string table_row(const char* tag, const Strings& texts, bool is_doubtful) {
  std::string html = is_doubtful ? "<tr class=\"doubtful\">" : "<tr>";
  for (const std::string& text : texts)
    html += fmt::format("<{0}>{1}</{0}>", tag, escape_markup(text));
  return html + "</tr>\n";
}

std::string table_html(const std::string& rows_html) {
  return "<div class=\"scrolls\"><table>\n" + rows_html + "</table></div>\n";
}

std::string figure_html(const Figure& figure) {
  return fmt::format(
      "<figure>\n<div class=\"scrolls\">{0}</div>\n<figcaption>{1} Files: {2}.svg and "
      "{2}.csv.</figcaption>\n</figure>\n",
      to_svg(figure), escape_markup(figure.caption), escape_markup(figure.name));
}

std::string whole_page(std::string_view heading, const std::string& body_html) {
  return fmt::format("{}{}{}</body>\n</html>\n", page_head, element("h1", heading), body_html);
}

}  // namespace banditcheck
