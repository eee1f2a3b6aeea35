#include "ui/pages/review/queue/queue.h"

namespace tailscope::ui {

const std::vector<QueueInfo>& queueTable() {
    static const std::vector<QueueInfo> table{
        {QueueKind::Diluting, "Diluting examples",
         "Most diluters are right and must stay: they teach the model when a trigger means "
         "something else. The likeliest mistakes come first.",
         "Turns without the function, and how likely a model finds it. Most are right and must "
         "stay.",
         true},
        {QueueKind::Conflicts, "Conflicting labels",
         "The same utterance has several intents. Keep the right row, and relabel or remove the "
         "other.",
         "The same words in the same context have several programs. Keep the right one, and "
         "correct the other."},
        {QueueKind::LabelErrors, "Likely label errors",
         "A model that never saw these rows prefers another intent. Further down, it is more often "
         "the model that is wrong.",
         "These gold programs do not parse, so no prediction can match them. Correct or remove "
         "them."},
        {.title = "Unlabelled traffic",
         .advice = "A random sample of the log. Keep or fix the proposed labels from the top, "
                   "hard rows too. You may stop anywhere; about 400 rows make a fair test set.",
         .samplesLog = true},
    };
    return table;
}

}  // namespace tailscope::ui
