#include "core/workbench/runs/titles.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <ranges>
#include <set>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/text/unicode.h"

namespace tailscope {

namespace {

std::string oneLineOf(std::string_view text, std::string_view noun) {
    constexpr std::size_t longest = 1000;
    if (firstInvalidUtf8(text) || text.size() > longest ||
        std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; }))
        throw InputError(fmt::format("A run's {} is one line of UTF-8, of at most {} bytes.", noun,
                                     withCommas(longest)));
    return std::string(trimmed(text));
}

/// The model comes first, and then its settings. Empty for a title that Tailscope did not compose.
std::vector<std::string> partsOfTitle(const Run& run) {
    std::vector<std::string> parts;
    if (run.isNamed || run.isImported()) return parts;
    for (const auto part : std::views::split(run.title, std::string_view(", ")))
        parts.emplace_back(part.begin(), part.end());
    return parts;
}

}  // namespace

Run renameRun(Workspace& workspace, std::string_view id, const std::optional<std::string>& title,
              const std::optional<std::string>& remark) {
    Run run = workspace.run(id);
    if (title) {
        run.title = oneLineOf(*title, "title");
        run.isNamed = true;
        if (run.title.empty()) throw InputError("A run's title cannot be empty.");
    }
    if (remark) run.remark = oneLineOf(*remark, "note");
    workspace.relabelRun(run);
    return run;
}

std::string inPlainWords(const std::string& setting) {
    static const std::map<std::string, std::string> words{{"aggregate", "standard model"},
                                                          {"per-segment", "a model per segment"},
                                                          {"multihead", "a head per segment"},
                                                          {"dmg", "masks (DMG)"},
                                                          {"dmg++", "masks (DMG++)"},
                                                          {"ot", "optimal transport"},
                                                          {"combined", "masks and transport"},
                                                          {"frozen", "frozen encoder"},
                                                          {"recommended", "help for rare labels"}};
    const auto found = words.find(setting);
    return found == words.end() ? setting : found->second;
}

void giveContrastingTitles(std::vector<Run>& runs) {
    std::map<std::string, std::size_t> trained;
    std::map<std::pair<std::string, std::string>, std::size_t> uses;
    for (const Run& run : runs) {
        const std::vector<std::string> parts = partsOfTitle(run);
        trained[run.dataset.name] += parts.empty() ? 0 : 1;
        for (const std::string& part : std::set(parts.begin(), parts.end()))
            ++uses[{run.dataset.name, part}];
    }
    std::map<std::pair<std::string, std::string>, int> namesakes;
    for (Run& run : runs) {
        std::vector<std::string> telling;
        for (const std::string& part : partsOfTitle(run)) {
            if (telling.empty() || uses[{run.dataset.name, part}] < trained[run.dataset.name])
                telling.push_back(inPlainWords(part));
        }
        if (!telling.empty()) run.title = joined(telling, ", ");
        if (const int earlier = namesakes[{run.dataset.toString(), run.title}]++)
            run.title += fmt::format(" ({})", earlier + 1);
    }
}

}  // namespace tailscope
