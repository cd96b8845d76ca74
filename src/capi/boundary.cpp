#include "capi/boundary.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "capi/build_info.hpp"

namespace civrules::capi {
namespace {

using host::HostContext;
using host::HostError;
using host::HostErrorKind;

/// No release will have a struct this large, so a larger struct_size must be uninitialised.
constexpr std::size_t largest_struct = 1024;

/// Pairs an id in a civrules_context with the same id in a `HostContext`.
struct ContextIdField {
  std::uint64_t flag;
  civrules_id civrules_context::*in_c;
  std::optional<host::HostId> HostContext::*part;
};
constexpr auto id_parts = std::to_array<ContextIdField>({
    {CIVRULES_PLAYER, &civrules_context::player, &HostContext::player},
    {CIVRULES_OTHER_PLAYER, &civrules_context::other_player, &HostContext::other_player},
    {CIVRULES_CITY, &civrules_context::city, &HostContext::city},
    {CIVRULES_UNIT, &civrules_context::unit, &HostContext::unit},
    {CIVRULES_TILE, &civrules_context::tile, &HostContext::tile},
    {CIVRULES_OTHER_TILE, &civrules_context::other_tile, &HostContext::other_tile},
});

/// The same for a name.
struct ContextNameField {
  const char* civrules_context::*in_c;
  std::string HostContext::*part;
};
constexpr auto name_parts = std::to_array<ContextNameField>({
    {&civrules_context::building, &HostContext::building},
    {&civrules_context::unit_type, &HostContext::unit_type},
    {&civrules_context::output, &HostContext::output},
    {&civrules_context::specialist, &HostContext::specialist},
    {&civrules_context::action, &HostContext::action},
    {&civrules_context::extra, &HostContext::extra},
    {&civrules_context::activity, &HostContext::activity},
    {&civrules_context::vision_layer, &HostContext::vision_layer},
    {&civrules_context::intelligence, &HostContext::intelligence},
    {&civrules_context::thing, &HostContext::thing},
    {&civrules_context::reason, &HostContext::reason},
});

civrules_status status_of(HostErrorKind fault) {
  switch (fault) {
    case HostErrorKind::bad_argument: return CIVRULES_BAD_ARGUMENT;
    case HostErrorKind::unknown_name: return CIVRULES_UNKNOWN_NAME;
    case HostErrorKind::unknown_id: return CIVRULES_UNKNOWN_ID;
    case HostErrorKind::out_of_range: return CIVRULES_OUT_OF_RANGE;
    case HostErrorKind::conflict: return CIVRULES_CONFLICT;
    case HostErrorKind::busy: return CIVRULES_BUSY;
    case HostErrorKind::bad_rules: return CIVRULES_BAD_RULES;
    case HostErrorKind::bad_state: return CIVRULES_BAD_STATE;
    case HostErrorKind::runaway: return CIVRULES_RUNAWAY;
    case HostErrorKind::missing_fact: return CIVRULES_MISSING_FACT;
  }
  return CIVRULES_INTERNAL_ERROR;
}

/// Handles the current exception if it is a host's mistake, and rethrows any other.
civrules_status handle_host_error(civrules_world* world) {
  try {
    throw;
  } catch (const HostError& error) {
    if (world != nullptr) {
      world->error = error.what();
    }
    return status_of(error.kind());
  }
}

}  // namespace

civrules_status handle_failure(civrules_world* world) noexcept {
  civrules_status status = CIVRULES_INTERNAL_ERROR;
  try {
    return handle_host_error(world);
  } catch (const std::bad_alloc&) {
    status = CIVRULES_NO_MEMORY;
  } catch (...) {
    status = CIVRULES_INTERNAL_ERROR;
  }
  if (world != nullptr) {
    world->fatal_status = status;
  }
  return status;
}

void require(const void* argument, std::string_view name) {
  if (argument == nullptr) {
    throw HostError(HostErrorKind::bad_argument, "the argument `{}` is NULL", name);
  }
}

void copy_sized(const void* from, void* to, std::size_t size, std::size_t first_size,
                std::string_view name) {
  std::size_t given = 0;
  std::memcpy(&given, from, sizeof given);
  if ((given < size && given != first_size) || given > largest_struct) {
    throw HostError(HostErrorKind::bad_argument,
                    "the struct_size of `{}` is {}, but its size is {}", name, given, size);
  }
  const std::size_t known = std::min(given, size);
  const auto unknown = std::span(static_cast<const unsigned char*>(from), given).subspan(known);
  if (std::ranges::count(unknown, 0) != std::ssize(unknown)) {
    throw HostError(HostErrorKind::bad_argument, "`{}` has members that release {} lacks", name,
                    version());
  }
  std::memcpy(to, from, known);
}

HostContext host_context_of(const civrules_context* context) {
  const civrules_context given = read_sized(context, "context", offsetof(civrules_context, reason));
  if (given.parts >= std::uint64_t{CIVRULES_EXACT} * 2) {
    throw HostError(HostErrorKind::bad_argument,
                    "the context's `parts` has flags that release {} lacks", version());
  }
  HostContext host_context{.exact = (given.parts & CIVRULES_EXACT) != 0};
  for (const auto& [flag, in_c, part] : id_parts) {
    if ((given.parts & flag) != 0) {
      host_context.*part = given.*in_c;
    }
  }
  for (const auto& [in_c, part] : name_parts) {
    if (given.*in_c != nullptr) {
      host_context.*part = given.*in_c;
    }
  }
  return host_context;
}

civrules_context context_of(const HostContext& host_context) {
  civrules_context context{.struct_size = sizeof context};
  for (const auto& [flag, in_c, part] : id_parts) {
    context.parts |= host_context.*part ? flag : 0;
    context.*in_c = (host_context.*part).value_or(0);
  }
  for (const auto& [in_c, part] : name_parts) {
    context.*in_c = (host_context.*part).empty() ? nullptr : (host_context.*part).c_str();
  }
  return context;
}

}  // namespace civrules::capi

const char* civrules_status_text(civrules_status status) {
  switch (status) {
    case CIVRULES_OK: return "no error";
    case CIVRULES_BAD_ARGUMENT: return "an argument is NULL or malformed";
    case CIVRULES_UNKNOWN_NAME: return "nothing has that name";
    case CIVRULES_UNKNOWN_ID: return "nothing has that id";
    case CIVRULES_OUT_OF_RANGE: return "a number is out of range";
    case CIVRULES_CONFLICT: return "that does not fit the world as it is";
    case CIVRULES_BUSY: return "outcomes are waiting";
    case CIVRULES_BAD_RULES: return "the rules have errors";
    case CIVRULES_BAD_STATE: return "the saved state cannot be read";
    case CIVRULES_RUNAWAY: return "events fired each other without end";
    case CIVRULES_NO_MEMORY: return "out of memory";
    case CIVRULES_INTERNAL_ERROR: return "a fault in civrules itself";
    case CIVRULES_MISSING_FACT: return "a fact that is needed has not been stated";
    default: return "not a status of this release";
  }
}

const char* civrules_version() {
  return civrules::capi::version();
}

const char* civrules_error(const civrules_world* world) {
  if (world == nullptr) {
    return "the argument `world` is NULL";
  }
  const bool has_message = world->fatal_status == CIVRULES_OK && !world->error.empty();
  return has_message ? world->error.c_str() : civrules_status_text(world->fatal_status);
}
