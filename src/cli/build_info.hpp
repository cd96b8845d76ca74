#pragma once

#include <string_view>

/// The Makefile fills these in, from build_info.cpp.in.
namespace civrules::cli::build_info {

extern const std::string_view version;
extern const std::string_view source_folder;
extern const std::string_view installed_data_folder;

}  // namespace civrules::cli::build_info
