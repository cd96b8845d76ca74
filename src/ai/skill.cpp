#include "ai/skill.hpp"

namespace civrules::ai {
namespace {

// clang-format off
//                          founders  workers  error  science  buys   advantage  army  fronts  watchful  all arms
constexpr Skill handicapped{1,        0.15,    90,    40,      false, {},        0.2,  1,      false,    false};
constexpr Skill novice     {1,        0.3,     70,    60,      false, {},        0.3,  1,      false,    false};
constexpr Skill easy       {1,        0.3,     60,    60,      false, 1.8,       0.5,  1,      true,     false};
constexpr Skill normal     {2,        0.55,    30,    80,      true,  1.0,       1.0,  8,      true,     true};
constexpr Skill hard       {1000,     0.95,    0,     100,     true,  0.9,       1.0,  8,      true,     true};
/// It looks after the nation of a person who will come back, so it starts no war.
constexpr Skill away       {4,        0.55,    0,     100,     false, {},        0.5,  1,      true,     false};
// clang-format on

}  // namespace

const Skill& skill_of(std::optional<AiLevel> level) {
  switch (level.value_or(AiLevel::hard)) {
    case AiLevel::away: return away;
    case AiLevel::handicapped: return handicapped;
    case AiLevel::novice: return novice;
    case AiLevel::easy: return easy;
    case AiLevel::normal: return normal;
    case AiLevel::hard:
    case AiLevel::cheating:
    case AiLevel::experimental: break;
  }
  return hard;
}

}  // namespace civrules::ai
