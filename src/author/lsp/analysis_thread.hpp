#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>

#include "author/lsp/analysis.hpp"

namespace civrules::author::lsp {

/// Analyses projects one after another on a thread of its own, so that the editor is answered
/// meanwhile.
class AnalysisThread {
 public:
  struct Job {
    Project project;
    /// Tells the results for one project apart.
    std::uint64_t revision = 0;
    UnsavedTexts unsaved;
    std::unique_ptr<Analysis> result;
  };

  explicit AnalysisThread(SettingsSource settings);
  AnalysisThread(const AnalysisThread&) = delete;
  AnalysisThread& operator=(const AnalysisThread&) = delete;
  ~AnalysisThread();

  /// Replaces any job for the same project that has not begun.
  void submit(Job job, bool is_urgent);
  /// A file descriptor that can be read while there are finished jobs.
  int finished_signal() const { return signal_; }
  /// Waits until some job has finished, and gives all that have.
  std::deque<Job> take_finished();

 private:
  void work(const std::stop_token& stop);

  SettingsSource settings_;
  int signal_;
  std::mutex mutex_;
  std::condition_variable_any submitted_;
  std::deque<Job> waiting_;
  std::deque<Job> finished_;
  std::jthread thread_;
};

}  // namespace civrules::author::lsp
