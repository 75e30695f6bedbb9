#pragma once

namespace banditcheck {

/// The Python package names its process in BANDITCHECK_CALLER, and the folder that it made for this
/// command in BANDITCHECK_CALLER_FOLDER. It may be killed with no chance to end the one or remove
/// the other, so the command ends when the caller dies, and removes the folder however it ends. For
/// `main` to call, once signals are handled.
void end_with_caller();

}  // namespace banditcheck
