#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/learn/traffic/utterance_index.h"

namespace tailscope {

/// A community of a log's utterances.
struct Topic {
    /// Its shares of the traffic of an earlier log, and of this one.
    struct Growth {
        double before = 0;
        double now = 0;

        [[nodiscard]] bool isNew() const { return before < now / 10; }
    };

    std::string name;  ///< From its own words, and unique in the log.
    std::uint32_t community = 0;
    Points points;  ///< The most typical first.
    std::int64_t traffic = 0;
    std::string nearestIntent;  ///< Empty with no model.
    double confidence = 0;      ///< The model's, on average.
    bool isCovered = false;     ///< The training rows already have its like.
    std::optional<Growth> growth;
};

/// Every community that has rows of the log: the likeliest missing intent first or, with no
/// training rows, the busiest. `guesses` has an entry for each point.
std::vector<Topic> findTopics(const UtteranceIndex& index, const std::vector<Guess>& guesses,
                              const Task& task = {});

/// Those of the topics whose share of the traffic is at least half as large again as in an earlier
/// log, by more than chance. The largest gain comes first.
std::vector<Topic> growingTopics(const UtteranceIndex& index, std::vector<Topic> topics,
                                 const Dataset& earlier, const Task& task = {});

}  // namespace tailscope
