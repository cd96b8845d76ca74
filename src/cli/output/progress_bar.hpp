#pragma once

#include <chrono>

#include "author/simulate/study.hpp"

namespace civrules::cli {

/// One line on standard error that redraws itself. It shows only on a terminal.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(const author::StudyProgress& progress);
  /// Erases the bar. Call it before writing anything else.
  void clear();

 private:
  bool is_wanted_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace civrules::cli
