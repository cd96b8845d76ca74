#pragma once

#include <stdexcept>
#include <string>

namespace civrules::cli {

/// The program's exit status.
enum class Status { success = 0, bad_input = 1, bad_usage = 2 };

/// Ends the program with a message.
class Failure : public std::runtime_error {
 public:
  Failure(Status status, const std::string& message) : runtime_error(message), status_(status) {}

  Status status() const { return status_; }

 private:
  Status status_;
};

}  // namespace civrules::cli
