#include "ui/models/profile_table.h"

#include "core/data/coverage.h"
#include "ui/style/text.h"

namespace tailscope::ui {

ViewTable profileTable(const Profile& profile,
                       const std::function<void(TableRow&, Split, Segment, const Tally&)>& finish) {
    ViewTable table{.columns = {{"Split"},
                                {"Segment"},
                                {"Traffic", "The sum of the rows' counts.", true},
                                {"Distinct", "Different texts, ignoring case and spacing.", true},
                                {"Repeats", "Traffic for each distinct utterance.", true}},
                    .stretch = 1};
    const auto add = [&](Split split, Segment segment, const Tally& tally) {
        const std::optional<double> repeats = repetitionOf(tally);
        table.rows.push_back(
            {{{.text = qt(nameOf(split)), .key = static_cast<int>(split)},
              segmentCell(segment),
              countCell(tally.examples),
              countCell(tally.distinct),
              {.text = repeats ? QString::asprintf("%.1f×", *repeats) : "n/a", .key = repeats}}});
        if (finish) finish(table.rows.back(), split, segment, tally);
    };
    for (const auto& [split, ofSplit] : profile.splits) {
        add(split, Segment::None, ofSplit.total);
        for (const auto& [segment, tally] : ofSplit.segments) add(split, segment, tally);
    }
    return table;
}

}  // namespace tailscope::ui
