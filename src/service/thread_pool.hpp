#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <future>
#include <list>
#include <mutex>
#include <thread>
// Boost 1.74's Asio needs this first.
#include <utility>

#include <boost/asio/io_context.hpp>

namespace civrules::service {

/// Runs the handlers of an io_context on up to one thread for each core. While all of those are
/// held up by long handlers, it adds more. It drops them again after, since a thread that waits for
/// a core delays the request that it has begun.
class ThreadPool {
 public:
  explicit ThreadPool(boost::asio::io_context& context) : context_(context) {}

  /// Returns when the context is stopped and its threads have ended. If a handler throws, that
  /// stops the context and is rethrown here.
  void run();

  /// Wraps a handler that may take long.
  auto counted(auto handler) {
    return [this, handler = std::move(handler)](auto... results) {
      if (++busy_count_ >= thread_count_) {
        wake_supervisor();
      }
      handler(results...);
      ++finished_count_;
      if (--busy_count_ + 1 < thread_count_ && thread_count_ > usual_count_) {
        wake_supervisor();
      }
    };
  }

 private:
  void supervise();
  void wake_supervisor();
  void add_thread();
  void drop_thread();

  boost::asio::io_context& context_;
  const unsigned usual_count_ = std::max(std::thread::hardware_concurrency(), 2U);
  std::list<std::future<void>> threads_;
  std::atomic<unsigned> thread_count_ = 0;
  std::atomic<unsigned> busy_count_ = 0;
  std::atomic<std::uint64_t> finished_count_ = 0;

  /// Guards the next two.
  std::mutex mutex_;
  bool needs_a_look_ = false;
  std::exception_ptr failure_;
  std::condition_variable woken_;
};

}  // namespace civrules::service
