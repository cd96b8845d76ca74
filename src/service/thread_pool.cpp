#include "service/thread_pool.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>

#include <boost/asio/post.hpp>

namespace civrules::service {
namespace {

/// Threads count as held up if none has finished a handler for this long.
constexpr std::chrono::milliseconds stall_time(1);

/// Thrown by a handler to end the thread that runs it.
struct ThreadDropped {};

}  // namespace

void ThreadPool::run() {
  add_thread();
  supervise();
  threads_.clear();
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void ThreadPool::supervise() {
  while (!context_.stopped()) {
    std::unique_lock lock(mutex_);
    woken_.wait(lock, [this] { return needs_a_look_ || busy_count_ >= thread_count_; });
    needs_a_look_ = false;
    lock.unlock();

    const std::uint64_t finished_before = finished_count_;
    std::this_thread::sleep_for(stall_time);
    if (thread_count_ < usual_count_ ||
        (busy_count_ >= thread_count_ && finished_count_ == finished_before)) {
      try {
        add_thread();
      } catch (const std::system_error&) {
        // The system allows no more threads, so handlers wait for those that there are.
      }
    } else if (thread_count_ > std::max(usual_count_, busy_count_ + 1)) {
      drop_thread();
    }
  }
}

void ThreadPool::wake_supervisor() {
  const std::lock_guard lock(mutex_);
  needs_a_look_ = true;
  woken_.notify_one();
}

void ThreadPool::add_thread() {
  threads_.remove_if([](const std::future<void>& thread) {
    return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  threads_.push_back(std::async(std::launch::async, [this] {
    try {
      context_.run();
    } catch (const ThreadDropped&) {
      // The supervisor may have another to drop.
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
      context_.stop();
    }
    wake_supervisor();
  }));
  ++thread_count_;
}

void ThreadPool::drop_thread() {
  --thread_count_;
  boost::asio::post(context_, [] { throw ThreadDropped(); });
}

}  // namespace civrules::service
