#pragma once

#include <cstddef>
#include <string_view>

#include "capi/handles.hpp"

// Checks what comes in from C, and lets no exception out.

namespace civrules::capi {

/// The status of the exception being handled. Its message goes to the world, if there is one.
civrules_status handle_failure(civrules_world* world) noexcept;

/// Runs the body of a function that has no world.
civrules_status guarded(auto body) noexcept {
  try {
    body();
    return CIVRULES_OK;
  } catch (...) {
    return handle_failure(nullptr);
  }
}

/// Runs the body of a function of a world's.
civrules_status guarded(civrules_world* world, auto body) noexcept {
  if (world == nullptr || world->breakdown != CIVRULES_OK) {
    return world == nullptr ? CIVRULES_BAD_ARGUMENT : world->breakdown;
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

/// Copies a struct that begins with its size. One from a later header may be longer, if the members
/// that this release lacks are zero.
void copy_sized(const void* from, void* to, std::size_t size, std::string_view name);

/// All zero for NULL.
template <class Struct>
Struct read_sized(const Struct* given, std::string_view name) {
  Struct copy{};
  if (given != nullptr) {
    copy_sized(given, &copy, sizeof copy, name);
  }
  return copy;
}

host::Situation situation_of(const civrules_context* context);
/// It points into the situation.
civrules_context context_of(const host::Situation& situation);

}  // namespace civrules::capi
