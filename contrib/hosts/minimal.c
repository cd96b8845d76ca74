/* A tiny game that keeps its own state, and leaves its rules to civrules.
 * docs/embedding.md walks through it. Build and run it in this folder:
 *
 *   cc minimal.c $(pkg-config --cflags --libs civrules) -o minimal && ./minimal
 */
#include <civrules/civrules.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The game's own ids, and its own state. */
enum { RED = 1, BLUE = 2, PORT = 100, SCOUT = 7 };
struct game {
  civrules_world* world;
  int gold;
  int knows_sailing;
};

static void check(const struct game* game, civrules_status status) {
  if (status != CIVRULES_OK) {
    fprintf(stderr, "minimal: %s\n", civrules_error(game->world));
    exit(EXIT_FAILURE);
  }
}

static civrules_world* new_world(const char* folder, uint64_t seed) {
  civrules_rules* rules;
  civrules_report* report;
  civrules_world* world;
  civrules_status status = civrules_rules_load(folder, NULL, &rules, &report);
  for (const civrules_diagnostic* each = civrules_report_first(report); each; each = each->next) {
    fputs(each->text, stderr);
  }
  civrules_report_free(report);
  if (status == CIVRULES_OK) {
    status = civrules_world_new(rules, seed, &world);
  }
  civrules_rules_free(rules); /* The world has its own share of them. */
  if (status != CIVRULES_OK) {
    fprintf(stderr, "minimal: %s\n", civrules_status_text(status));
    exit(EXIT_FAILURE);
  }
  return world;
}

static void state_facts(struct game* game) {
  civrules_world* world = game->world;
  check(game, civrules_add_player(world, RED));
  check(game, civrules_add_player(world, BLUE));
  check(game, civrules_add_unit(world, SCOUT, RED, "Scout"));
  check(game, civrules_add_city(world, PORT, BLUE));
  check(game, civrules_set(world, "city.name", PORT, "Port", 1));
  check(game, civrules_set(world, "city.size", PORT, NULL, 4));
  /* This game has no tiles, so it says outright that the city's land is 40% water. */
  check(game, civrules_set(world, "city.cell", PORT, "biome_type:water", 400000));
}

/* Changes the game as the outcome says. Returns 0 if that cannot be done. */
static int apply(struct game* game, const civrules_outcome* outcome) {
  if (strcmp(outcome->kind, "Gold") == 0) {
    game->gold = outcome->amount < -game->gold ? 0 : game->gold + outcome->amount;
    return 1;
  }
  if (strcmp(outcome->kind, "Give_Imm_Tech") == 0 && !game->knows_sailing) {
    game->knows_sailing = 1;
    check(game, civrules_set(game->world, "player.tech", RED, "Sailing", 1));
    return 1;
  }
  return strcmp(outcome->kind, "Message") == 0;
}

static void take_outcomes(struct game* game) {
  for (;;) {
    const civrules_outcome* outcome;
    check(game, civrules_next_outcome(game->world, &outcome));
    if (outcome == NULL) {
      return;
    }
    if (outcome->state == CIVRULES_TO_APPLY && !apply(game, outcome)) {
      check(game, civrules_impossible(game->world));
    } else if (outcome->message != NULL) {
      printf("%s -> %s: %s\n", outcome->event ? outcome->event : outcome->rule, outcome->kind,
             outcome->message);
    }
  }
}

static void enter_hut(struct game* game) {
  const civrules_context at = {.struct_size = sizeof at, .parts = CIVRULES_UNIT, .unit = SCOUT};
  check(game, civrules_fire(game->world, "Hut", &at));
  take_outcomes(game);
}

static void take_port(struct game* game) {
  const civrules_context at = {.struct_size = sizeof at,
                               .parts = CIVRULES_CITY | CIVRULES_UNIT | CIVRULES_OTHER_PLAYER,
                               .other_player = BLUE,
                               .city = PORT,
                               .unit = SCOUT};
  check(game, civrules_link(game->world, "city.owner", PORT, RED, NULL, 1));
  check(game, civrules_fire(game->world, "City_Taken", &at));
  take_outcomes(game);
}

static int extra_food(struct game* game) {
  const civrules_context at = {
      .struct_size = sizeof at, .parts = CIVRULES_CITY, .city = PORT, .output = "food"};
  int total;
  check(game, civrules_effect(game->world, "Output_Add_Tile", &at, &total));
  return total;
}

int main(void) {
  struct game game = {.world = new_world("./rules", 1)};
  state_facts(&game);

  enter_hut(&game);
  enter_hut(&game);
  take_port(&game);
  for (int turn = 1; turn <= 5; ++turn) {
    check(&game, civrules_advance_discoveries(game.world, 0));
    take_outcomes(&game);
  }

  printf("Red has %d gold, and Port gets %d more food.\n", game.gold, extra_food(&game));
  civrules_world_free(game.world);
  return EXIT_SUCCESS;
}
