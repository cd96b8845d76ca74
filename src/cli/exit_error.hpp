#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include "base/failure.hpp"
#include "base/result.hpp"

namespace civrules::cli {

/// The program's exit status.
enum class ExitStatus { success = 0, bad_input = 1, bad_usage = 2 };

/// An error that ends the program: `main` prints its message, and exits with its status.
class ExitError : public std::runtime_error {
 public:
  ExitError(ExitStatus status, const std::string& message)
      : runtime_error(message), status_(status) {}

  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

/// Throws the failure, if there is one, as an ExitError.
inline void or_fail(const std::optional<Failure>& refusal) {
  if (refusal) {
    throw ExitError(ExitStatus::bad_input, refusal->reason);
  }
}

/// Returns the result's value, or throws its failure as an ExitError.
template <class Value>
Value or_fail(Result<Value, Failure> result) {
  if (!result) {
    throw ExitError(ExitStatus::bad_input, result.error().reason);
  }
  return std::move(*result);
}

/// Throws an ExitError that names the path, if writing to it has failed.
inline void require_written(const std::string& path, std::error_code failure) {
  if (failure) {
    throw ExitError(ExitStatus::bad_input, "cannot write " + path + ": " + failure.message());
  }
}

/// "message; hint", or the message alone if the hint is empty.
inline std::string with_hint(const std::string& message, const std::string& hint) {
  return hint.empty() ? message : message + "; " + hint;
}

}  // namespace civrules::cli
