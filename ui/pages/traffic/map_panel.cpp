#include "ui/pages/traffic/map_panel.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/pages/page.h"
#include "ui/pages/traffic/group_labeller.h"
#include "ui/pages/traffic/map_colours.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {
namespace {

Points pointsFrom(const UtteranceIndex& index, Points points, bool ofLog) {
    std::erase_if(points, [&](std::size_t at) { return index.points()[at].inLog != ofLog; });
    return points;
}

}  // namespace

MapPanel::MapPanel(Shell& shell, std::function<void()> onLabelled)
    : shell_(shell),
      listLabelled_(button("List the labelled rows", [this] { list(false); })),
      listLog_(button("List the rows of the log", [this] { list(true); })),
      label_(button("Label…",
                    [this, onLabelled = std::move(onLabelled)] {
                        openGroupLabeller(shell_, this, map_->traffic,
                                          pointsFrom(*map_->traffic->index, selected_, true),
                                          onLabelled);
                    })),
      content_(new ContentOrEmpty(chart_)),
      layouts_(new Requests(this)),
      searches_(reportedRequests(shell, this)) {
    search_->setFixedWidth(250);
    chart_->addControl(search_);
    chart_->addControl(colours_);
    QBoxLayout* footer = row({{state_, 1}, listLabelled_, listLog_, label_}, 8);
    footer->addStrut(36);
    chart_->setFooter(panel(footer));
    setLayout(column({content_}));
    connect(colours_, &QComboBox::activated, this, [this] { recolour(); });
    connect(search_, &QLineEdit::textEdited, this, [this] { search(false); });
    connect(search_, &QLineEdit::returnPressed, this, [this] { search(true); });
    connect(layouts_, &Requests::failed, this, [this](const QString& message) {
        content_->showEmpty({"warning", "The map cannot be drawn", message});
    });
}

void MapPanel::present(const TrafficRequest& request, TrafficPtr traffic) {
    // Names alone would not tell a data set from one of another workspace.
    const bool isSameFile =
        std::exchange(workspace_, shell_.state().path()) == shell_.state().path();
    if (isSameFile && request == request_ && traffic == traffic_) return;
    request_ = request;
    traffic_ = std::move(traffic);
    layouts_->cancel();
    searches_->cancel();
    isStale_ = !isVisible();
    if (!isStale_) load();
}

void MapPanel::showEvent(QShowEvent* /*event*/) {
    if (std::exchange(isStale_, false)) load();
}

void MapPanel::load() {
    layouts_->ask(
        shell_.state().path(),
        [request = request_, traffic = traffic_](Workspace& workspace, const Task& task) {
            if (traffic) return drawMap(workspace, traffic, task);
            return drawMap(workspace, readTraffic(workspace, request, task.part(0, 0.8)),
                           task.part(0.8, 1));
        },
        [this](const MapPtr& map) { take(map); });
    content_->showProgress(*layouts_,
                           {"traffic", "Drawing the map", "Similar utterances will lie together.",
                            "Draw the map", [this] { load(); }});
}

void MapPanel::take(MapPtr map) {
    map_ = std::move(map);
    const UtteranceIndex& index = *map_->traffic->index;
    const bool hasLog = !index.log()->examples.empty();
    const QString chosen = colours_->currentText();
    colours_->clear();
    const auto offer = [this](bool applies, const QString& name, MapColours colouring) {
        if (applies) colours_->addItem(name, static_cast<int>(colouring));
    };
    offer(traffic_ && hasLog, "By topic", MapColours::Topic);
    offer(!index.labelled()->examples.empty(), "By intent", MapColours::Intent);
    offer(!traffic_ && hasLog, "By topic", MapColours::Topic);
    offer(true, "By source", MapColours::Source);
    offer(hasLog || index.labelled()->hasSegments(), "By segment", MapColours::Segment);
    offer(map_->evaluation != nullptr, "Right and wrong", MapColours::Result);
    colours_->setCurrentText(chosen);
    search_->clear();
    selected_.clear();
    content_->showContent();
    recolour();
}

void MapPanel::recolour() {
    points_ = pointMapOf(map_, static_cast<MapColours>(colours_->currentData().toInt()));
    points_.select = [this](const Points& points) {
        searches_->cancel();
        search_->clear();
        select(points);
    };
    select(selected_);
}

void MapPanel::search(bool byMeaning) {
    searches_->ask(
        [map = map_, text = search_->text().trimmed().toStdString(), byMeaning](const Task& task) {
            if (text.empty()) return Points();
            return byMeaning ? map->traffic->index->search(text, UtteranceMap::mostFound, task)
                             : map->withText(text);
        },
        [this](const Points& found) { select(found); });
}

void MapPanel::select(Points points) {
    selected_ = std::move(points);
    points_.selected = selected_;
    chart_->present(points_);
    const auto inLog = std::ssize(pointsFrom(*map_->traffic->index, selected_, true));
    const auto labelled = std::ssize(selected_) - inLog;
    listLabelled_->setText(qt("List " + counted(labelled, "labelled row")));
    listLabelled_->setVisible(labelled > 0);
    listLog_->setText(qt("List " + counted(inLog, "row") + " of the log"));
    for (QPushButton* each : {listLog_, label_}) each->setVisible(inLog > 0);
    if (!selected_.empty()) {
        state_->setText(qt(counted(std::ssize(selected_), "utterance") + " selected"));
    } else if (!search_->text().trimmed().isEmpty()) {
        state_->setText("Nothing matches.");
    } else {
        state_->setText(qt(counted(std::ssize(map_->positions), "utterance") +
                           ". Drag to pan, and drag with Shift to select. " +
                           map_->traffic->note()));
    }
}

void MapPanel::list(bool ofLog) {
    const UtteranceIndex& index = *map_->traffic->index;
    Listing listing{ofLog ? index.log() : index.labelled(), {}, ofLog ? nullptr : map_->evaluation};
    for (const std::size_t at : pointsFrom(index, selected_, ofLog))
        listing.rows.push_back(index.points()[at].row);
    Q_EMIT shell_.drillWanted({"Selected on the map",
                               qt("From " + listing.dataset->ref.toString() + '.'),
                               [listing](const Task& /*task*/) { return listing; }});
}

}  // namespace tailscope::ui
