#pragma once

#include <string_view>

namespace civrules::author {

/// The SQL of data/migrations/results-*.sql, built in. It creates the tables of a results file.
extern const std::string_view results_schema;

}  // namespace civrules::author
