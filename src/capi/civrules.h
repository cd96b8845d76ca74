/* civrules: moddable rules for a Civ-like game that keeps its own state.
 *
 *   cc host.c $(pkg-config --cflags --libs civrules)
 *
 * Your program is the host. It loads rules, makes a world, and tells that world the facts of its
 * game. Then it asks about effects, formulas and orders, fires events, and applies their outcomes.
 * The library never calls the host, prints, exits or keeps anything outside its handles.
 *
 * Errors    A call that fails returns a status other than CIVRULES_OK, changes nothing, and sets
 *           its results to NULL or 0. civrules_error() then says what was wrong. A pointer may be
 *           NULL only where a comment says so; elsewhere that is such an error.
 *
 * Names     Definitions are identified by their rule names, such as "Pottery", ignoring case. Text
 *           is UTF-8. Except for rule names, the text that the library returns has no control
 *           characters other than tab and line feed.
 *
 * Ids       Players, cities and units are identified by the host's own ids, which may be any
 *           64-bit values. The three kinds are numbered separately. An id may be reused once its
 *           holder has been removed.
 *
 * Memory    No pointer is retained. Each handle has a _free function, which accepts NULL; handles
 *           may be freed in any order. All other results are const, and belong to the handle that
 *           they came from. Those of a world last until the same function is next called for it.
 *
 * Threads   Threads may share rules and reports. A world with its prepared contexts is for one
 *           thread at a time, even to ask questions. Worlds never wait for each other.
 *
 * Versions  A program built with this header runs with every later libcivrules.so.1. Later releases
 *           may add functions, statuses, names and members at the end of structs. So never copy a
 *           struct that the library returns, and begin those that you fill in with their size,
 *           leaving the rest zero.
 */
#ifndef CIVRULES_CIVRULES_H
#define CIVRULES_CIVRULES_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(__clang__)
/* noplt: a jump through the PLT would take a tenth of the time of a prepared query. */
#define CIVRULES_API __attribute__((visibility("default"), noplt))
#elif defined(__GNUC__)
#define CIVRULES_API __attribute__((visibility("default")))
#else
#define CIVRULES_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The host's own id for a player, a city or a unit, or the number of a tile. */
typedef uint64_t civrules_id;

typedef int civrules_status;
enum {
  CIVRULES_OK = 0,
  CIVRULES_BAD_ARGUMENT = 1, /* NULL, a wrong struct_size, or a part too many or too few. */
  CIVRULES_UNKNOWN_NAME = 2,
  CIVRULES_UNKNOWN_ID = 3,
  CIVRULES_OUT_OF_RANGE = 4,
  CIVRULES_CONFLICT = 5,  /* It does not fit the world as it is, as with an id that is taken. */
  CIVRULES_BUSY = 6,      /* Outcomes are waiting. */
  CIVRULES_BAD_RULES = 7, /* The report says why. */
  CIVRULES_BAD_STATE = 8, /* A saved state is damaged, foreign or from a later release. */
  CIVRULES_RUNAWAY = 9,   /* Events fired each other without end, and were dropped. */
  /* After these two, a world can only be freed. */
  CIVRULES_NO_MEMORY = 10,
  CIVRULES_INTERNAL_ERROR = 11,
  /* The answer depends on a fact that the host has not stated. The error names it. */
  CIVRULES_MISSING_FACT = 12
};

/* A general description of any status. Never NULL, and valid for ever. */
CIVRULES_API const char* civrules_status_text(civrules_status status);
/* The library's release, such as "1.2.0". */
CIVRULES_API const char* civrules_version(void);

/* ---- Rules ---------------------------------------------------------------------------------- */

/* A ruleset with its plugins. It never changes. */
typedef struct civrules_rules civrules_rules;
/* The errors and warnings that one load found. */
typedef struct civrules_report civrules_report;

typedef struct civrules_load_options {
  size_t struct_size;
  /* Names or paths, ending with NULL. No other plugin is loaded, unless one of these needs it. */
  const char* const* plugins;
  /* The folders in which names are looked up, ending with NULL. If this is NULL: those of
   * $FREECIV_DATA_PATH, or else Freeciv's usual ones. civrules' own rulesets come last. */
  const char* const* data_path;
  /* Such as "3.0". NULL to detect it from the files. */
  const char* dialect;
  /* The names of the facts that the host keeps, ending with NULL. Each rule that reads any other
   * then gets the warning "unkept-fact", at this load and at each reload. NULL for no such check.
   */
  const char* const* kept_facts;
  /* The folder of civrules' own rulesets and plugins. If this is NULL: the one that is installed
   * beside the shared library, or else beside the program, or else where it was configured to be.
   */
  const char* own_rulesets;
} civrules_load_options;

/* Loads a ruleset, by name or from the path of its folder. `options` and `report` may be NULL.
 * There is a report to free after CIVRULES_BAD_RULES, and after CIVRULES_OK too, since good rules
 * may have warnings. */
CIVRULES_API civrules_status civrules_rules_load(const char* ruleset,
                                                 const civrules_load_options* options,
                                                 civrules_rules** rules, civrules_report** report);
CIVRULES_API void civrules_rules_free(civrules_rules* rules);

typedef struct civrules_diagnostic {
  const struct civrules_diagnostic* next;
  int is_error;     /* Otherwise it is a warning. */
  const char* code; /* Such as "unknown-name". Codes never change; messages may. */
  const char* file; /* "" and line 0 if the fault is in no file. */
  int line;
  int column;
  const char* message;
  const char* text; /* The whole diagnostic for people to read, with the source line and a hint. */
} civrules_diagnostic;

/* The first diagnostic. NULL if there is none, or if `report` is NULL. */
CIVRULES_API const civrules_diagnostic* civrules_report_first(const civrules_report* report);
CIVRULES_API void civrules_report_free(civrules_report* report);

typedef struct civrules_definition {
  const struct civrules_definition* next;
  const char* name;
  const char* display_name;
  const char* help; /* May be "". */
} civrules_definition;

/* Lists all definitions of one kind, in order. *first is NULL if there are none.
 *
 * The rules define these kinds:
 *   tech building government unit_type unit_class terrain extra specialist nation nation_group
 *   style achievement disaster goods multiplier counter action event variable discovery knowledge
 *   plugin. The first tech is "None", which everybody knows.
 *   trait      "skill:NAME", "activity:NAME" or "property:NAME"
 *   quantity   of a cell: "rainfall" and the like, "biome:NAME", "biome_type:NAME",
 *              "biome_trait:NAME" or "layer:NAME"
 * These have the same names under all rules:
 *   effect outcome fact setting output activity ai_level diplomatic_state city_status modifier
 *   vision_layer intelligence reason ship_part
 *   section    the parts of a ruleset that define no thing, such as "civstyle" and "settings" */
CIVRULES_API civrules_status civrules_rules_list(const civrules_rules* rules, const char* kind,
                                                 const civrules_definition** first);

enum { CIVRULES_NUMBER = 0, CIVRULES_BOOLEAN = 1, CIVRULES_TEXT = 2, CIVRULES_LIST = 3 };

/* One key of a section of the rules, with its value; or one item of a list. */
typedef struct civrules_entry {
  const struct civrules_entry* next;
  const char* key;  /* As in a ruleset file, such as "build_cost". "" for an item. */
  int type;         /* One of the four above. */
  int64_t number;   /* Of a number; 1 or 0 for a boolean; the length of a list. */
  const char* text; /* Any value, as text. A key that names no thing has "None". */
  /* Of a list: its names, numbers or flags, or its requirements, as in: Tech "Pottery" (Player) */
  const struct civrules_entry* items;
} civrules_entry;

/* Gives every key of one definition, with the defaults filled in: a unit type's "attack", "flags"
 * and "helptext", a building's "build_cost". The keys are those of the ruleset's version, without
 * graphics, sounds and rulers' titles. A tech also has its "base_cost", before effects and
 * settings. `kind` is as for civrules_rules_list(). A setting has its "value" in the ruleset, and
 * the section "settings" has them all. */
CIVRULES_API civrules_status civrules_rules_describe(const civrules_rules* rules, const char* kind,
                                                     const char* name,
                                                     const civrules_entry** first);
/* The entry with that key, from `first` on. NULL if there is none, or if an argument is NULL. */
CIVRULES_API const civrules_entry* civrules_entry_find(const civrules_entry* first,
                                                       const char* key);

/* ---- Worlds --------------------------------------------------------------------------------- */

/* The facts of one game that rules can test, with the state that the engine keeps for it. */
typedef struct civrules_world civrules_world;

/* An empty world with no map. The same seed and calls give the same results on any
 * machine. */
CIVRULES_API civrules_status civrules_world_new(const civrules_rules* rules, uint64_t seed,
                                                civrules_world** world);
CIVRULES_API void civrules_world_free(civrules_world* world);

/* Why the last call that failed for this world did so. Never NULL, even for a NULL world. */
CIVRULES_API const char* civrules_error(const civrules_world* world);

/* The rules in force. Valid until the world gets others; do not free them. */
CIVRULES_API const civrules_rules* civrules_world_rules(const civrules_world* world);

/* Switches to other rules, keeping facts, state and prepared contexts. Definitions are matched by
 * name, and a fact is dropped if the new rules lack what it names; a government must then be stated
 * again. But if they lack the type of a unit or the terrain of a tile, the status is
 * CIVRULES_CONFLICT and the old rules stay. No outcome may be waiting. */
CIVRULES_API civrules_status civrules_use_rules(civrules_world* world, const civrules_rules* rules);
/* Loads the world's rules again, as civrules_rules_load() was asked to, and uses them. If they have
 * errors, the old ones stay. `report` may be NULL; free *report whatever the status. */
CIVRULES_API civrules_status civrules_reload(civrules_world* world, civrules_report** report);

enum { CIVRULES_WRAP_X = 1, CIVRULES_WRAP_Y = 2, CIVRULES_ISO = 4, CIVRULES_HEX = 8 };

/* Gives the world a map, once, of one terrain and at most 2,048,000 tiles. `topology` is a sum of
 * the flags above. A tile's id is y * width + x, in Freeciv's native coordinates.
 *
 * A map is optional. Without one, a requirement that needs a tile is undecided, an outcome that
 * needs one is skipped, and discoveries read city.cell, city.adjacent_cell and city.neighbour. */
CIVRULES_API civrules_status civrules_make_map(civrules_world* world, int width, int height,
                                               unsigned topology, const char* terrain);

/* Adds a living human on no team. At most 512 at a time. */
CIVRULES_API civrules_status civrules_add_player(civrules_world* world, civrules_id player);
/* Adds a city, founded this turn by its owner, on no tile. At most 250,000 at a time. */
CIVRULES_API civrules_status civrules_add_city(civrules_world* world, civrules_id city,
                                               civrules_id owner);
/* Adds a unit born this turn, unhurt and idle, on no tile. At most 250,000 at a time. */
CIVRULES_API civrules_status civrules_add_unit(civrules_world* world, civrules_id unit,
                                               civrules_id owner, const char* unit_type);

/* Removing a player removes its cities, units and variables too, as if it had never existed. For a
 * player who has lost, but whom requirements should still see, clear player.alive instead. */
CIVRULES_API civrules_status civrules_remove_player(civrules_world* world, civrules_id player);
CIVRULES_API civrules_status civrules_remove_city(civrules_world* world, civrules_id city);
CIVRULES_API civrules_status civrules_remove_unit(civrules_world* world, civrules_id unit);

/* ---- Facts ---------------------------------------------------------------------------------- */

/* A fact is about the subject that its own name begins with (give 0 for the world). Some take a
 * name; give NULL to the rest. Those that show an `other` below go through civrules_link().
 *
 *   civrules_set(world, "city.size", city, NULL, 8);
 *   civrules_set(world, "player.tech", player, "Pottery", 1);
 *   civrules_link(world, "unit.home", unit, city, NULL, 1);
 *
 * The value of a `flag` is 1 or 0. A `choice` has one name or other at a time: 1 picks it, and 0
 * picks none. `1` takes no other value. Plain numbers stay within a billion of 0.
 *
 * A fact marked ! has no default. A question or an event whose rules read one is refused with
 * CIVRULES_MISSING_FACT until the host has stated it, for each thing that they may read it of.
 * Only a world with a map needs tiles. Any other fact starts as none, 0 or what the rules say.
 *
 *   fact                   other   name              value
 * ! world.turn                                       number
 * ! world.year                                       number
 * ! world.fragment                                   number: the part of the year, from 0
 *   world.year_name                any text          choice: {year} in messages
 *   world.setting                  setting           number: 1 for TRUE, an option's position, or a
 *                                                    bit for each option
 *   world.fixed_roll                                 0 to 99: all dice show this. -1: they roll
 *
 *   player.name                    any text          choice: for messages
 *   player.nation                  nation            choice
 *   player.style                   style             choice
 *   player.ai_level                ai_level          choice: none for a human
 *   player.barbarian                                 flag
 *   player.team                                      number: -1 for none
 *   player.alive                                     flag
 * ! player.government              government        choice
 *   player.rate                    output            0 to 100: of science, gold and luxury. A
 *                                                    city's figures need them to add up to 100
 *   player.tech                    tech              flag
 *   player.future_techs                              number
 *   player.researching             tech              choice
 *   player.shares_research player                    choice: team mates all pick the same one,
 *                                                    and each has the techs and bulbs
 *   player.achievement             achievement       flag
 *   player.multiplier              multiplier        number
 * ! player.gold                                      number
 * ! player.bulbs                                     number
 * ! player.age                                       number: turns alive
 *   player.history                                   0 to 10,000,000: accumulated culture
 *   player.had_first_city                            flag
 *   player.spaceship               ship_part         number
 *   player.spaceship_launched                        flag
 *   player.diplomacy       player  diplomatic_state  1; both ways
 *   player.embassy         player                    flag: has one with the other
 *   player.shared_vision   player                    flag: gives it to the other
 *   player.shared_tiles    player                    flag: the other's cities may work its land
 *   player.casus_belli     player                    flag: has one against the other
 *   player.contact         player                    flag
 *
 *   city.name                      any text          choice: for messages
 *   city.owner             player                    1
 * ! city.tile              tile                      choice
 * ! city.size                                        1 to 255
 *   city.specialists               specialist        0 to 255
 * ! city.food                                        number: in store
 * ! city.shields                                     number: in store
 *   city.building                  building          flag
 *   city.producing_building        building          choice: it replaces the next, and the reverse
 *   city.producing_unit            unit_type         choice
 *   city.founder           player                    choice
 *   city.turn_founded                                number
 *   city.radius_sq                                   0 to 576
 *   city.history                                     0 to 10,000,000
 *   city.status                    city_status       flag: not OwnedByOriginal or Loyal
 *   city.was_happy                                   flag: at its last turn
 *   city.airlifts                                    number: left in this turn
 *   city.turn_plague                                 number: when it last struck; -1 for never
 *   city.citizens          player                    0 to 255: the owner's own are those left over
 *   city.route             city                      0: none. Goods go 1: both ways, 2: out, 3: in
 *   city.route_goods       city    goods             choice: none while the route is stopped
 *   city.counter                   counter           number
 *   city.cell                      quantity          in millionths; for a city on no tile. A biome
 *                                                    does not add to its type or traits by itself
 *   city.adjacent_cell     0-254   quantity          the same, of the cells around it. There are as
 *                                                    many as the highest number given implies
 *   city.neighbour         city                      flag; both ways. For discoveries to spread
 *
 *   unit.type                      unit_type         1; a change also sets unit.turn_formed
 *   unit.owner             player                    1
 * ! unit.tile              tile                      choice; its cargo comes along
 *   unit.home              city                      choice
 *   unit.transport         unit                      choice
 *   unit.veteran                                     number: from 0
 *   unit.hit_points                                  number
 * ! unit.moves                                       number: fragments left
 *   unit.moved                                       flag: in this turn
 *   unit.paradropped                                 flag: in this turn
 *   unit.activity                  activity          1
 *   unit.activity_target           extra             choice
 *   unit.turn_born                                   number
 *   unit.turn_formed                                 number: when it took its type
 *
 *   tile.terrain                   terrain           1
 *   tile.extra                     extra             flag
 *   tile.owner             player                    choice
 *   tile.extras_owner      player                    choice
 *   tile.worked_by         city                      choice; a city works its own centre too
 *
 * The engine updates the rest itself, and saves them in its state. A host may still set them.
 *
 *   world.tech_ever                tech              1: somebody has known it
 *   world.wonder_ever              building          1: the great wonder has stood
 *   player.lost_wonder             building          1
 *   world.variable                 variable          within 10^18 of 0; it will not expire
 *   player.variable                variable          the same
 *   city.variable                  variable          the same
 *   world.variable_turns           variable          number: turns until it is cleared; 0 for never
 *   player.variable_turns          variable          the same
 *   city.variable_turns            variable          the same
 *   city.discovery                 discovery         flag: 1 acts as Give_Discovery does, and 0
 *                                                    takes it away with no effects
 *   city.knowledge                 knowledge         0 to 1,000,000, in hundredths
 *   city.knowledge_limit           knowledge         the same; 0 if the city lacks the knowledge
 *   city.trait                     trait             flag
 *   city.modifier                  modifier          number, in hundredths
 */
CIVRULES_API civrules_status civrules_set(civrules_world* world, const char* fact,
                                          civrules_id subject, const char* name, int64_t value);
CIVRULES_API civrules_status civrules_link(civrules_world* world, const char* fact,
                                           civrules_id subject, civrules_id other, const char* name,
                                           int64_t value);

/* These read any fact back, as the value that would state it. For a choice or a text, that is 1 if
 * it is the one given, and 0 if not. */
CIVRULES_API civrules_status civrules_get(civrules_world* world, const char* fact,
                                          civrules_id subject, const char* name, int64_t* value);
CIVRULES_API civrules_status civrules_get_link(civrules_world* world, const char* fact,
                                               civrules_id subject, civrules_id other,
                                               const char* name, int64_t* value);

typedef struct civrules_fact_value {
  const struct civrules_fact_value* next;
  int is_link; /* Whether `other` is set. */
  civrules_id other;
  const char* name; /* NULL if the fact takes none. */
  int64_t value;
} civrules_fact_value;

/* Lists all that one fact says of a subject: a player's techs, a city's name or its owner. Where
 * the fact takes a name or an `other`, those with the value 0 are left out. */
CIVRULES_API civrules_status civrules_get_all(civrules_world* world, const char* fact,
                                              civrules_id subject,
                                              const civrules_fact_value** first);

typedef struct civrules_fact_read {
  const struct civrules_fact_read* next;
  const char* fact;
  const char* name;  /* Which setting or quantity; NULL for other facts. */
  const char* place; /* "file:line:column" of a rule that reads it; "" if that is built in. */
  int was_set;       /* Whether the host has ever set it, for any subject. */
} civrules_fact_read;

/* Lists the facts that the rules read and only the host can supply. One that was never set may mean
 * that a rule does not work in this host: `kept_facts` finds each such rule. The list depends on
 * whether the world has a map. */
CIVRULES_API civrules_status civrules_facts_read(civrules_world* world,
                                                 const civrules_fact_read** first);

/* ---- Questions ------------------------------------------------------------------------------ */

enum {
  CIVRULES_PLAYER = 1,
  CIVRULES_OTHER_PLAYER = 2,
  CIVRULES_CITY = 4,
  CIVRULES_UNIT = 8,
  CIVRULES_TILE = 16,
  CIVRULES_OTHER_TILE = 32,
  /* Without this, parts that are left out are filled in: a city implies its owner and tile, and a
   * unit its owner, type and tile, and the city there. */
  CIVRULES_EXACT = 64
};

/* The context of a query or an event: what it is about. Any part may be left out, and a NULL
 * context has none.
 *
 *   civrules_context at = {sizeof at, CIVRULES_CITY, .city = 7, .output = "food"};
 */
typedef struct civrules_context {
  size_t struct_size;
  uint64_t parts; /* A sum of the flags above: which of the six ids are set. */
  civrules_id player;
  civrules_id other_player;
  civrules_id city;
  civrules_id unit;
  civrules_id tile;
  civrules_id other_tile;
  /* Names of these kinds, or NULL. */
  const char* building;
  const char* unit_type;
  const char* output;
  const char* specialist;
  const char* action;
  const char* extra;
  const char* activity;
  const char* vision_layer;
  const char* intelligence;
  /* What an event is about, such as the tech of Tech_Researched. Only events read it. */
  const char* thing;
  /* How an event came about, such as "Fuel" for Unit_Lost. */
  const char* reason;
} civrules_context;

/* The sum of the effects of a type, such as "Output_Bonus", whose requirements hold. A sum that
 * does not fit an int is CIVRULES_OUT_OF_RANGE. */
CIVRULES_API civrules_status civrules_effect(civrules_world* world, const char* effect,
                                             const civrules_context* context, int* total);

/* For inner loops: look the type and the context up once, and a query takes a few nanoseconds.
 *
 * A type's number is the same under all rules, but may change between runs. A prepared context
 * stays valid when its city changes owner, its unit moves or the rules are replaced. While
 * something that it names is gone, queries fail, and civrules_error() of its world says why. */
typedef struct civrules_prepared civrules_prepared;

CIVRULES_API civrules_status civrules_effect_number(civrules_world* world, const char* effect,
                                                    int* number);
CIVRULES_API civrules_status civrules_prepare(civrules_world* world,
                                              const civrules_context* context,
                                              civrules_prepared** prepared);
CIVRULES_API civrules_status civrules_prepared_effect(civrules_prepared* prepared, int number,
                                                      int* total);
CIVRULES_API void civrules_prepared_free(civrules_prepared* prepared);

/* MAYBE means that the context lacks a part that would decide it. */
enum { CIVRULES_MAYBE = -1, CIVRULES_NO = 0, CIVRULES_YES = 1 };

/* Whether the requirements of a definition hold. The kinds that have some:
 *
 *   building    and it is not obsolete, nor built already
 *   unit_type   with its tech, building and government
 *   tech        the player lacks it, and could research it next
 *   discovery   its gain conditions
 *   government specialist extra goods disaster
 *   action      some enabler holds for `context` as the actor and for `target`. Each side's
 *               other_player and other_tile default to the opposite side's. Never MAYBE
 *
 * Only an action reads `target`. For a building, a unit type, a tech or an action, the answer is
 * also NO if the rules and the contexts are complete enough for civrules_legal(), and that would
 * refuse. */
CIVRULES_API civrules_status civrules_allows(civrules_world* world, const char* kind,
                                             const char* name, const civrules_context* context,
                                             const civrules_context* target, int* truth);

/* Tests one requirement, written as in a rules file: "Tech", "Pottery", "Player". `range` may be
 * NULL for the type's default. This parses its arguments each time, so keep it out of loops. */
CIVRULES_API civrules_status civrules_test(civrules_world* world, const char* type,
                                           const char* name, const char* range,
                                           const civrules_context* context, int* truth);

typedef struct civrules_finding {
  const struct civrules_finding* next;
  const char* rule;  /* A section, as "plugin:section" if it is a plugin's; or a definition. */
  const char* place; /* "file:line:column"; "" if it is built in. */
  /* NULL if it holds. Otherwise a line for each unmet requirement, such as:
   * needs MinSize "8" (City), but the size is 3 */
  const char* obstacles;
  /* What an effect adds; an event effect's chance, in millionths; or else 1. 0 with obstacles. */
  int value;
} civrules_finding;

/* Explains a query: lists each rule that bears on it, and whether that holds. It changes nothing.
 * The kind is "effect", "event", or any that civrules_allows() takes. */
CIVRULES_API civrules_status civrules_why(civrules_world* world, const char* kind, const char* name,
                                          const civrules_context* context,
                                          const civrules_context* target,
                                          const civrules_finding** first);

/* ---- Formulas ------------------------------------------------------------------------------- */

/* These are the formulas of civrules' own game, which are Freeciv's. They change nothing, roll no
 * dice and know no fog of war. They need a whole ruleset, and not just names. Those that read tiles
 * need a map, with every city and each unit concerned on it; such a unit must have a rank that its
 * type has, and 1 to 10,000 hit points. Moves are in fragments. */

/* This struct never grows. */
typedef struct civrules_outputs {
  int food;
  int shield;
  int trade;
  int gold;
  int luxury;
  int science;
} civrules_outputs;

/* What the context's tile yields to its city, or else to its player, or else to anybody. */
CIVRULES_API civrules_status civrules_tile_output(civrules_world* world,
                                                  const civrules_context* context,
                                                  civrules_outputs* output);

typedef struct civrules_figures {
  civrules_outputs production; /* After bonuses, waste and disorder. */
  civrules_outputs waste;
  civrules_outputs usage; /* What the citizens eat, and the upkeep that the city pays. */
  civrules_outputs surplus;
  /* What its buildings and units cost, whether the ruleset has the city or the treasury pay. So the
   * treasury gains production.gold less this. */
  int gold_upkeep;
  /* The citizens in each mood. Specialists are not counted. */
  int happy;
  int content;
  int unhappy;
  int angry;
  int in_disorder;
  int is_happy;       /* State this as city.was_happy for the next turn. */
  int is_celebrating; /* It is happy, and was. */
  int pollution;
  int plague_risk;  /* In thousandths. */
  int granary_size; /* The food that it must store to grow. */
  int may_grow;     /* Whether its buildings allow one more citizen. */
  int radius_sq;    /* What city.radius_sq is due to become. */
} civrules_figures;

/* A city's output and mood. The city must work its centre, and each citizen must work another tile
 * or be a specialist. */
CIVRULES_API civrules_status civrules_city_figures(civrules_world* world, civrules_id city,
                                                   const civrules_figures** figures);

/* What one thing costs each turn. The context has one of these:
 *
 *   a unit                  less its share of its home's free upkeep
 *   a city and a building
 *   just a player           what no city's figures count: science for its techs, and gold for its
 *                           units that have no home */
CIVRULES_API civrules_status civrules_upkeep(civrules_world* world, const civrules_context* context,
                                             civrules_outputs* upkeep);

/* The attacker wins each round with the chance attack_power / (attack_power + defense_power), and
 * the loser of a round loses the other's firepower in hit points. */
typedef struct civrules_odds {
  int attack_power; /* A plain strength of 1 is a power of 10. */
  int defense_power;
  int attacker_firepower;
  int defender_firepower;
  double win_chance; /* The attacker's, of the whole fight: from 0 to 1. */
} civrules_odds;

/* The two need not be adjacent or at war: civrules_legal() says whether they may fight. */
CIVRULES_API civrules_status civrules_combat_odds(civrules_world* world, civrules_id attacker,
                                                  civrules_id defender, const civrules_odds** odds);
/* Which unit would defend the tile against this attacker. *found is 0 if none can. */
CIVRULES_API civrules_status civrules_best_defender(civrules_world* world, civrules_id attacker,
                                                    civrules_id tile, civrules_id* defender,
                                                    int* found);

/* The moves that the unit gets each turn, as it is now. */
CIVRULES_API civrules_status civrules_move_rate(civrules_world* world, civrules_id unit,
                                                int* moves);
/* What a step between two adjacent tiles would cost the unit, even if it is illegal or the unit has
 * fewer moves. */
CIVRULES_API civrules_status civrules_step_cost(civrules_world* world, civrules_id unit,
                                                civrules_id from, civrules_id to, int* moves);
/* The tiles within a squared radius of up to 576, nearest first. A radius of 2 gives the tile and
 * those adjacent to it, and city.radius_sq a city's work area. */
CIVRULES_API civrules_status civrules_tiles_within(civrules_world* world, civrules_id tile,
                                                   int radius_sq, const civrules_id** tiles,
                                                   size_t* count);

/* The shields that the city needs for a "building" or a "unit_type". */
CIVRULES_API civrules_status civrules_build_cost(civrules_world* world, civrules_id city,
                                                 const char* kind, const char* name, int* shields);
/* The gold that would complete what the city is producing. For a building such as Coinage, which is
 * never completed, the status is CIVRULES_CONFLICT. */
CIVRULES_API civrules_status civrules_buy_price(civrules_world* world, civrules_id city, int* gold);
/* The bulbs that the tech costs the player, as if it were not known. NULL is the next future tech.
 */
CIVRULES_API civrules_status civrules_tech_cost(civrules_world* world, civrules_id player,
                                                const char* tech, int* bulbs);

typedef struct civrules_verdict {
  int is_legal;
  /* NULL if it is legal. Otherwise the kind of obstacle, such as "needs_tech" or "not_at_war".
   * These never change, but later releases add some. civrules_why() tells which requirement is
   * unmet. */
  const char* reason;
  const char* text; /* The same in English, such as "it needs a tech that you lack"; or NULL. */
  /* The rest are for an action or a step. `action` is the one that would be done, such as a variant
   * of the one asked for; NULL if it is not legal, and for a plain step under rules of Freeciv 3.0.
   */
  const char* action;
  int price;        /* In gold, even if that is the obstacle; -1 if it has none. */
  int chance;       /* Of success, in percent, apart from any fight. */
  int spends_actor; /* Whether success uses up the unit. */
} civrules_verdict;

/* Whether civrules' own game would take an order now, and if not, why not.
 *
 *   kind                 name           context               target
 *   building unit_type   what to build  a city, or a player
 *   tech                 what to study  a player
 *   government           what to adopt  a player
 *   specialist           whom to hire   a city
 *   worker               NULL           a city                the tile for a citizen to work
 *   activity             what to start  a unit                perhaps the `extra` to work on
 *   step                 NULL           a unit                an adjacent tile to move to
 *   action               the action     a unit                a unit, city or tile; by default its
 *                                                             own tile
 *
 * A NULL tech is the next future tech. An action's target may also have the `building` to sabotage,
 * the `extra` to work on, or as its `thing` the tech to steal. */
CIVRULES_API civrules_status civrules_legal(civrules_world* world, const char* kind,
                                            const char* name, const civrules_context* context,
                                            const civrules_context* target,
                                            const civrules_verdict** verdict);

/* ---- Events and discoveries ----------------------------------------------------------------- */

/* The engine decides and the host acts. Fire an event after setting the facts that it reports, and
 * then empty the queue:
 *
 *   civrules_fire(world, "Hut", &context);
 *   while (civrules_next_outcome(world, &outcome) == CIVRULES_OK && outcome != NULL) {
 *     if (outcome->state == CIVRULES_TO_APPLY && !apply(outcome)) civrules_impossible(world);
 *   }
 *
 * While it applies an outcome, the host may set facts, add and remove things, and fire events,
 * which join the queue. It fires every event itself, City_Lost after City_Taken included, except
 * Discovery_Gained, Discovery_Lost, Variable_Expired and those that rules fire. At most 1,000,000
 * events may wait.
 *
 * The context must have the event's player, and each other part of the event that its rules read,
 * except `reason`. Without one, the status is CIVRULES_BAD_ARGUMENT, and the error names it.
 *
 * The engine picks the things of a rule's target from the facts. The outcome then comes once for
 * each, with that thing in its context. */
CIVRULES_API civrules_status civrules_fire(civrules_world* world, const char* event,
                                           const civrules_context* context);

/* One filled cell of the table of a Units or Cities outcome. Cells come in order of row.
 *
 * Columns are those of a Freeciv save, such as type_by_name, veteran, hp, name and size. Each row
 * begins with `id`: "new" to make one, by default at the event's tile, or "self" to change the
 * event's own. Numbers of players, cities and units are as the author wrote them. Some columns
 * differ from a save's, and one that holds a list has a cell for each member:
 *
 *   pick                "random", "first" or "newest" (the last that the player can build now)
 *   candidate           each unit type with the row's role or flag: pick among those that fit
 *   improvements        each building
 *   specialists         each specialist, with their number
 *   citizens            each player's number as the name, with the number of citizens
 *   traderoute          "From", "To" or "Bidirectional", with the partner; route_good likewise
 *   currently_building, changed_from, worklist     a unit type with 0, or a building with 1
 *   except              of a Give_Imm_Tech with no name: each tech that it must not give */
typedef struct civrules_cell {
  const struct civrules_cell* next;
  size_t row;
  const char* column;
  const char* name; /* NULL for a plain number. */
  int64_t value;
} civrules_cell;

enum {
  CIVRULES_TO_APPLY = 0,
  /* The engine has applied it (a variable, a discovery, an event or a choice). Only show its
   * message. */
  CIVRULES_APPLIED = 1,
  /* Impossible, as the event lacks a part that it needs or there is a `fault`. There is nothing to
   * do or to show. */
  CIVRULES_SKIPPED = 2
};

typedef struct civrules_outcome {
  int state; /* One of the three above. */
  /* As civrules_rules_list() spells it. For an unknown kind, call civrules_impossible().
   *
   *   Gold, Bulbs                  `amount`, which may be negative; a total stops at 0
   *   Give_Imm_Tech                `name`, or else `amount` random ones that could be researched
   *   Units, Cities                `cells`
   *   Give_Building, Remove_Building, Add_Extra, Remove_Extra, Change_Terrain     `name`
   *   Partisans                    `amount` of them around the tile
   *   Reveal_Map                   `amount` is the squared radius
   *   Barbarians, Kill_Unit, Victory, Message
   *   Add_Citizens                 `amount`, which may be negative; the city keeps one
   *   Add_Food, Add_Shields        `amount`, to the city's store, which stops at 0
   *   Add_Hitpoints, Add_Fuel      `amount`; the unit keeps from 1 to what its type has
   *   Add_Veteran, Add_Moves       `amount` levels, or move fragments
   *   Move_Unit                    to the context's tile
   *   Label_Tile                   `name` is the text, or NULL to remove the label
   *   Set_Relation                 `name` is the diplomatic_state with the other player
   *
   * These are never TO_APPLY: Variable, Clear_Variable, Add_Variable, Give_Discovery,
   * Remove_Discovery, Fire_Event, Nothing, and Choice, whose `amount` is the new choice's number.
   */
  const char* kind;
  const char* name; /* NULL if it names nothing. */
  int amount;       /* Only an Add_Variable's can be too large for this, and is then 0. */
  /* A random number for the host's choices, such as `draw % count` among its candidates. */
  uint64_t draw;
  const civrules_cell* cells;
  const char* message; /* For the audience, with placeholders filled in. NULL if none. */
  const char* event;   /* NULL for a discovery's own outcome. */
  /* The event's context, without what has been removed since. It can be passed to any query. */
  const civrules_context* context;
  const char* rule; /* As in civrules_finding. */
  const char* place;
  int64_t amount64; /* The amount, however large. */
  /* NULL, or the mistake in the rules for which it is skipped, such as a formula that divides by 0.
   * It names the rule: log it for the author. */
  const char* fault;
  /* The players who are to get the message: the acting player, unless the rule names others. */
  const civrules_id* audience;
  size_t audience_count;
} civrules_outcome;

/* Takes the next outcome, and counts the last as applied. *outcome is NULL when there is none left.
 * If over 10,000 firings followed from one event, the rest were dropped: the queue then ends with
 * CIVRULES_RUNAWAY, the error names the loop, and the game can go on. */
CIVRULES_API civrules_status civrules_next_outcome(civrules_world* world,
                                                   const civrules_outcome** outcome);
/* The last outcome cannot be applied. Its `otherwise`, if it has one, comes next. */
CIVRULES_API civrules_status civrules_impossible(civrules_world* world);
/* The last outcome's message again, with `value` for {value}: for when the host has picked what to
 * give. Until then {value} reads "a new tech" or "a unit". "" if it has no message. */
CIVRULES_API civrules_status civrules_message(civrules_world* world, const char* value,
                                              const char** message);

typedef struct civrules_option {
  const struct civrules_option* next;
  const char* name; /* Its section. */
  const char* text;
  const char* consequences;   /* Such as "-25 gold, +2 population in Rome". May be "". */
  const char* closed_because; /* Such as "it needs at least 20 gold". NULL if it is open. */
  int is_default;
  int weight; /* The author's, for computer players; -1 if there is none. */
} civrules_option;

/* A question that an event has put to a player. It waits in the world's state until it is answered,
 * and holds nothing up. */
typedef struct civrules_choice {
  const struct civrules_choice* next;
  int64_t number;    /* From 1, in the order of asking. */
  const char* name;  /* As `rule` in civrules_finding. */
  const char* title; /* May be "". */
  const char* text;
  const civrules_context* context;
  const civrules_option* options;
} civrules_choice;

/* Lists the player's open choices, oldest first, as the facts stand now. A player has at most 100.
 */
CIVRULES_API civrules_status civrules_choices(civrules_world* world, civrules_id player,
                                              const civrules_choice** first);
/* Answers a choice, and queues the option's outcomes. A NULL `option` takes the default, or lets
 * the choice lapse if no option is open. A closed option is CIVRULES_CONFLICT. No outcome may be
 * waiting. */
CIVRULES_API civrules_status civrules_choose(civrules_world* world, int64_t choice,
                                             const char* option);

/* To end a turn as civrules' own game does: let each open choice take its default, update the
 * cities, expire variables, fire City_Turn for each city, and advance discoveries. Empty the queue
 * after each.
 *
 * The firings of City_Turn make a round, in which each city sees its neighbours as they were at the
 * first. The round ends when variables expire, discoveries advance, world.turn changes, the state
 * or the rules are replaced, or City_Turn is fired for some city a second time. */

/* Counts down each cooldown, delay and variable that was set for some turns. Variables that reach 0
 * are cleared; Variable_Expired and the delayed outcomes that are due join the queue. */
CIVRULES_API civrules_status civrules_expire_variables(civrules_world* world);
/* Lets `days` pass in every city, or with 0 the length of a turn in the rules. Discoveries are
 * made, spread and lost, and their outcomes and events join the queue. */
CIVRULES_API civrules_status civrules_advance_discoveries(civrules_world* world, int64_t days);
/* A city that has just been founded learns what its owner's nearest other city knows; without a
 * map, the one that the owner has had longest. */
CIVRULES_API civrules_status civrules_inherit_discoveries(civrules_world* world, civrules_id city);

/* ---- Saving --------------------------------------------------------------------------------- */

/* Returns the state that the engine keeps: variables, discoveries, dice, open choices, delayed
 * outcomes, what has fired once, and which techs and wonders there have been. Store it with the
 * host's own saved game. It refers to things by name and by the host's ids, so it loads under
 * edited rules, and every later release reads it. No outcome may be waiting. */
CIVRULES_API civrules_status civrules_save(civrules_world* world, const void** state, size_t* size);

/* Replaces the world's state, seed included. First make the map, add the players, cities and units
 * in any order, and set their facts. Entries that name what the rules now lack are left out, and
 * counted in *dropped, which may be NULL. No outcome may be waiting. */
CIVRULES_API civrules_status civrules_restore(civrules_world* world, const void* state, size_t size,
                                              size_t* dropped);

#ifdef __cplusplus
}
#endif

#endif
