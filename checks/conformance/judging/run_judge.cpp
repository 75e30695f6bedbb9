#include <banditcheck/checks/conformance/judging/file_judge.hpp>
#include <banditcheck/checks/conformance/judging/judge.hpp>
#include <banditcheck/checks/conformance/judging/run_judge.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/reference/policy.hpp>

namespace banditcheck {

JudgeFactory judges_for(const AnyPolicy& policy, Table guess, const Leniency& leniency) {
  require_marginals(guess);
  if (policy.is_random()) {
    refuse(
        "{} is randomised, so no one move of it is right or wrong; judge it with `conform` or "
        "`audit`",
        policy.name());
  }
  if (policy.file()) {
    return [=, table = std::make_shared<const Table>(std::move(guess)),
            setting = std::shared_ptr<const Setting>()](Count horizon) mutable {
      if (!setting || setting->horizon != horizon)
        setting = std::make_shared<Setting>(policy.file(), table, horizon);
      return std::make_unique<FileJudge>(setting, leniency);
    };
  }
  require_playable(policy.built_in(), guess, 1);
  return [=, prepared = std::make_shared<const PreparedGuess>(policy.built_in(), std::move(guess))](
             Count horizon) {
    if (horizon < 1) refuse("the horizon must be at least 1");
    return std::make_unique<Judge>(policy.built_in(), prepared, horizon, leniency);
  };
}

}  // namespace banditcheck
