#pragma once

#include <banditcheck/checks/conformance/explain/log_loss.hpp>

namespace banditcheck {

/// The few sizes of batch, if any, that the moves suggest: by when they change, and by how much
/// likelier a batch makes them under one of the `policies`. Throws `OutOfTime`.
std::vector<Count> likely_batches(const Diagnosis& policies, const Episodes& runs,
                                  const Terms& terms, LossGauge gauge);

}  // namespace banditcheck
