#include "load/declarations.hpp"
#include "load/dialects/vocabulary.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

void read_enabler(RulesetLoader& loader, const FieldReader& fields) {
  const int errors = fields.report().error_count();
  ActionEnabler enabler{std::string(fields.origin().implied ? "" : fields.section_name()),
                        fields.span(),
                        fields.origin().plugin,
                        read_action(loader, fields),
                        read_requirements(loader, fields, ConditionUse::standing_rule, "actor_"),
                        read_requirements(loader, fields, ConditionUse::standing_rule, "target_")};
  if (const syntax::SectionTable* reqs = fields.table("reqs")) {
    warn_of_extension("\"reqs\" for \"actor_reqs\"", "ignores it", reqs->name.span, fields.mode(),
                      fields.report());
  }
  add_to(enabler.actor, read_requirements(loader, fields));
  if (enabler.action && fields.report().error_count() == errors) {
    loader.rules.enablers.add(std::move(enabler));
  }
}

}  // namespace

ActionId read_action(RulesetLoader& loader, const FieldReader& fields) {
  const auto name = fields.required_string("action");
  return ActionId(
      name ? declare_and_look_up(loader, RequirementValueKind::action, *name, fields.origin())
           : -1);
}

void read_enablers(RulesetLoader& loader) {
  for (const TopicSection& section : loader.sections(SectionTopic::enabler)) {
    read_enabler(loader, section);
  }
}

}  // namespace civrules::load
