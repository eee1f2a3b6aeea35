#include "core/hub/sample_bot.h"

#include <algorithm>
#include <functional>
#include <map>

namespace tailscope::sample_bot {

std::vector<Example> fromSample(std::vector<Example> sample) {
    constexpr int phrasesPerIntent = 40;
    std::ranges::stable_sort(sample, std::greater(), &Example::count);
    std::map<std::string, int> phrases;
    std::vector<Example> rows;
    for (Example& row : sample) {
        if (row.split == Split::Dev) continue;
        if (row.split == Split::Train) {
            if (++phrases[row.intent] > phrasesPerIntent) continue;
            if (row.intent == rightIntent && row.text.starts_with("text "))
                row.intent = wrongIntent;
        }
        row.slots.clear();
        rows.push_back(std::move(row));
    }
    return rows;
}

bool isMisfiled(const Example& row) {
    return row.split == Split::Train && row.intent == wrongIntent && row.text.starts_with("text ");
}

}  // namespace tailscope::sample_bot
