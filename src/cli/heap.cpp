#include "cli/heap.hpp"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace civrules::cli {

void prefer_huge_pages() {
#ifdef __GLIBC__
  constexpr std::uintptr_t huge_page = 2U << 20U;
  constexpr int reserve = 8 * huge_page;
  // More than a new heap has, so that asking for it makes the heap grow by the reserve.
  constexpr std::uintptr_t trigger = 160U << 10U;
  // That touches the memory around the block, which must lie before the first huge page.
  constexpr std::uintptr_t lead = trigger + (32U << 10U);

  const auto heap_end = [] { return static_cast<char*>(::sbrk(0)); };
  const std::uintptr_t gap = -(reinterpret_cast<std::uintptr_t>(heap_end()) + lead) % huge_page;
  ::sbrk(static_cast<std::intptr_t>(gap));
  char* const start = heap_end();
  ::mallopt(M_TOP_PAD, reserve);
  ::mallopt(M_MMAP_THRESHOLD, reserve);
  void* volatile block = std::malloc(trigger);
  ::madvise(start, static_cast<std::size_t>(heap_end() - start), MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace civrules::cli
