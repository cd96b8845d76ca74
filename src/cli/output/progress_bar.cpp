#include "cli/output/progress_bar.hpp"

#include <fmt/core.h>

#include "base/environment.hpp"
#include "cli/output/standard_streams.hpp"

namespace civrules::cli {
namespace {

constexpr int bar_width = 24;
constexpr const char* erase_line = "\r\x1b[K";

std::string time_left(std::chrono::duration<double> spent, double share) {
  if (spent < std::chrono::seconds(2) || share <= 0) {
    return {};
  }
  const auto seconds = static_cast<std::int64_t>(spent.count() * (1 - share) / share);
  return fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

ProgressBar::ProgressBar() : is_wanted_(is_terminal(stderr) && environment("TERM") != "dumb") {}

void ProgressBar::show(const author::StudyProgress& progress) {
  if (is_wanted_) {
    const std::string filled(static_cast<std::size_t>(progress.share * bar_width), '#');
    fmt::print(stderr, "{}[{:.<{}}] {:3.0f}%  {} of {} seeds{}", erase_line, filled, bar_width,
               100 * progress.share, progress.done, progress.total,
               time_left(std::chrono::steady_clock::now() - start_, progress.share));
    is_shown_ = true;
  }
}

void ProgressBar::clear() {
  if (std::exchange(is_shown_, false)) {
    std::fputs(erase_line, stderr);
  }
}

}  // namespace civrules::cli
