#pragma once

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace civrules::service {

/// A lock that a few threads can hold at once. It bounds the memory of work that every client could
/// otherwise ask for at the same time. GCC 12's std::counting_semaphore can miss a wake-up.
class ConcurrencyLimit {
 public:
  void lock() {
    std::unique_lock guard(mutex_);
    has_room_.wait(guard, [this] { return room_ > 0; });
    --room_;
  }
  void unlock() {
    const std::lock_guard guard(mutex_);
    ++room_;
    has_room_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable has_room_;
  unsigned room_ = std::clamp(std::thread::hardware_concurrency(), 4U, 16U);
};

}  // namespace civrules::service
