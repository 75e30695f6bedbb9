#include "support/generated/inbox.hpp"

#include <algorithm>
#include <utility>

namespace banditcheck::generated {

Inbox::Inbox(Count batch, Fault fault) : batch_(batch), fault_(fault) {
  if (fault == Fault::kBatchIgnored) batch_ = 1;
  if (fault == Fault::kBatchOneLonger) ++batch_;
}

void Inbox::note_move(Move move) {
  latest_ = std::move(move);
  awaited_.emplace(latest_.round, latest_);
}

void Inbox::add(const Lesson& lesson) {
  const auto found = awaited_.find(lesson.round);
  if (found == awaited_.end() || found->second.action != lesson.action) {
    throw AgentFailure("an outcome came twice, or for a move that was never made");
  }
  held_.push_back({std::move(found->second),
                   lesson.context,
                   lesson.reward,
                   {lesson.features.begin(), lesson.features.end()}});
  awaited_.erase(found);
}

std::vector<Feedback> Inbox::take_due() {
  if (moves() % batch_ != 0) return {};
  std::vector<Feedback> due = std::exchange(held_, {});

  if (fault_ == Fault::kBatchBackwards) std::ranges::reverse(due);
  for (Feedback& feedback : due) {
    Move& move = feedback.move;
    if (fault_ == Fault::kClippedRewards) feedback.reward = std::clamp(feedback.reward, 0.0, 1.0);
    if (fault_ == Fault::kCreditedToLatestMove) move.action = latest_.action;
    if (fault_ == Fault::kChanceWhenLearned) move.chances = latest_.chances;
    if (fault_ == Fault::kRoundWhenLearned) move.round = latest_.round;
    if (fault_ == Fault::kFeaturesWhenLearned) {
      const auto row = latest_.rows.of(move.action);
      feedback.features.assign(row.begin(), row.end());
    }
  }
  return due;
}

}  // namespace banditcheck::generated
