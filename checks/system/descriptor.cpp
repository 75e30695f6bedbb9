#include <banditcheck/checks/system/descriptor.hpp>

#include <unistd.h>

namespace banditcheck {

void Descriptor::close() {
  if (is_open()) ::close(std::exchange(number_, -1));
}

}  // namespace banditcheck
