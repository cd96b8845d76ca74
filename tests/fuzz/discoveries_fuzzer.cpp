#include "fuzz/support.hpp"

void civrules::fuzz::try_input(std::string_view input) {
  load_and_use_plugin("d.json", input);
}
