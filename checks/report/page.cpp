#include <algorithm>
#include <banditcheck/checks/report/page.hpp>
#include <banditcheck/checks/text/markup.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verification/summary.hpp>
#include <span>

#include <fmt/core.h>

namespace banditcheck {
namespace {

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>banditcheck report</title>
<style>
body { font: 16px/1.5 sans-serif; color: #222; background: white; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
figure { margin: 1.5rem 0; }
figure > svg { max-width: 100%; height: auto; }
figcaption { color: #555; max-width: 46rem; }
.legend { color: #555; font-size: 14px; white-space: pre-line; }
pre { white-space: pre-wrap; font-size: 14px; }
.scrolls { overflow-x: auto; }
table { border-collapse: collapse; font-size: 14px; }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid #ddd; }
td:first-child, td:nth-child(5) { white-space: nowrap; }
.doubtful { background: #fde3cf; font-weight: bold; }
</style>
</head>
<body>
)";

std::string table_row(const char* tag, const Strings& cells, bool is_doubtful = false) {
  std::string html = is_doubtful ? "<tr class=\"doubtful\">" : "<tr>";
  for (const std::string& cell : cells)
    html += fmt::format("<{0}>{1}</{0}>", tag, escape_markup(cell));
  return html + "</tr>\n";
}

std::string summary_table(const std::vector<CheckedClaim>& claims) {
  const std::vector<Strings> rows = summary_rows(claims);
  std::string html = table_row("th", rows.front());
  for (const Strings& row : std::span(rows).subspan(1)) {
    const auto is_doubtful = [&row](const CheckedClaim& claim) {
      return claim.theorem == row.front() && claim.standing() != Standing::holds;
    };
    html += table_row("td", row, std::ranges::any_of(claims, is_doubtful));
  }
  return fmt::format(
      "<div class=\"scrolls\"><table>\n{}</table></div>\n<p class=\"legend\">{}</p>\n", html,
      escape_markup(summary_legend()));
}

std::string verdict_table(const std::vector<CheckedClaim>& claims) {
  std::string html =
      table_row("th", {"claim", "verdict", "statement", "case", "interval", "bound", "control"});
  for (const CheckedClaim& claim : claims) {
    const Finding& finding = claim.finding;
    html +=
        table_row("td",
                  {claim.id, std::string(name_of(finding.verdict)),
                   finding.statement + " " + claim.source, finding.on ? describe(*finding.on) : "",
                   finding.interval ? readable(*finding.interval) : "",
                   finding.bound ? readable(*finding.bound) : "",
                   claim.control ? std::string(name_of(claim.control->verdict)) : ""},
                  claim.standing() != Standing::holds);
  }
  return "<h2>Every claim</h2>\n<div class=\"scrolls\"><table>\n" + html + "</table></div>\n";
}

std::string figure_html(const Figure& figure) {
  return fmt::format(
      "<figure>\n{0}<figcaption>{1} Files: {2}.svg and {2}.csv.</figcaption>\n</figure>\n",
      to_svg(figure), escape_markup(figure.caption), escape_markup(figure.name));
}

}  // namespace

std::string problem_page(const std::string& name, const std::string& bottom_line,
                         const Figure& figure, const std::vector<TextSection>& sections) {
  std::string html =
      fmt::format("{}<h1>{}</h1>\n<p><strong>{}</strong></p>\n{}", head, escape_markup(name),
                  escape_markup(bottom_line), figure_html(figure));
  for (const auto& [heading, text] : sections)
    html +=
        fmt::format("<h2>{}</h2>\n<pre>{}</pre>\n", escape_markup(heading), escape_markup(text));
  return html + "</body>\n</html>\n";
}

std::string report_page(const std::string& summary, const std::vector<Section>& sections,
                        const std::vector<CheckedClaim>& claims) {
  std::string html = fmt::format("{}<h1>Causal bandits, checked</h1>\n{}<p>{}</p>\n", head,
                                 summary_table(claims), escape_markup(summary));
  for (const auto& [heading, figures] : sections) {
    html += fmt::format("<h2>{}</h2>\n", escape_markup(heading));
    for (const Figure& figure : figures) html += figure_html(figure);
  }
  return html + verdict_table(claims) + "</body>\n</html>\n";
}

}  // namespace banditcheck
