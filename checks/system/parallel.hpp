#pragma once

#include <banditcheck/reference/rational.hpp>

#include <atomic>
#include <functional>

namespace banditcheck {

/// Calls `work(item, worker)` for items 0 … `items` − 1, handed out in order to workers 0 …
/// `threads` − 1. Setting `stop` ends the handing out. If any call throws, `stop` is set and the
/// exception of the lowest item is rethrown.
void for_each_in_parallel(Count items, unsigned threads, std::atomic<bool>& stop,
                          const std::function<void(Count, unsigned)>& work);

}  // namespace banditcheck
