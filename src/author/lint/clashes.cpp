#include "author/lint/clashes.hpp"

namespace civrules::author::lint {

Claims without_faulty(Claims claims, const Findings& findings) {
  std::erase_if(claims, [&](const Claim& claim) { return findings.touch(claim.span); });
  return claims;
}

std::vector<Claims> without_faulty(std::vector<Claims> ways, const Findings& findings) {
  for (Claims& way : ways) {
    way = without_faulty(std::move(way), findings);
  }
  return ways;
}

void report_clashes(const Ruleset& rules, std::span<const Clash> clashes, DiagnosticCode code,
                    std::string_view consequence, Findings& findings) {
  if (clashes.empty()) {
    return;
  }
  const Clash& clash = clashes.front();
  const Span place = clash.claims.back().span;
  Diagnostic& fault =
      findings.warn(code, place, "{}{}, so {}", describe(rules, clash),
                    clashes.size() > 1 ? ", and the alternatives fail too" : "", consequence);
  for (const Claim& claim : clash.claims) {
    if (claim.span.file && claim.span != place) {
      fault.also(claim.span, "it clashes with this");
    }
  }
  if (clash.cause.file) {
    fault.also(clash.cause, "because of this");
  }
}

}  // namespace civrules::author::lint
