#pragma once

// Assertions for EXPECT_TRUE and ASSERT_TRUE. The caller links GoogleTest.

#include <banditcheck/checks/conformance/check.hpp>

#include <gtest/gtest.h>

namespace banditcheck {

template <BanditPolicy Candidate>
testing::AssertionResult conforms(const std::string& policy, const ConformOptions& options = {}) {
  const CheckResult result = check_conformance(factory_of<Candidate>(), policy, options);
  return testing::AssertionResult(result.passed) << result.report;
}

template <BanditPolicy Candidate>
testing::AssertionResult has_regret_at_most(double bound, const std::string& environment,
                                            Count horizon, const RegretOptions& options = {}) {
  const CheckResult result =
      check_regret_at_most(factory_of<Candidate>(), environment, horizon, bound, options);
  return testing::AssertionResult(result.passed) << result.report;
}

}  // namespace banditcheck
