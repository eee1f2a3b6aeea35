#include "ui/frame/selector_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QTimer>
#include <algorithm>
#include <ranges>

#include "core/base/wording.h"
#include "ui/frame/workspace_state.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QString describeRun(const Run& run) {
    QString text = qt(run.title);
    const auto scores = run.scores.find(run.mainSplit());
    if (scores != run.scores.end() && scores->second.contains(Segment::None)) {
        const Scores& all = scores->second.at(Segment::None);
        if (all.inScopeAccuracy && all.outOfScopeRecall) {
            text += qt("  ·  " + percent(all.inScopeAccuracy->value) + " in, " +
                       percent(all.outOfScopeRecall->value) + " out");
        } else if (all.semanticAccuracy) {
            text += "  ·  " + qt(percent(all.semanticAccuracy->value));
        }
    }
    return text;
}

QLabel* captionOf(QComboBox* box, int width) {
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumWidth(width);
    return label(box->accessibleName(), "muted");
}

}  // namespace

SelectorBar::SelectorBar(WorkspaceState& state, QWidget* menus) : state_(state) {
    setRole(this, "topBar");
    datasets_->setPlaceholderText("None yet");
    runs_->setPlaceholderText("None yet");
    QLabel* loading = label({}, "muted");
    datasets_->setMaximumWidth(220);
    runs_->setMaximumWidth(440);
    setLayout(padded(row({menus,
                          spring,
                          loading,
                          captionOf(datasets_, 130),
                          {datasets_, 20},
                          captionOf(runs_, 200),
                          {runs_, 40}},
                         8),
                     16, 4));

    connect(datasets_, &QComboBox::activated, this, [this](int at) { state_.select(listed_[at]); });
    connect(runs_, &QComboBox::activated, this, [this] {
        state_.select(state_.data()->dataset->ref, runs_->currentData().toString().toStdString());
    });
    connect(&state_, &WorkspaceState::changed, this, [this] { refresh(); });

    // Delays "Loading…", which would only flicker on a fast load.
    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, loading, [loading] { loading->setText("Loading…"); });
    connect(&state_, &WorkspaceState::loadingChanged, this, [this, delay, loading] {
        loading->clear();
        state_.isLoading() ? delay->start(200) : delay->stop();
    });
    refresh();
}

void SelectorBar::refresh() {
    const DatasetRef selected = state_.data() ? state_.data()->dataset->ref : DatasetRef();
    datasets_->clear();
    listed_.clear();
    for (const DatasetVersion& version : state_.versions() | std::views::reverse) {
        const DatasetRef& ref = version.ref;
        const bool hasSeveral =
            ref.version > 1 ||
            std::ranges::find(listed_, ref.name, &DatasetRef::name) != listed_.end();
        datasets_->addItem(qt(hasSeveral ? ref.toString() : ref.name));
        listed_.push_back(ref);
        if (ref == selected) datasets_->setCurrentIndex(datasets_->count() - 1);
    }
    datasets_->setEnabled(datasets_->count() > 0);

    runs_->clear();
    for (const Run& run : state_.runs() | std::views::reverse) {
        if (run.dataset == selected) runs_->addItem(describeRun(run), qt(run.id));
    }
    if (const Run* run = state_.run()) runs_->setCurrentIndex(runs_->findData(qt(run->id)));
    runs_->setEnabled(runs_->count() > 0);
}

}  // namespace tailscope::ui
