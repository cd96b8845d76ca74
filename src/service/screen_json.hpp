#pragma once

#include <vector>

#include "console/screen/frame.hpp"
#include "wire/rpc.hpp"

// The keys and frames of the `screen.*` methods, for both ends of a connection.

namespace civrules::service {

std::string_view state_name(console::ConsoleState state);

wire::Json keys_to_json(const std::vector<console::Key>& keys);
std::vector<console::Key> keys_from_json(const wire::Json& keys);

/// A row that is as in `previous` is null.
wire::Json frame_to_json(const console::Frame& frame, const console::Frame& previous);
/// Turns the previous frame into the new one. Whatever the JSON holds, its text is free of control
/// characters. Throws a Json::exception if it is no frame.
void update_frame(console::Frame& frame, const wire::Json& json);

}  // namespace civrules::service
