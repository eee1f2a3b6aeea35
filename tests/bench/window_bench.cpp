// How soon the window is up, how long it pauses under a table of 200,000 rows, and how soon the
// strength curve follows a trigger edit on hwu, which is downloaded unless TAILSCOPE_DATA has it.
// With --runs, how soon a workspace of 1,000 runs opens, and each page has all its answers.
// With --traffic, the pauses on the map and in the queue of a log of 100,000 rows.
// Uses the display if there is one, and Qt's offscreen platform otherwise.

#include <QAbstractButton>
#include <QApplication>
#include <QEventLoop>
#include <QKeyEvent>
#include <QLineEdit>
#include <QProcess>
#include <QScrollBar>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QThread>
#include <QTimer>
#include <algorithm>
#include <cstdio>
#include <fmt/format.h>
#include <functional>
#include <utility>
#include <vector>

#include "core/analysis/frequency/log_dataset.h"
#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/formats/logs/log.h"
#include "core/learn/traffic/utterance_index.h"
#include "core/workbench/datasets.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/run_records.h"
#include "tests/support/support.h"
#include "ui/frame/main_window.h"
#include "ui/pages/signal/curve_trainer.h"
#include "ui/pages/traffic/traffic_page.h"
#include "ui/pages/train/model_form.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope {
namespace {

constexpr int rowCount = 200'000;
constexpr int reviewedRows = 10'000;  // Fewer, since ranking a queue trains five models.
constexpr double startTarget = 1000;  // Milliseconds.
constexpr double pauseTarget = 100;
constexpr double redrawTarget = 100;
constexpr double answerTarget = 200;

void fillWorkspace(const std::filesystem::path& path, int rows) {
    Random random(1);
    Dataset dataset;
    for (int row = 0; row < rows; ++row) {
        Example& example = dataset.examples.emplace_back(test::example(
            fmt::format("Play [song number {}](song) by [artist {}](artist) in the [kitchen](room)",
                        random.next() % 1'000'000, random.below(5000)),
            fmt::format("intent_{}", random.below(68)), allSplits[row % 10 < 8 ? 0 : row % 2 + 1],
            1 + 20'000 / (row + 1)));
        example.segment = row < 20 ? Segment::Head : row < 160'000 ? Segment::Body : Segment::Tail;
    }
    Workspace(path).addVersion({"large"}, std::move(dataset), "Generated");
}

/// From starting the real program to its first paint.
double startMilliseconds(const std::filesystem::path& workspace) {
    QProcess program;
    const Stopwatch watch;
    program.start(QCoreApplication::applicationDirPath() + "/tailscope-gui",
                  {"--quit-after-paint", ui::textOfPath(workspace)});
    if (!program.waitForReadyRead()) throw Error("tailscope-gui did not paint.");
    const double milliseconds = 1000 * watch.seconds();
    program.waitForFinished();
    return milliseconds;
}

/// Takes `steps` steps, 20 ms apart, and goes on until the window has every answer. Returns the
/// longest gap between the beats of a 1 ms timer, which is the longest that input would wait.
double longestPause(ui::MainWindow& window, int steps, const std::function<void(int)>& step) {
    QEventLoop loop;
    double longest = 0;
    Stopwatch sinceBeat;
    QTimer heart;
    heart.setTimerType(Qt::PreciseTimer);
    heart.callOnTimeout(
        [&] { longest = std::max(longest, std::exchange(sinceBeat, {}).seconds()); });
    heart.start(1);

    int done = 0;
    int idleTurns = 0;
    QTimer driver;
    driver.callOnTimeout([&] {
        if (done < steps) {
            step(done++);
            return;
        }
        const bool busy =
            window.shell().state().isLoading() ||
            std::ranges::any_of(window.findChildren<ui::Requests*>(), &ui::Requests::isPending);
        idleTurns = busy ? 0 : idleTurns + 1;
        if (idleTurns == 5) loop.quit();  // Time for the last answer to be painted.
    });
    driver.start(20);
    loop.exec();
    return 1000 * longest;
}

template <typename Widget>
Widget& named(const QWidget& window, const QString& name) {
    const auto widgets = window.findChildren<Widget*>();
    const auto found = std::ranges::find(widgets, name, &QWidget::accessibleName);
    if (found == widgets.end()) throw Error("The window has no " + name.toStdString());
    return **found;
}

bool report(const char* what, double milliseconds, double target) {
    std::printf("%-44s %6.0f ms   target %4.0f ms   %s\n", what, milliseconds, target,
                milliseconds <= target ? "ok" : "MISSED");
    return milliseconds <= target;
}

bool measure(const test::TemporaryFolder& folder) {
    const auto workspace = folder / "large.tailscope";
    fillWorkspace(workspace, rowCount);
    std::vector<double> starts(5);
    std::ranges::generate(starts, [&workspace] { return startMilliseconds(workspace); });
    std::ranges::sort(starts);
    bool met = report("process start to first paint (median of 5)", starts[2], startTarget);

    ui::MainWindow window(folder / "empty.tailscope");
    window.show();
    longestPause(window, 0, {});
    const auto phase = [&](const char* what, int steps, const std::function<void(int)>& step) {
        met = report(what, longestPause(window, steps, step), pauseTarget) && met;
    };
    phase("longest pause: load 200,000 rows", 1,
          [&](int) { Q_EMIT window.shell().workspaceWanted(workspace); });
    auto& table = named<QTableView>(window, "Examples");
    if (table.model()->rowCount() != rowCount) throw Error("The table was not filled.");
    phase("longest pause: scroll", 100, [&table](int at) {
        table.verticalScrollBar()->setValue(table.verticalScrollBar()->maximum() / 99 * at);
    });
    phase("longest pause: select all", 1, [&table](int) { table.selectAll(); });
    phase("longest pause: sort", 4,
          [&table](int at) { table.sortByColumn(at % 2 == 0 ? 6 : 1, Qt::DescendingOrder); });
    const QString search = "artist 42";
    auto& field = named<QLineEdit>(window, "Search examples");
    phase("longest pause: filter as typed", static_cast<int>(search.size()),
          [&](int at) { field.setText(search.left(at + 1)); });
    if (table.model()->rowCount() == rowCount) throw Error("The table was not filtered.");
    phase("longest pause: clear the filter", 1, [&field](int) { field.clear(); });
    phase("longest pause: open the Train page", 1,
          [&window](int) { Q_EMIT window.shell().pageWanted("Train"); });
    phase("longest pause: change the theme", 1, [](int) { ui::applyTheme(ui::Theme::Dark); });

    fillWorkspace(folder / "reviewed.tailscope", reviewedRows);
    Q_EMIT window.shell().workspaceWanted(folder / "reviewed.tailscope");
    longestPause(window, 0, {});
    phase("longest pause: open the Review page", 1,
          [&window](int) { Q_EMIT window.shell().pageWanted("Review"); });
    named<QTabBar>(window, "Queues").setCurrentIndex(2);
    longestPause(window, 0, {});
    auto& queue = named<QTableView>(window, "Queue");
    if (queue.model()->rowCount() < reviewedRows / 2) throw Error("The queue was not filled.");
    phase("longest pause: decide row by row", 50, [&queue](int) {
        QKeyEvent keep(QEvent::KeyPress, Qt::Key_K, Qt::NoModifier);
        QApplication::sendEvent(&queue, &keep);
    });
    return met;
}

/// From Enter in the trigger field until the chart has painted the new curve.
double editMilliseconds(ui::MainWindow& window, const QString& trigger) {
    auto& field = named<QLineEdit>(window, "Add a trigger");
    // The page sets this figure and the curve in one step.
    const auto* strength = &named<QAbstractButton>(window, "Strength");
    const QString before = strength->text();
    field.setText(trigger);
    const Stopwatch watch;
    QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, Qt::NoModifier);
    QApplication::sendEvent(&field, &enter);
    while (strength->text() == before) {
        if (watch.seconds() > 10) throw Error("The strength did not change.");
        QApplication::processEvents();
    }
    named<QAbstractScrollArea>(window, "Trigger strength chart").viewport()->repaint();
    return 1000 * watch.seconds();
}

bool measureSignal(const test::TemporaryFolder& folder) {
    Workspace workspace(folder / "hwu.tailscope");
    fetchDataset(workspace, "hwu");
    ui::MainWindow window(workspace.path());
    window.show();
    longestPause(window, 0, {});
    window.shell().state().setSymbol(Symbol{LabelKind::Intent, "play_radio"});
    const bool opened = report(
        "longest pause: open the Signal page on hwu",
        longestPause(window, 1, [&window](int) { Q_EMIT window.shell().pageWanted("Signal"); }),
        pauseTarget);
    std::vector<double> edits;
    for (const char* trigger : {"station", "channel", "tune", "play", "listen to", "on", "the"}) {
        edits.push_back(editMilliseconds(window, trigger));
        longestPause(window, 0, {});
    }
    return report("trigger edit to redrawn curve (worst of 7)", std::ranges::max(edits),
                  redrawTarget) &&
           opened;
}

/// The sample's bot beside a log of its own texts, each with two more words.
bool measureTraffic(const test::TemporaryFolder& folder) {
    Workspace workspace(folder / "traffic.tailscope");
    const DatasetPtr sample = fetchDataset(workspace, "sample");
    Random random(1);
    Log log;
    while (log.utterances.size() < UtteranceIndex::mostRows) {
        const std::string& text = sample->examples[random.below(sample->examples.size())].text;
        log.utterances[fmt::format("{} w{} w{}", text, random.below(999), random.below(999))]
            .count = 1;
    }
    const DatasetPtr stored = workspace.addVersion({"large"}, logDataset(log), "Generated");
    ui::MainWindow window(workspace.path());
    window.show();
    longestPause(window, 0, {});
    window.shell().state().select(stored->ref);
    longestPause(window, 0, {});
    longestPause(window, 1, [&window](int) { Q_EMIT window.shell().pageWanted("Traffic"); });
    const auto widgets = window.findChildren<QWidget*>();
    const QWidget& page = **std::ranges::find_if(widgets, [](const QWidget* each) {
        return dynamic_cast<const ui::TrafficPage*>(each) != nullptr;
    });
    page.findChild<QTabWidget*>()->setCurrentIndex(2);
    longestPause(window, 0, {});
    const auto pressing = [](QWidget& widget, Qt::Key even, Qt::Key odd) {
        return [&widget, even, odd](int at) {
            QKeyEvent press(QEvent::KeyPress, at % 2 == 0 ? even : odd, Qt::NoModifier);
            QApplication::sendEvent(&widget, &press);
        };
    };
    auto& map = named<QWidget>(page, "Map of the utterances chart");
    const bool pans = report("longest pause: pan a map of 100,000 rows",
                             longestPause(window, 50, pressing(map, Qt::Key_Left, Qt::Key_Right)),
                             pauseTarget / 2);
    page.findChild<QTabWidget*>()->setCurrentIndex(1);
    longestPause(window, 0, {});
    auto& queue = named<QTableView>(page, "Queue");
    const double pause = longestPause(window, 50, pressing(queue, Qt::Key_K, Qt::Key_K));
    if (workspace.decisions("large").size() != 50) throw Error("The rows were not labelled.");
    return report("longest pause: label them row by row", pause, pauseTarget) && pans;
}

/// Copies of one run on the sample, as 200 settings under five seeds each.
void fillWithRuns(Workspace& workspace) {
    const DatasetPtr sample = fetchDataset(workspace, "sample");
    const Run first = trainRun(workspace, {.dataset = sample->ref, .spec = {.epochs = 1}});
    RunBundle bundle{.datasetHash = sample->hash};
    for (const Split split : {Split::Dev, Split::Test})
        bundle.predictions[split] = workspace.predictions(first.id, split);
    for (int number = 1; number < 1000; ++number) {
        const RunSpec spec{.seed = std::uint64_t{1} + number % 5, .epochs = 1 + number / 5};
        bundle.run = prepareRun(resolveSpec(workspace, sample, spec), *sample, false).run;
        bundle.run.settings = bundle.run.spec;
        bundle.run.scores = first.scores;
        bundle.run.curve = first.curve;
        storeRun(workspace, bundle);
    }
}

/// The requests that time trial steps of training, to estimate a run.
bool isTiming(const ui::Requests& requests) {
    const QObject* owner = requests.parent();
    return dynamic_cast<const ui::ModelForm*>(owner) != nullptr ||
           dynamic_cast<const ui::CurveTrainer*>(owner) != nullptr;
}

/// Until the window has painted its last answer, estimates of time apart. It returns once all is
/// quiet.
double answerMilliseconds(ui::MainWindow& window, const Stopwatch& watch) {
    double answered = 0;
    bool wasAsking = true;
    for (Stopwatch quiet; quiet.seconds() < 0.3; QThread::msleep(4)) {
        QApplication::processEvents();
        bool isAsking = window.shell().state().isLoading();
        for (const ui::Requests* each : window.findChildren<ui::Requests*>()) {
            if (each->isPending()) quiet = {};
            isAsking = isAsking || (each->isPending() && !isTiming(*each));
        }
        if (std::exchange(wasAsking, isAsking) && !isAsking) {
            window.repaint();
            answered = watch.seconds();
        }
        if (isAsking) quiet = {};
    }
    return 1000 * answered;
}

bool measureManyRuns(const test::TemporaryFolder& folder) {
    Workspace workspace(folder / "runs.tailscope");
    fillWithRuns(workspace);
    const Stopwatch opening;
    ui::MainWindow window(workspace.path());
    window.show();
    bool met =
        report("1,000 runs: open the workspace", answerMilliseconds(window, opening), startTarget);
    for (const ui::PageInfo& page : ui::pageTable()) {
        if (page.isOffered != nullptr && !page.isOffered(window.shell().state())) continue;
        const Stopwatch watch;
        Q_EMIT window.shell().pageWanted(page.title);
        const std::string what = "1,000 runs: all of " + page.title.toStdString();
        met = report(what.c_str(), answerMilliseconds(window, watch), answerTarget) && met;
    }
    return met;
}

}  // namespace
}  // namespace tailscope

int main(int argc, char** argv) {
    const tailscope::test::TemporaryFolder folder;
    qputenv("XDG_CONFIG_HOME", folder.path().string());
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    tailscope::ui::prepareApplication();
    if (QApplication::arguments().contains("--runs"))
        return tailscope::measureManyRuns(folder) ? 0 : 1;
    if (QApplication::arguments().contains("--traffic"))
        return tailscope::measureTraffic(folder) ? 0 : 1;
    const bool met = tailscope::measure(folder);
    return tailscope::measureSignal(folder) && met ? 0 : 1;
}
