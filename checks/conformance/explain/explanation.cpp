#include <banditcheck/checks/conformance/explain/explanation.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {

Strings Concessions::flags() const {
  Strings words;
  if (batch > 0) words.insert(words.end(), {"--batch", std::to_string(batch)});
  if (warm_start > 0) words.insert(words.end(), {"--warm-start", std::to_string(warm_start)});
  if (tolerance > 0) words.insert(words.end(), {"--tolerance", readable(tolerance.to_double())});
  return words;
}

std::string Explanation::key() const {
  return fmt::format("{} {} {} {}", behaviour.policy->digest, static_cast<int>(behaviour.slip),
                     kind == Kind::symptom, join(concessions.flags(), " "));
}

bool Explanation::suits_a_file() const {
  return kind != Kind::symptom && behaviour.slip == Slip::none &&
         behaviour.policy->definition.flaw == Flaw::none;
}

Terms Explanation::under(const Terms& terms) const {
  Terms own = terms;
  own.least_features = terms.features();
  own.policy = behaviour.policy;
  own.leniency.tolerance = std::max(terms.leniency.tolerance, concessions.tolerance);
  own.leniency.warm_start = std::max(terms.leniency.warm_start, concessions.warm_start);
  return own;
}

}  // namespace banditcheck
