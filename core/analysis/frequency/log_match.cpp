#include "core/analysis/frequency/log_match.h"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_set>

#include "core/analysis/frequency/segments.h"
#include "core/base/wording.h"
#include "core/formats/logs/log.h"

namespace tailscope {

double LogMatch::shareOfRows() const {
    return static_cast<double>(matchedRows) / static_cast<double>(rows);
}

double LogMatch::shareOfTraffic() const {
    return static_cast<double>(matchedTraffic) / static_cast<double>(traffic);
}

std::string describe(const LogMatch& match) {
    return fmt::format(
        "It has {} of {} ({}), which make up {} of its {}. Its commonest utterance has a share "
        "(p_max) of {:.3g}.",
        withCommas(match.matchedRows), counted(match.rows, "row"), percent(match.shareOfRows()),
        percent(match.shareOfTraffic()), counted(match.traffic, "request"), match.largestShare);
}

LogMatch cutByLog(Dataset& dataset, const Log& log) {
    LogMatch match{.traffic = log.traffic,
                   .distinct = std::ssize(log.utterances),
                   .largestShare = log.largestShare()};
    std::unordered_set<const LoggedUtterance*> matched;
    Dataset seen;
    Rows seenRows;
    for (const Split split : allSplits) {
        for (const Utterance& utterance : groupByUtterance(dataset, dataset.rowsOf(split))) {
            const auto found = log.utterances.find(utterance.text);
            const bool isSeen = found != log.utterances.end();
            std::int64_t left = isSeen ? found->second.count : 0;
            if (isSeen && matched.insert(&found->second).second) match.matchedTraffic += left;
            std::int64_t copies = std::ssize(utterance.rows);
            match.rows += copies;
            for (const std::size_t row : utterance.rows) {
                Example& example = dataset.examples[row];
                example.count = std::max<std::int64_t>(1, left / copies--);
                example.segment = Segment::Tail;
                left -= example.count;
                if (!isSeen) continue;
                seen.examples.push_back(
                    {.text = example.text, .split = split, .count = example.count});
                seenRows.push_back(row);
            }
        }
    }
    cutByCount(seen);
    for (std::size_t at = 0; at < seenRows.size(); ++at)
        dataset.examples[seenRows[at]].segment = seen.examples[at].segment;
    match.matchedRows = std::ssize(seenRows);
    return match;
}

}  // namespace tailscope
