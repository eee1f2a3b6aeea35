#include "ui/pages/traffic/topics_tab.h"

#include <QComboBox>
#include <QLabel>
#include <ranges>

#include "core/base/wording.h"
#include "core/workbench/traffic/labelling.h"
#include "ui/frame/shell.h"
#include "ui/pages/page.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {
namespace {

Cell besideTraffic(const Topic& topic) {
    if (!topic.growth) {
        return {.text = qt(topic.nearestIntent), .detail = qt(percent(topic.confidence) + " sure")};
    }
    return {.text = topic.growth->isNew() ? "new" : "growing",
            .detail = qt(percent(topic.growth->before) + " to " + percent(topic.growth->now)),
            .key = topic.growth->now - topic.growth->before};
}

}  // namespace

TopicsTab::TopicsTab(Shell& shell, DecisionLog& log)
    : shell_(shell),
      labeller_(new GroupLabeller(shell, log)),
      content_(new ContentOrEmpty(panel(
          row({{card(topics_, 8, 8), 1}, {card(column({title_, {labeller_, 1}}, 2), 14, 10), 1}},
              12)))),
      requests_(reportedRequests(shell, this)) {
    topics_->stackDetails();
    since_->setMaximumWidth(300);
    setLayout(column({row({{summary_, 1}, since_}), {content_, 1}}));
    connect(since_, &QComboBox::activated, this, [this] {
        chosen_.clear();
        reload();
    });
}

void TopicsTab::present(TrafficPtr traffic) {
    traffic_ = std::move(traffic);
    chosen_.clear();
    const DatasetRef& own = traffic_->index->log()->ref;
    earlierLogs_ = {{}};
    since_->clear();
    since_->addItem("What the model lacks");
    const WorkspaceState& state = shell_.state();
    for (const DatasetVersion& version : state.versions() | std::views::reverse) {
        const DatasetRef& ref = version.ref;
        if (ref.name == own.name ? ref.version >= own.version
                                 : std::ranges::count(state.logs(), ref) == 0)
            continue;
        earlierLogs_.push_back(ref);
        since_->addItem(qt("New or growing since " + ref.toString()));
    }
    since_->setVisible(since_->count() > 1);
    reload();
}

void TopicsTab::reload() {
    if (!traffic_) return;
    const DatasetRef earlier = earlierLogs_[since_->currentIndex()];
    requests_->ask(
        shell_.state().path(),
        [traffic = traffic_, earlier](Workspace& workspace, const Task& task) {
            return discover(workspace, *traffic, earlier, task);
        },
        [this](const Discovery& found) { showTopics(found); });
    if (!chosen_.empty()) return;
    summary_->clear();
    content_->showProgress(
        *requests_, {"traffic", "Listing the topics", {}, "List them", [this] { reload(); }});
}

void TopicsTab::showTopics(const Discovery& found) {
    summary_->setText(qt(found.summary + ' ' + traffic_->note()).trimmed());
    if (found.topics.empty()) {
        chosen_.clear();
        content_->showEmpty({"check", "There is no topic to label",
                             "The Label tab has the single rows that would teach the model most."});
        return;
    }
    const Topic& first = found.topics.front();
    ViewTable table{.columns = {{"Topic", "Named from its own words, with its most typical row."},
                                {"Traffic", "How often its open rows were said."},
                                {first.growth ? "Change" : "Nearest intent"}}};
    for (const Topic& topic : found.topics) {
        const std::vector<std::string> examples = examplesOf(*traffic_, topic, 5);
        Cell traffic = countCell(topic.traffic);
        traffic.detail = qt(counted(std::ssize(topic.points), "row"));
        table.rows.push_back({{{.text = qt(topic.name),
                                .detail = shortened(qt(examples.front()), 44),
                                .tooltip = qt(joined(examples, "\n"))},
                               traffic,
                               besideTraffic(topic)},
                              [this, name = topic.name] { choose(topicNamed(*traffic_, name)); }});
    }
    topics_->setTable(std::move(table));
    topics_->setColumnHidden(2, !first.growth && first.nearestIntent.empty());
    content_->showContent();
    if (std::ranges::count(found.topics, chosen_, &Topic::name) == 0)
        choose(topicNamed(*traffic_, first.name));
    for (int at = 0; at < topics_->model()->rowCount(); ++at) {
        if (static_cast<TableModel*>(topics_->model())->cell(topics_->model()->index(at, 0)).text ==
            qt(chosen_))
            topics_->selectRow(at);
    }
}

void TopicsTab::choose(const Topic& topic) {
    chosen_ = topic.name;
    title_->setText(qt(topic.name));
    labeller_->present(traffic_, topic.points, topic.name, topic.nearestIntent);
}

}  // namespace tailscope::ui
