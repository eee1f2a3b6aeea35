#include "ui/pages/review/queue/similar_rows.h"

#include <QBoxLayout>
#include <QFrame>
#include <QPainter>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {

struct Neighbours {
    struct Line {
        Example example;
        std::vector<Span> triggers;
        double similarity = 0;
    };

    QString title;
    std::vector<Line> lines;
};

namespace {

constexpr int mostNeighbours = 3;
constexpr int lineHeight = 23;

Neighbours neighboursOf(const Queue& queue, std::size_t row, const Symbol& symbol,
                        const QString& standing) {
    Neighbours found{symbol.kind == LabelKind::Function
                         ? "Most like it among the turns that have " + qt(symbol.name)
                         : "Most like it in " + qt(symbol.toString()) + ", " + standing};
    for (const Neighbour& each : queue.outOfFold->similar(row, symbol, mostNeighbours)) {
        const Example& example = queue.dataset().examples[each.row];
        found.lines.push_back(
            {example, findTriggers(example.text, queue.request.triggers), each.similarity});
    }
    return found;
}

}  // namespace

class NeighbourList : public QWidget {
public:
    explicit NeighbourList(const QString& name) {
        setAccessibleName(name);
        setToolTip("Training rows, and their cosine similarity to this row.");
        setFixedHeight((mostNeighbours + 1) * lineHeight - 2);
    }

    void present(Neighbours neighbours) {
        shown_ = std::move(neighbours);
        QStringList spoken{shown_.title};
        for (const auto& line : shown_.lines)
            spoken << markedText(line.example.text, line.example.slots);
        setAccessibleDescription(spoken.join('\n'));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        QRect place(0, -3, width(), lineHeight);
        painter.setFont(textFont(12, QFont::Medium));
        painter.setPen(colours().muted);
        painter.drawText(place, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(shown_.title, Qt::ElideMiddle, width()));
        if (shown_.lines.empty() && !shown_.title.isEmpty()) {
            painter.setFont(font());
            painter.drawText(place.translated(0, lineHeight), Qt::AlignVCenter,
                             "It has no other training row.");
        }
        for (const auto& line : shown_.lines) {
            place.translate(0, lineHeight);
            painter.setFont(textFont(12));
            painter.setPen(colours().muted);
            painter.drawText(place, Qt::AlignVCenter | Qt::AlignRight,
                             QString::number(line.similarity, 'f', 2));
            painter.setFont(font());
            painter.setPen(colours().text);
            paintSlotText(painter, place.adjusted(0, 0, -36, 0), line.example.text,
                          line.example.slots, line.triggers);
        }
    }

private:
    Neighbours shown_;
};

SimilarRows::SimilarRows()
    : own_(new NeighbourList("Similar under its label")),
      other_(new NeighbourList("Similar under the suggestion")) {
    setLayout(row({{card(own_, 18, 4), 1}, {card(other_, 18, 4), 1}}, 8));
}

void SimilarRows::present(const QueuePtr& queue, const ReviewItem* item) {
    if (item != nullptr) own_->parentWidget()->setHidden(item->isAboutProgram());
    if (item == nullptr) {
        requests_->cancel();
        own_->present({});
        other_->present({});
        return;
    }
    requests_->ask(
        [queue, item](const Task& /*task*/) {
            if (item->isAboutProgram()) {
                return std::pair(Neighbours(),
                                 neighboursOf(*queue, item->row, item->alternative, {}));
            }
            return std::pair(
                neighboursOf(*queue, item->row, {.name = queue->exampleOf(*item).intent},
                             "its label (" + qt(percent(item->prediction.ownConfidence)) +
                                 " likely to the model)"),
                neighboursOf(*queue, item->row, item->alternative, "the suggestion"));
        },
        [this](const std::pair<Neighbours, Neighbours>& both) {
            own_->present(both.first);
            other_->present(both.second);
        });
}

}  // namespace tailscope::ui
