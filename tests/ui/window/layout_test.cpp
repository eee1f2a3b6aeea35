// Every page and tab, at every size, is read as it is painted.

#include <QAbstractButton>
#include <QHeaderView>
#include <QLabel>
#include <QPaintEngine>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/process.h"
#include "core/text/unicode.h"
#include "tests/ui/window/driver.h"
#include "ui/charts/heat_map_view.h"
#include "ui/style/label_fitter.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::test {

namespace {

/// A paint device that keeps only the texts that are drawn on it.
class Transcript : public QPaintDevice, QPaintEngine {
public:
    Transcript() : QPaintEngine(AllFeatures) {}

    [[nodiscard]] QPaintEngine* paintEngine() const override { return engine_; }

    QStringList texts;

private:
    [[nodiscard]] int metric(PaintDeviceMetric which) const override {
        if (which == PdmDevicePixelRatioScaled) return static_cast<int>(devicePixelRatioFScale());
        if (which == PdmDevicePixelRatio) return 1;
        return which == PdmWidth || which == PdmHeight ? 10'000 : 96;
    }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    [[nodiscard]] Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*map*/, const QRectF& /*from*/) override {
    }
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawTextItem(const QPointF& /*at*/, const QTextItem& item) override {
        texts << item.text();
    }

    QPaintEngine* engine_ = this;
};

QString paintedIn(const QTableView& table, const QModelIndex& cell) {
    Transcript transcript;
    QStyleOptionViewItem option;
    option.initFrom(&table);
    option.font = table.font();
    option.rect = table.visualRect(cell);
    QPainter painter(&transcript);
    table.itemDelegate()->paint(&painter, option, cell);
    return transcript.texts.join("");
}

void checkColumn(const QTableView& table, int column, QStringList& faults) {
    static const QRegularExpression number(R"(^[-+−]?[\d.,]+%?( \([^a-z]*(to [^a-z]*)?\))?$)");
    const QAbstractItemModel& model = *table.model();
    const QString header = model.headerData(column, Qt::Horizontal).toString();
    const QString where = table.accessibleName() + ", " + header + ": ";
    if (table.horizontalHeader()->isVisible() &&
        table.columnWidth(column) <
            table.horizontalHeader()->fontMetrics().horizontalAdvance(header) + 20)
        faults << where + "the header is cut";
    std::map<QString, QString> labels;
    for (int row = 0; row < std::min(model.rowCount(), 40); ++row) {
        const QString whole = model.index(row, column).data().toString();
        const QString painted = paintedIn(table, model.index(row, column));
        if (!painted.contains(u'…')) continue;
        if (whole.contains(number)) faults << where + whole + " reads " + painted;
        if (whole.startsWith("support_") && labels.emplace(painted, whole).first->second != whole)
            faults << where + "two labels read " + painted;
    }
}

void checkHeatMap(ui::HeatMapView& map, QStringList& faults) {
    Transcript transcript;
    QPainter painter(&transcript);
    map.paintPicture(painter);
    for (const QString& text : transcript.texts) {
        // A label names a row and a column.
        if (text.contains(u'…') && transcript.texts.count(text) > 2)
            faults << "labels of the matrix read " + text;
    }
}

bool scrolls(const QWidget* widget) {
    return widget != nullptr &&
           (widget->inherits("QAbstractScrollArea") || scrolls(widget->parentWidget()));
}

void checkText(const QWidget& widget, QStringList& faults) {
    const auto* label = qobject_cast<const QLabel*>(&widget);
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    if (label == nullptr && button == nullptr && !widget.inherits("QTabBar")) return;
    const QString text =
        label != nullptr ? label->text() : (button != nullptr ? button->text() : "tabs");
    if (text.isEmpty() || widget.sizePolicy().horizontalPolicy() == QSizePolicy::Ignored) return;
    const bool wraps = label != nullptr && label->wordWrap();
    const QSize needed =
        wraps ? QSize(0, label->heightForWidth(widget.width())) : widget.minimumSizeHint();
    const QRect inSight = widget.visibleRegion().boundingRect();
    if (widget.width() + 2 < needed.width() || widget.height() + 6 < needed.height() ||
        (!scrolls(&widget) && !inSight.isEmpty() && inSight.width() + 2 < widget.width()))
        faults << "“" + text.left(50) + "” is cut";
}

QStringList faultsIn(const QWidget& window) {
    QStringList faults;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible()) continue;
        checkText(*widget, faults);
        if (auto* map = dynamic_cast<ui::HeatMapView*>(widget)) checkHeatMap(*map, faults);
        const auto* table = qobject_cast<const QTableView*>(widget);
        if (table == nullptr) continue;
        if (table->horizontalScrollBar()->maximum() > 0)
            faults << table->accessibleName() + " is wider than its room";
        for (int column = 0; column < table->model()->columnCount(); ++column) {
            if (!table->isColumnHidden(column)) checkColumn(*table, column, faults);
        }
    }
    faults.removeDuplicates();
    return faults;
}

/// Intents whose names differ only in their middle, with English and Arabic rows.
std::string botWithLongNames() {
    constexpr std::array topics{"card", "loan", "transfer", "savings", "mortgage", "pension"};
    constexpr std::array verbs{"open", "close", "change", "check", "block"};
    constexpr std::array arabic{"أريد", "من فضلك", "كيف", "الآن"};
    std::string rows;
    for (int row = 0; row < 600; ++row) {
        const std::string topic = topics.at(row % 6);
        const std::string verb = verbs.at(row / 6 % 5);
        const std::string said = row % 7 == 0 ? verbs.at(row % 5) : verb;
        const std::string start = row % 2 == row / 30 % 2 ? arabic.at(row / 30 % 4) : "please";
        const Json slots = Json::array({{{"label", "product_of_the_customer"},
                                         {"start", codePointCount(start) + 1},
                                         {"end", codePointCount(start) + 1 + topic.size()}}});
        rows +=
            Json{{"text", start + ' ' + topic + ' ' + said + " حسابي " + std::to_string(row / 30)},
                 {"intent", "support_retail_banking_" + topic + "_customer_request_" + verb +
                                "_existing_account_online"},
                 {"slots", slots},
                 {"count", 1 + 90'000 / (1 + row % 97) / (1 + row % 97)},
                 {"split", row / 30 % 5 == 0 ? "test" : (row / 30 % 5 == 1 ? "dev" : "train")}}
                .dump() +
            '\n';
    }
    return rows;
}

class Layouts : public WindowTest {
protected:
    void run(std::vector<std::string> words) {
        words.insert(words.begin(), {programPath("tailscope"), "-w", workspacePath()});
        const Finished finished = runProgram(words);
        ASSERT_EQ(finished.status, 0) << finished.errors;
    }

    void check(const QString& place) {
        waitUntilIdle();
        QTest::qWait(1);
        if (const QString pictures = qEnvironmentVariable("TAILSCOPE_PICTURES");
            !pictures.isEmpty())
            window->grab().save(pictures + '/' + place + ".png");
        EXPECT_EQ(faultsIn(*window).join('\n'), "") << place.toStdString();
    }

    /// Opens each tab that is in sight, and those that it brings into sight.
    void checkTabs(const QString& place, std::set<QTabBar*>& seen) {
        bool isChecked = false;
        for (QTabBar* tabs : window->findChildren<QTabBar*>()) {
            if (!tabs->isVisible() || !seen.insert(tabs).second) continue;
            for (int at = 0; at < tabs->count(); ++at) {
                if (!tabs->isTabVisible(at)) continue;
                tabs->setCurrentIndex(at);
                check(place + ", " + tabs->tabText(at));
                isChecked = true;
                for (QTabBar* inner : tabs->parentWidget()->findChildren<QTabBar*>()) {
                    if (inner->isVisible() && !seen.contains(inner))
                        checkTabs(place + ", " + tabs->tabText(at), seen);
                }
            }
            tabs->setCurrentIndex(0);
        }
        if (!isChecked) check(place);
    }

    void checkPages(const QStringList& pages) {
        for (const bool isPresenting : {false, true}) {
            for (const QSize size : {QSize(960, 700), QSize(1280, 720), QSize(2560, 1440)}) {
                if (isPresenting != window->shell().isPresenting()) pickCommand(*window, "Present");
                // The screen has 2560 by 1440 pixels, and a talk fills it at twice the scale.
                window->showNormal();
                window->resize(isPresenting && size.width() > 1280 ? size / 2 : size);
                for (const QString& page : pages) {
                    click(page + " page");
                    waitUntilIdle();
                    std::set<QTabBar*> seen;
                    checkTabs(QString("%1%2 %3")
                                  .arg(size.width())
                                  .arg(isPresenting ? " presenting" : "", page),
                              seen);
                }
            }
        }
    }
};

TEST_F(Layouts, NothingIsCutWithLongNamesAndArabic) {
    run({"import", folder.write("bot.jsonl", botWithLongNames()), "--name", "raw"});
    run({"enrich", "raw", "--counts", "--name", "bot"});
    run({"import", folder / "bot.jsonl", "--format", "log", "--name", "bot-log"});
    for (const char* method : {"aggregate", "per-segment", "dmg++"})
        run({"train", "bot", "--epochs", "2", "--tune", "all", "--method", method});
    window->shell().state().select({"bot", 1});
    waitUntilIdle();
    checkPages({"Start", "Findings", "Data", "Train", "Segments", "Masks", "Signal", "Traffic",
                "Review", "Compare"});
}

TEST_F(Layouts, NothingIsCutWithPrograms) {
    window->shell().fetch("sample-dialogues", "Get the dialogues");
    waitUntilIdle();
    checkPages({"Data", "Train", "Segments", "Programs", "Review", "Compare"});
}

TEST(LabelFitter, KeepsAnyNamesApart) {
    constexpr std::array words{"account",       "billing", "customer", "delivery",
                               "international", "refund",  "v2",       "10"};
    const QFontMetrics metrics(ui::textFont(12));
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): so that it repeats.
    for (const char* separator : {"_", " ", "."}) {
        QStringList labels;
        for (int made = 0; made < 150; ++made) {
            labels << QStringList{"customer",
                                  "support",
                                  "request",
                                  words.at(random() % 8),
                                  "about",
                                  "the",
                                  words.at(random() % 8),
                                  words.at(random() % 8),
                                  "follow",
                                  "up"}
                          .join(separator);
        }
        labels.removeDuplicates();
        const ui::LabelFitter fitter(labels);
        std::set<QString> shown;
        for (const QString& label : labels) {
            const QString fitted = fitter.fit(label, metrics, 170);
            EXPECT_LE(metrics.horizontalAdvance(fitted), 170);
            EXPECT_TRUE(shown.insert(fitted).second) << fitted.toStdString();
        }
    }
}

}  // namespace

}  // namespace tailscope::test
