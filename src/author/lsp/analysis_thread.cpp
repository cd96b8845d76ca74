#include "author/lsp/analysis_thread.hpp"

#include <cerrno>
#include <system_error>

#include <sys/eventfd.h>
#include <unistd.h>

namespace civrules::author::lsp {

AnalysisThread::AnalysisThread(SettingsSource settings)
    : settings_(std::move(settings)), signal_(eventfd(0, EFD_CLOEXEC)) {
  if (signal_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start the language server");
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

AnalysisThread::~AnalysisThread() {
  thread_.request_stop();
  thread_.join();
  ::close(signal_);
}

void AnalysisThread::submit(Job job, bool is_urgent) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(waiting_, [&](const Job& other) { return other.project == job.project; });
  waiting_.insert(is_urgent ? waiting_.begin() : waiting_.end(), std::move(job));
  submitted_.notify_one();
}

std::deque<AnalysisThread::Job> AnalysisThread::take_finished() {
  eventfd_t count = 0;
  eventfd_read(signal_, &count);
  const std::scoped_lock lock(mutex_);
  return std::exchange(finished_, {});
}

void AnalysisThread::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (submitted_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    job.result = analyse(job.project, settings_, job.unsaved, AnalysisDepth::faults);
    lock.lock();
    finished_.push_back(std::move(job));
    eventfd_write(signal_, 1);
  }
}

}  // namespace civrules::author::lsp
