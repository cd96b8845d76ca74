#pragma once

#include <cstddef>
#include <string_view>

#include "capi/handles.hpp"

// Helpers for the C API's functions: they check arguments, and turn exceptions into statuses.

namespace civrules::capi {

/// Call this in a catch block. It returns the status for the exception, and stores the message in
/// the world, if there is one.
civrules_status handle_failure(civrules_world* world) noexcept;

/// Runs the body of an API function that takes no world, and returns its status.
civrules_status guarded(auto body) noexcept {
  try {
    body();
    return CIVRULES_OK;
  } catch (...) {
    return handle_failure(nullptr);
  }
}

/// The same for a function that takes a world, which must not be null or have had a fatal failure.
civrules_status guarded(civrules_world* world, auto body) noexcept {
  if (world == nullptr || world->fatal_status != CIVRULES_OK) {
    return world == nullptr ? CIVRULES_BAD_ARGUMENT : world->fatal_status;
  }
  try {
    body();
    return CIVRULES_OK;
  } catch (...) {
    return handle_failure(world);
  }
}

/// Sets a result to NULL or 0, which it stays if the call fails.
void clear(auto* result) {
  if (result != nullptr) {
    *result = {};
  }
}

/// This and the next two throw if the argument is NULL. `name` is for the message.
void require(const void* argument, std::string_view name);

template <class Type>
Type& required(Type* argument, std::string_view name) {
  require(argument, name);
  return *argument;
}

inline std::string_view text(const char* argument, std::string_view name) {
  require(argument, name);
  return argument;
}

inline std::string_view optional_text(const char* argument) {
  return argument != nullptr ? argument : "";
}

/// Runs an API function whose result is what `query` makes of the world's state.
civrules_status answer(civrules_world* world, auto* result, std::string_view result_name,
                       auto query) {
  clear(result);
  return guarded(world, [&] {
    require(result, result_name);
    *result = query(world->host.state());
  });
}

/// Copies a struct that begins with its size. One from a later header may be longer, if the members
/// that this release lacks are zero. One from an earlier header may be as short as `first_size`.
void copy_sized(const void* from, void* to, std::size_t size, std::size_t first_size,
                std::string_view name);

/// Copies a struct by copy_sized(). The result is all zero if `given` is NULL.
template <class Struct>
Struct read_sized(const Struct* given, std::string_view name,
                  std::size_t first_size = sizeof(Struct)) {
  Struct copy{};
  if (given != nullptr) {
    copy_sized(given, &copy, sizeof copy, first_size, name);
  }
  return copy;
}

host::HostContext host_context_of(const civrules_context* context);
/// The names in the result point into the argument.
civrules_context context_of(const host::HostContext& host_context);

}  // namespace civrules::capi
