#include "author/export/sections/required_keys.hpp"

namespace civrules::author {

std::span<const RequiredKey> required_keys() {
  using enum load::SectionTopic;

  constexpr std::string_view none = R"("None")";
  constexpr std::string_view no = R"("no")";
  constexpr std::string_view no_graphic = R"("-")";
  constexpr Dialects first{Dialect::v3_0};
  constexpr Dialects later{Dialect::v3_1, Dialect::v3_2};

  static constexpr auto keys = std::to_array<RequiredKey>({
      {tech, "req1", none},
      {tech, "req2", none},

      {building, "genus", R"("Improvement")"},
      {building, "build_cost", "0"},
      {building, "upkeep", "0"},
      {building, "sabotage", "0"},

      {unit_class, "min_speed", "1"},
      {unit_class, "hp_loss_pct", "0"},

      {unit_type, "graphic"},
      {unit_type, "tech_req", none, {Dialect::v3_0, Dialect::v3_1}},
      {unit_type, "tp_defense", R"("Alight")", later},
      {unit_type, "obsolete_by", none},
      {unit_type, "build_cost", "0"},
      {unit_type, "pop_cost", "0"},
      {unit_type, "attack", "0"},
      {unit_type, "defense", "0"},
      {unit_type, "hitpoints", "1"},
      {unit_type, "firepower", "1"},
      {unit_type, "move_rate", "1"},
      {unit_type, "vision_radius_sq", "2"},
      {unit_type, "transport_cap", "0"},
      {unit_type, "fuel", "0"},
      {unit_type, "uk_happy", "0"},

      {terrain, "graphic"},
      {terrain, "graphic_alt", no_graphic},
      {terrain, "class", R"("Land")"},
      {terrain, "movement_cost", "1"},
      {terrain, "defense_bonus", "0"},
      {terrain, "road_time", "0"},
      {terrain, "base_time", "0"},
      {terrain, "irrigation_result", no, first},
      {terrain, "cultivate_result", no, later},
      {terrain, "cultivate_time", "0", later},
      {terrain, "plant_result", no, later},
      {terrain, "plant_time", "0", later},
      {terrain, "irrigation_food_incr", "0"},
      {terrain, "irrigation_time", "0"},
      {terrain, "mining_result", no, first},
      {terrain, "mining_shield_incr", "0"},
      {terrain, "mining_time", "0"},
      {terrain, "transform_result", no},
      {terrain, "transform_time", "0"},
      {terrain, "warmer_wetter_result", no},
      {terrain, "warmer_drier_result", no},
      {terrain, "cooler_wetter_result", no},
      {terrain, "cooler_drier_result", no},
      {terrain, "color.r", "0"},
      {terrain, "color.g", "0"},
      {terrain, "color.b", "0"},

      {extra, "category", R"("Infra")"},
      {extra, "graphic", none},
      {extra, "activity_gfx", none},
      {extra, "rmact_gfx", none},
      {base, "gui_type", R"("Other")"},
      {road, "gui_type", R"("Other")", later},
      {road, "move_cost", "-1"},
      {road, "compat_special", none},

      {government, "graphic"},
      {government, "graphic_alt", no_graphic},
      {government, "ruler_male_title", R"("%s")"},
      {government, "ruler_female_title", R"("%s")"},

      {specialist, "graphic"},
      {achievement, "first_msg", R"("You are the first to gain an achievement.")"},
      {achievement, "cons_msg", R"("You gain an achievement.")"},

      {nation, "flag"},
      {nation, "flag_alt", no_graphic},
      {nation, "legend", R"("")"},
  });
  return keys;
}

}  // namespace civrules::author
