#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "service/methods.hpp"
#include "service/schema.hpp"

namespace civrules::service {

/// The most that the unfinished messages of all clients together may hold of worlds' states.
inline constexpr std::size_t states_in_transit_bytes = 2 * wire::state_bytes;

/// Answers requests. It knows nothing of sockets.
class Service {
 public:
  /// Both outlive it.
  Service(const Settings& settings, HostedGame& game);
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  const Settings& settings() const { return settings_; }

  /// The reply to one request, which may be any JSON value. Nothing for a notification. With a
  /// `refusal`, a sound request gets that and is not carried out.
  std::optional<std::string> answer(Caller& caller, Json& request, const Error* refusal = nullptr);
  void forget(const Caller& caller);
  void tick();

  /// Sets aside memory for a message that is longer than usual. False if others have too much.
  bool reserve_room(std::size_t bytes);
  void release_room(std::size_t bytes) { reserved_room_ -= bytes; }

 private:
  Json call(Caller& caller, const std::string& name, Json& params);
  Json log_in(Caller& caller, const std::string& token) const;

  const Settings& settings_;
  Schema schema_;
  std::array<std::unique_ptr<MethodGroup>, 2> groups_;
  Methods methods_;
  std::size_t reserved_room_ = 0;
};

}  // namespace civrules::service
