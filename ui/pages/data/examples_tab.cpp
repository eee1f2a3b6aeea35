#include "ui/pages/data/examples_tab.h"

#include <QComboBox>
#include <memory>
#include <set>
#include <utility>

#include "ui/frame/workspace_state.h"
#include "ui/style/text.h"

namespace tailscope::ui {

ExamplesTab::ExamplesTab() : ExampleTable("Examples") {
    intent_->setMaximumWidth(240);
    for (QComboBox* box : {split_, segment_, intent_}) {
        addFilterControl(box);
        connect(box, &QComboBox::activated, this, [this] { filter(); });
    }
}

void ExamplesTab::present(const LoadedDataset& data) {
    QStringList splits{"Every split"};
    QStringList segments{"Every segment"};
    const bool functions = data.isForParsers();
    QStringList intents{functions ? "Every function" : "Every intent"};
    std::set<Segment> present;
    for (const auto& [split, profile] : data.profile.splits) {
        splits << qt(nameOf(split));
        for (const auto& [segment, tally] : profile.segments) present.insert(segment);
    }
    present.erase(Segment::None);
    for (const Segment segment : present) segments << qt(nameOf(segment));
    for (const std::string& intent : functions ? data.profile.functions : data.profile.intents)
        intents << qt(intent);
    for (const auto& [box, items] :
         {std::pair(split_, splits), std::pair(segment_, segments), std::pair(intent_, intents)}) {
        box->clear();
        box->addItems(items);
        box->setVisible(items.size() > 2);
    }
    filter();
    setListing(std::make_shared<const Listing>(listAll(data.dataset)));
}

Slice ExamplesTab::asSlice() const {
    const Segment segment = query().segment.value_or(Segment::None);
    return {.text = query().search,
            .label = query().intent.value_or(""),
            .segment = segment == Segment::Original ? Segment::None : segment};
}

void ExamplesTab::filter() {
    ListingQuery query{.split = parseSplit(split_->currentText().toStdString()),
                       .segment = parseSegment(segment_->currentText().toStdString())};
    if (intent_->currentIndex() > 0) query.intent = intent_->currentText().toStdString();
    setFilter(std::move(query));
}

}  // namespace tailscope::ui
