#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/explain/chance_sieve.hpp>
#include <banditcheck/checks/conformance/explain/exact_sieve.hpp>
#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/conformance/explain/inquiry.hpp>
#include <banditcheck/checks/conformance/explain/symptoms.hpp>
#include <banditcheck/checks/conformance/identify/accepted_inputs.hpp>
#include <banditcheck/checks/conformance/identify/identify_program.hpp>
#include <banditcheck/checks/conformance/identify/nearest.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

namespace banditcheck {
namespace {

/// What a trial adds to the evidence: its last runs, which refuted the candidate if any did, and
/// for a deterministic one the steered runs of its start too.
void add_telling_runs(Episodes& evidence, Episodes played, bool is_random) {
  Count last_rounds = is_random ? 12'000 : 1;
  for (; last_rounds > 0 && !played.empty(); played.pop_back())
    last_rounds -= std::ssize(evidence.emplace_back(std::move(played.back())).rounds);
  if (!is_random) std::ranges::move(excerpt_of(played, 40'000), std::back_inserter(evidence));
}

/// One attempt, on one domain and with one kind of features.
class ProgramStudy {
 public:
  ProgramStudy(const AgentFactory& make_agent, Terms terms, const Domain& asked,
               bool tries_mistakes, Identification& result)
      : make_agent_(make_agent),
        terms_(std::move(terms)),
        asked_(asked),
        result_(result),
        request_{.terms = terms_,
                 .has_contexts = true,
                 .deviates = true,
                 .has_definition = false,
                 .needs_features = terms_.least_features != FeatureShape::none,
                 .tries_mistakes = tries_mistakes},
        inquiry_(make_agent, terms_),
        exact_(request_),
        chance_(request_) {}

  /// Returns whether the moves are explained, even if by nothing that can be a candidate.
  bool run() {
    try {
      return try_all();
    } catch (const OutOfTime&) {
      if (result_.candidates.empty() && !inquiry_.open.empty())
        result_.nearest = candidate_for(inquiry_.open.front());
      throw;
    }
  }

  /// Unless an attempt has come nearer already.
  void find_nearest() {
    if (result_.nearest) return;
    const auto found = is_deterministic_ ? exact_.nearest(inquiry_.runs)
                                         : nearest_of(exact_, chance_, inquiry_.runs, terms_);
    if (found) set_nearest(*found);
  }

 private:
  bool try_all() {
    inquiry_.survey(5000);
    is_deterministic_ = inquiry_.seems_deterministic();
    const bool is_blind = is_deterministic_ && inquiry_.ignores_rewards();
    exact_.is_quick = !is_deterministic_ || is_blind;
    if (pursue(exact_, 3)) return true;
    if (is_blind) {
      result_.notes.emplace_back(
          "It made the same moves whichever action was paid, so it may ignore its rewards.");
      find_nearest();
    }
    if (is_deterministic_) return is_blind;
    inquiry_.survey(22'000);
    if (pursue(chance_, 1)) return true;
    // Ties that are broken at random can change all that follows. Then few moves are wrong.
    const auto nearest = nearest_of(exact_, chance_, inquiry_.runs, terms_);
    exact_.is_quick = false;
    return nearest && !nearest->base->is_random && pursue(exact_, 3);
  }

  bool pursue(Sieve& sieve, std::size_t most) {
    const Diagnosis passed = inquiry_.pursue(
        sieve, [this](const Explanation& one, Episodes& runs) { return confirm(one, runs); }, most);
    result_.candidates.clear();
    for (const Explanation& one : passed) {
      if (one.suits_a_file()) result_.candidates.push_back(candidate_for(one));
    }
    if (!result_.candidates.empty() || inquiry_.open.empty()) return !result_.candidates.empty();
    const Explanation& best = passed.empty() ? inquiry_.open.front() : passed.front();
    set_nearest(passed.empty() ? sieve.with_ranges(best, inquiry_.runs) : best);
    // One that is left only because the trials ran out has shown nothing.
    return !passed.empty() || judgements_.contains(best.key());
  }

  Inquiry::Result confirm(const Explanation& one, Episodes& runs) {
    const bool is_random = one.behaviour.policy->is_random;
    if (!one.suits_a_file()) {
      if (!is_random)
        std::ranges::move(gather_runs(*make_agent_(), one.under(terms_)), std::back_inserter(runs));
      return Inquiry::Result::passed;
    }
    Conformance found = judged(one);
    const Judgement& judgement = judgements_[one.key()] = found.judgement;
    if (judgement.standing == Standing::holds) {
      // It has been earned, whatever cuts the rest short.
      result_.candidates.push_back(candidate_for(one));
      if (!is_random) add_telling_runs(runs, std::move(found.runs), false);
      return Inquiry::Result::passed;
    }
    result_.nearest = candidate_for(one);
    if (judgement.breakdown) throw AgentFailure(*judgement.breakdown);
    terms_.require_time();
    if (judgement.standing == Standing::undecided) return Inquiry::Result::undecided;
    ++refutations_;
    add_telling_runs(runs, std::move(found.runs), is_random);
    return Inquiry::Result::refuted;
  }

  Conformance judged(const Explanation& one) {
    try {
      Terms terms = Candidate{one}.terms_from(terms_);
      // The runs of an earlier trial have been fitted to, so they are not drawn again.
      if (terms.policy->is_random) terms.seed += refutations_;
      return conform(make_agent_, terms);
    } catch (const std::invalid_argument& error) {
      return {{.policy = one.behaviour.policy,
               .standing = Standing::fails,
               .notes = {fmt::format("It cannot be judged: {}", error.what())}}};
    }
  }

  [[nodiscard]] Candidate candidate_for(const Explanation& one) const {
    Candidate candidate{one, one.concessions.flags()};
    // A trial that was refuted or cut short leaves no time to find the ranges.
    std::erase_if(candidate.explanation.fits,
                  [](const NumberRange& fit) { return fit.values.low == fit.values.high; });
    const Domain& domain = terms_.domain;
    if (domain.binary_rewards && !asked_.binary_rewards)
      candidate.flags.emplace_back("--binary-rewards");
    if (domain.actions.low != asked_.actions.low)
      candidate.flags.insert(
          candidate.flags.end(),
          {"--actions", fmt::format("{}..{}", domain.actions.low, domain.actions.high)});
    if (judgements_.contains(one.key())) candidate.judgement = judgements_.at(one.key());
    return candidate;
  }

  void set_nearest(const Explanation& one) {
    Candidate nearest = candidate_for(one);
    if (!nearest.judgement)
      nearest.judgement = judgement_on(inquiry_.runs, nearest.terms_from(terms_));
    result_.nearest = std::move(nearest);
  }

  const AgentFactory& make_agent_;
  Terms terms_;
  Domain asked_;
  Identification& result_;
  DiagnosisRequest request_;
  Inquiry inquiry_;
  ExactSieve exact_;
  ChanceSieve chance_;
  /// By the key of the explanation.
  std::map<std::string, Judgement> judgements_;
  std::uint64_t refutations_ = 0;
  bool is_deterministic_ = false;
};

/// A library takes one row for all actions, or a row for each.
std::vector<FeatureShape> feature_shapes_to_try(const AgentFactory& make_agent,
                                                const Terms& terms) {
  if (terms.least_features == FeatureShape::none) return {FeatureShape::none};
  if (changes_its_move(make_agent, terms))
    return {FeatureShape::one_row, FeatureShape::row_for_each_action};
  return {FeatureShape::row_for_each_action, FeatureShape::one_row};
}

void study_program(const AgentFactory& make_agent, const Terms& asked, Identification& result) {
  Terms terms = asked;
  terms.domain = accepted_domain(make_agent, terms, result.notes);
  for (const FeatureShape shape : feature_shapes_to_try(make_agent, terms)) {
    terms.least_features = shape;
    ProgramStudy study(make_agent, terms, asked.domain, true, result);
    if (study.run()) return;
    study.find_nearest();
  }
  if (const auto bug = find_missing_reset(make_agent, terms)) {
    result.notes.push_back(fmt::format("No policy can fit, since {} (the known bug {}).",
                                       bug->description, bug->name));
    return;
  }
  if (terms.domain.binary_rewards || terms.least_features != FeatureShape::none) return;
  // Much code turns a fractional reward into a toss of a coin.
  terms.domain.binary_rewards = true;
  const std::optional<Candidate> nearest = result.nearest;
  if (!ProgramStudy(make_agent, terms, asked.domain, false, result).run()) result.nearest = nearest;
}

}  // namespace

Identification identify(const AgentFactory& make_agent, const Terms& terms) {
  require_valid(terms);
  Identification result;
  const Ending ending = guarded([&] { study_program(make_agent, terms, result); });
  result.breakdown = ending.breakdown;
  if (ending.ran_out_of_time)
    result.notes.emplace_back("The time limit ended the search; raise --time-limit.");
  if (ending.ran_out_of_rounds)
    result.notes.emplace_back(
        "--max-rounds ended the search. A name has to be earned in a full `conform`.");
  if (!result.candidates.empty()) result.nearest.reset();
  return result;
}

}  // namespace banditcheck
