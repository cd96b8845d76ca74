// Tests each limit of the loader at its edge: the maximum loads, and one more is refused with a
// message that names the limit.

#include <functional>

#include <boost/test/unit_test.hpp>
#include <fmt/core.h>

#include "load/tiny_ruleset.hpp"

using namespace civrules;
using testing::on_event, testing::TinyRuleset;

namespace {

using RulesetFiller = std::function<void(TinyRuleset&, int count)>;

void check_edge(int limit, const RulesetFiller& fill, const std::string& named = {}) {
  TinyRuleset full;
  fill(full, limit);
  full.faults();
  BOOST_TEST(!full.report.has_errors(), render(full.report).substr(0, 500));

  TinyRuleset over;
  fill(over, limit + 1);
  over.faults();
  BOOST_TEST(std::ranges::any_of(over.report.diagnostics(), [&](const Diagnostic& fault) {
    return fault.severity == Severity::error && fault.code == code::limit_exceeded &&
           fault.message.find(named.empty() ? std::to_string(limit) : named) != std::string::npos;
  }));
}

/// Repeats the pattern, with the repetition's number in place of each `{0}`.
std::string numbered(std::string_view pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(fmt::runtime(pattern), i);
  }
  return text;
}

/// Adds definitions until there are `count`, given that the tiny ruleset has `present` already.
void check_sections(std::string_view prefix, int limit, std::size_t present) {
  BOOST_TEST_CONTEXT(prefix) {
    check_edge(limit, [&](TinyRuleset& tiny, int count) {
      tiny.with_plugin(numbered(fmt::format("[{}_{{0}}]\nname = \"n{{0}}\"\n", prefix),
                                count - static_cast<int>(present)));
    });
  }
}

std::string gift_with(std::string_view keys) {
  return fmt::format(
      "[effect_{{0}}]\n{}\nreqs = {{{{ \"type\", \"name\"\n\"Event\", \"Hut\"\n}}}}\n", keys);
}

std::string bonus_if(const std::string& condition) {
  return "[effect_x]\ntype = \"Growth_Food\"\ncondition = \"" + condition + "\"\n";
}

/// A comment of exactly the given number of bytes.
std::string padding(std::size_t bytes) {
  return std::string(bytes - 1, ';') + "\n";
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_limits_on_things_are_exact) {
  TinyRuleset tiny;
  const Ruleset& rules = tiny.rules();
  check_sections("advance", 512, rules.techs.size() - 1);
  check_sections("building", 512, rules.buildings.size());
  check_sections("extra", 256, rules.extras.size());
  check_sections("terrain", 255, rules.terrains.size());
  check_sections("unitclass", 64, rules.unit_classes.size());
  check_sections("achievement", 128, 0);
  check_sections("specialist", 64, 0);
  check_sections("goods", 64, rules.goods.size());
  check_sections("counter", 256, 0);
  check_sections("knowledge", 256, rules.knowledges.size());
  check_sections("government", 4096, rules.governments.size());
  check_sections("event", 4096, rules.events.size());
  check_sections(
      "discovery_biome", 1024,
      static_cast<std::size_t>(std::ranges::count_if(rules.cell_quantities, [](auto& one) {
        return one.kind != CellQuantity::Kind::measure &&
               one.kind != CellQuantity::Kind::biome_type;
      })));
  check_edge(128, [&](TinyRuleset& more, int count) {
    const int own = count - static_cast<int>(rules.unit_flags.names().size());
    more.with_plugin("[control]\nunit_flags = { \"name\"\n" + numbered("\"f{0}\"\n", own) + "}\n");
  });
  check_edge(4096, [](TinyRuleset& more, int count) {
    std::string list =
        numbered(R"({{"id": "d{0}", "name": "d", "eventTimeToTrigger": 1}},)", count);
    list.pop_back();
    more.with_plugin("{\"discoveries\": [" + list + "]}", "data/d.json");
  });
}

BOOST_AUTO_TEST_CASE(the_limits_on_variables_and_dice_are_exact) {
  const auto variables = [](TinyRuleset& tiny, int count) {
    tiny.with_plugin(numbered(gift_with("type = \"Variable\"\nvalue = \"v{0}\""), count));
  };
  check_edge(4096, variables, "variables than the limit of 4096");
  check_edge(
      65'536,
      [](TinyRuleset& tiny, int count) {
        tiny.with_plugin(numbered(
            gift_with("type = \"Gold\"\nreq_random_range = 0, 1\nreq_random_die = \"d{0}\""),
            count));
      },
      "dice than the limit of 65536");

  TinyRuleset with_stock;
  variables(with_stock, 4096);
  with_stock.with_file("own/stock-conquest/e.ruleset",
                       on_event("x", "City_Taken", "Variable", "x"));
  with_stock.request.own_folders = {"own"};
  with_stock.request.stock_plugins = true;
  BOOST_TEST(with_stock.rules().event_effects.size() == 4097U);

  TinyRuleset saved;
  variables(saved.as_first_edition(), 4097);
  BOOST_TEST(saved.rules().variables.size() == 4097U);
}

BOOST_AUTO_TEST_CASE(the_limits_on_nesting_are_exact) {
  check_edge(16, [](TinyRuleset& tiny, int depth) {
    for (int i = 1; i <= depth; ++i) {
      tiny.with_file(fmt::format("data/{}", i),
                     i < depth ? fmt::format("*include \"{}\"\n", i + 1) : "");
    }
    tiny.with_plugin("*include \"1\"\n");
  });
  check_edge(64, [](TinyRuleset& tiny, int depth) {
    // The file, its list and the discovery are three levels.
    tiny.with_discovery("\"comment\": " + numbered("[", depth - 3) + numbered("]", depth - 3));
  });
  check_edge(64, [](TinyRuleset& tiny, int depth) {
    tiny.with_plugin(bonus_if(numbered("(", depth) + "has: Tech, None" + numbered(")", depth)));
  });
  check_edge(64, [](TinyRuleset& tiny, int depth) {
    tiny.with_plugin(bonus_if(numbered("[NOT]", depth) + "has: Tech, None"));
  });
  check_edge(64, [](TinyRuleset& tiny, int depth) {
    tiny.with_plugin(
        on_event("x", "Hut", "Gold", numbered("(", depth) + "1" + numbered(")", depth)));
  });
  check_edge(4, [](TinyRuleset& tiny, int depth) {
    tiny.with_plugin(bonus_if(numbered("[ANY_N_CELL]", depth) + "cell_is_sea"));
  });
  check_edge(64, [](TinyRuleset& tiny, int depth) {
    for (int i = 0; i <= depth; ++i) {
      tiny.with_file(fmt::format("data/p{}/plugin.ini", i),
                     i < depth ? fmt::format("[plugin]\nrequires = p{}\n", i + 1) : "");
    }
    tiny.request.plugins = {"p0"};
  });
}

BOOST_AUTO_TEST_CASE(the_limits_on_rows_are_exact) {
  check_edge(200, [](TinyRuleset& tiny, int count) {
    tiny.with_plugin(testing::effect_with(numbered("\"Variable\", \"v{0}\"\n", count)));
  });
  check_edge(20, [](TinyRuleset& tiny, int count) {
    tiny.with("effects",
              testing::effect_with(numbered("\"MinCulture\", \"1{0}\", \"City\"\n", count)));
  });
}

BOOST_AUTO_TEST_CASE(the_limit_on_all_files_is_exact) {
  constexpr int most = 128 << 20;
  check_edge(
      most,
      [](TinyRuleset& tiny, int bytes) {
        auto left = static_cast<std::size_t>(bytes);
        for (const auto& [path, text] : tiny.disk.files) {
          left -= path.ends_with("actions.ruleset") ? 0 : text.size();
        }
        for (int i = 0; left > 0; ++i) {
          const std::size_t size = std::min(left, limits::file_bytes);
          tiny.with_plugin(padding(size), fmt::format("data/p{}.ruleset", i));
          left -= size;
        }
      },
      "128 MiB");
}
