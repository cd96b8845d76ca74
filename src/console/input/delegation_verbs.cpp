#include "console/input/delegation_verbs.hpp"

#include <fmt/core.h>

namespace civrules::console {
namespace {

/// Null for `all`.
CityId read_city_or_all(command::WordReader& reader, const ConsoleSession& session,
                        std::string_view verb) {
  if (reader.accept_keyword("all")) {
    return {};
  }
  const command::SubjectNameResolver scope = session.selection.scope(session.view(), false);
  const CityId city =
      scope.accept_own(reader, command::CommandSubjectKind::city).value_or(scope.implied).city;
  if (!session.view().owns(city)) {
    reader.refuse("that needs a city of yours",
                  fmt::format("`{} all` is for those to come, too", verb));
  }
  return city;
}

void save_and_acknowledge(ConsoleSession& session, CityId city, std::string_view future) {
  if (session.save_delegation()) {
    session.display.note(
        fmt::format("{} will {}.", city ? session.view().data(city).name : "Your cities", future));
    session.catch_up(false);
  }
}

}  // namespace

void set_managed(ConsoleSession& session, CityId city, bool wanted) {
  if (city) {
    session.automation.manage(city, wanted);
  } else {
    session.automation.manage_all(wanted);
  }
  save_and_acknowledge(session, city,
                       wanted ? "choose what to build without asking" : "ask what to build");
}

void set_governor(ConsoleSession& session, CityId city, store::GovernorFocus focus) {
  if (city) {
    session.automation.govern(city, focus);
  } else {
    session.automation.govern_all(focus);
  }
  save_and_acknowledge(session, city,
                       focus == store::GovernorFocus::off
                           ? "do without a governor"
                           : fmt::format("have a governor: {}", name_of(focus)));
}

SessionAction read_manage(command::WordReader& reader, const ConsoleSession& session) {
  const CityId city = read_city_or_all(reader, session, "manage");
  const bool wanted = !reader.accept_keyword("off");
  return [city, wanted](ConsoleSession& now) { set_managed(now, city, wanted); };
}

SessionAction read_governor(command::WordReader& reader, const ConsoleSession& session) {
  const CityId city = read_city_or_all(reader, session, "governor");
  const auto focus =
      static_cast<store::GovernorFocus>(reader.name("focus", names_of<store::GovernorFocus>));
  return [city, focus](ConsoleSession& now) { set_governor(now, city, focus); };
}

}  // namespace civrules::console
