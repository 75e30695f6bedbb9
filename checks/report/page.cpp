#include <algorithm>
#include <banditcheck/checks/report/html.hpp>
#include <banditcheck/checks/report/page.hpp>
#include <banditcheck/checks/text/markup.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verification/summary.hpp>
#include <span>

#include <fmt/format.h>

namespace banditcheck {
namespace {

std::string summary_table(const std::vector<CheckedClaim>& claims) {
  const std::vector<Strings> rows = summary_rows(claims);
  std::string html = table_row("th", rows.front());
  for (const Strings& row : std::span(rows).subspan(1)) {
    const auto is_doubtful = [&row](const CheckedClaim& claim) {
      return claim.theorem == row.front() && claim.standing() != Standing::holds;
    };
    html += table_row("td", row, std::ranges::any_of(claims, is_doubtful));
  }
  return table_html(html) + element("p", summary_legend(), "legend");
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
  return element("h2", "Every claim") + table_html(html);
}

}  // namespace

std::string problem_page(const std::string& name, const std::string& bottom_line,
                         const Figure& figure, const std::vector<TextSection>& sections) {
  std::string html = fmt::format("<p><strong>{}</strong></p>\n{}", escape_markup(bottom_line),
                                 figure_html(figure));
  for (const auto& [heading, text] : sections)
    html += element("h2", heading) + element("pre", text);
  return whole_page(name, html);
}

std::string report_page(const std::string& summary, const std::vector<Section>& sections,
                        const std::vector<CheckedClaim>& claims) {
  std::string html = summary_table(claims) + element("p", summary);
  for (const auto& [heading, figures] : sections) {
    html += element("h2", heading);
    for (const Figure& figure : figures) html += figure_html(figure);
  }
  return whole_page("Causal bandits, checked", html + verdict_table(claims));
}

}  // namespace banditcheck
