#pragma once

#include <banditcheck/checks/conformance/judging/run_judge.hpp>
#include <banditcheck/checks/policies/file_run.hpp>

namespace banditcheck {

/// The judge of a deterministic policy file.
class FileJudge final : public RunJudge {
 public:
  FileJudge(std::shared_ptr<const Setting> setting, Leniency leniency);
  FileJudge(const FileJudge&) = delete;
  FileJudge& operator=(const FileJudge&) = delete;

  bool accept(Action played) override;
  void record(Action action, Context context, const Rational& reward) override;
  std::vector<Action> allowed() override;
  Deviation explain(Action played, const Labels& actions, const Labels& contexts) override;
  [[nodiscard]] Count rounds() const override { return facts_.rounds; }
  [[nodiscard]] bool is_sure_of_phase() const override { return worlds_.size() == 1; }
  [[nodiscard]] Count open_ties() const override { return worlds_.front().open_ties(); }

 private:
  void advance();
  bool allows(FileRun& world, Action action) const;
  std::string tables(const Deviation& deviation, const Labels& actions, const Labels& contexts);

  std::shared_ptr<const Setting> setting_;
  Leniency leniency_;
  ExactFacts facts_;
  /// The ways that the run may have gone. Never empty.
  std::vector<FileRun> worlds_;
  bool has_advanced_ = false;
};

}  // namespace banditcheck
