#include <banditcheck/checks/system/parallel.hpp>

#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace banditcheck {

void for_each_in_parallel(Count items, unsigned threads, std::atomic<bool>& stop,
                          const std::function<void(Count, unsigned)>& work) {
  std::atomic<Count> next = 0;
  std::mutex mutex;
  std::map<Count, std::exception_ptr> failures;
  const auto take_items = [&](unsigned worker) {
    while (!stop) {
      const Count item = next++;
      if (item >= items) return;
      try {
        work(item, worker);
      } catch (...) {
        const std::scoped_lock lock(mutex);
        failures[item] = std::current_exception();
        stop = true;
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (unsigned worker = 1; worker < threads && worker < items; ++worker) {
      helpers.emplace_back(take_items, worker);
    }
    take_items(0);
  }
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

}  // namespace banditcheck
