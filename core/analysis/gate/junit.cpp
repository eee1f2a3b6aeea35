#include <algorithm>
#include <fmt/format.h>

#include "core/analysis/gate/gate.h"
#include "core/text/escape.h"

namespace tailscope {

std::string toJunit(const GateResult& result) {
    const std::string counts =
        fmt::format(R"(name="tailscope gate" tests="{}" failures="{}" errors="0")",
                    result.checks.size(), result.failures());
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} "
        "skipped=\"{1}\">\n",
        counts, std::ranges::count_if(result.checks, &GateCheck::isUnjudged));
    for (const GateCheck& check : result.checks) {
        const std::string figures =
            escapeXml(fmt::format("The {} is {}, n = {}. The limit is {}.", result.metric,
                                  describe(check.score), check.n, describe(check.limit)));
        xml += fmt::format("    <testcase classname=\"tailscope.{}\" name=\"{}\" time=\"0\">\n",
                           nameOf(check.scope), escapeXml(check.name));
        if (!check.failure.empty()) {
            xml += fmt::format("      <failure message=\"{}\">{}</failure>\n",
                               escapeXml(check.failure), figures);
        } else if (check.isUnjudged()) {
            xml += fmt::format(
                "      <skipped message=\"Too few rows to judge: a drop takes {} broken utterances "
                "to show.\"/>\n",
                check.difference.fewestToDetect);
        }
        xml += fmt::format("      <system-out>{}</system-out>\n    </testcase>\n", figures);
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace tailscope
