#include "load/steps.hpp"
namespace civrules::load {
void adapt_earlier_dialect(Loader&) {}
void adapt_later_dialect(Loader&) {}
}  // namespace civrules::load
