#include <banditcheck/checks/cli/early_verdict.hpp>
#include <banditcheck/checks/conformance/judgement_text.hpp>
#include <banditcheck/checks/system/console.hpp>

namespace banditcheck {

Announcer EarlyVerdict::announcer() {
  return [this](const Judgement& judgement) {
    if (is_json_) return tell_user(trim(headline(judgement)));
    write_stdout(printable(headline(judgement)));
    has_printed_ = true;
  };
}

Answer EarlyVerdict::rest_of(Answer answer) const {
  if (has_printed_) answer.text.erase(0, answer.text.find('\n') + 1);
  return answer;
}

}  // namespace banditcheck
