#include "ui/dialogs/runs/predictions_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>
#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <utility>

#include "core/analysis/metrics/label_kinds.h"
#include "core/base/wording.h"
#include "core/workbench/runs/predictions.h"
#include "ui/dialogs/reading/read_dialog.h"
#include "ui/dialogs/reading/read_form.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

Preview previewPredictions(const ScoreRequest& request, const Task& task) {
    ReadPredictions read = readPredictions(*request.loaded, request, task);
    for (const std::string& note : read.notes) task.warn(note);
    const auto rows = std::ssize(read.predictions);
    const auto missing = std::ranges::count_if(read.predictions, &Prediction::missing);
    const EvaluationPtr evaluation = evaluate(request.loaded, std::move(read.predictions));
    const Scores all = score({evaluation}, inSegment(Segment::None));
    return {
        .summary = qt(fmt::format(
            "Matched {} of {}; {} unmatched. Its {} is {}, {} confidences.{}",
            withCommas(rows - missing), counted(rows, std::string(nameOf(request.split)) + " row"),
            missing == 0 ? "none" : withCommas(missing), metricName(*evaluation),
            describe(all.semanticAccuracy), hasConfidences(*evaluation) ? "with" : "without",
            read.reading.empty() ? "" : "\n" + read.reading)),
        .rows = std::make_shared<const Listing>(
            listOutcomes(evaluation, [](const Example& /*row*/) { return true; })),
        .sources = std::move(read.sources)};
}

class PredictionsDialog : public ReadDialog {
public:
    PredictionsDialog(Shell& shell, QWidget* parent, Split split)
        : ReadDialog(shell, parent, wordingFor(*shell.state().data()), true),
          data_(shell.state().data()) {
        for (const auto& [each, profile] : data_->profile.splits | std::views::reverse) {
            const auto isLabelled = [this](std::size_t row) {
                return data_->dataset->examples[row].isLabelled();
            };
            if (std::ranges::any_of(profile.total.rows, isLabelled)) {
                split_->addItem(qt(nameOf(each)));
            }
        }
        split_->setCurrentText(qt(nameOf(split)));
        split_->setToolTip("The rows that the model answered.");
        readForm().addAbove(name_);
        readForm().addAbove(split_);
        connect(split_, &QComboBox::activated, this, [this] {
            splitIsChosen_ = true;
            reread();
        });
        splitIsChosen_ = split != Split::Test;
        name_->setFocus();
    }

protected:
    void pathsChanged() override {
        const QString file = namesOf(paths());
        name_->setPlaceholderText(file);
        if (splitIsChosen_) return;
        for (const QString& word : file.split(QRegularExpression("[^A-Za-z]+"))) {
            const std::optional<Split> split = parseSplit(word.toStdString());
            if (split && split != Split::Train) split_->setCurrentText(qt(nameOf(*split)));
        }
    }

    Reader reader() override {
        return
            [request = request()](const Task& task) { return previewPredictions(request, task); };
    }

    void submit() override {
        const ScoreRequest wanted = request();
        // Dev predictions only suggest a threshold for the selected test run, so it stays selected.
        const Run* selected = shell().state().run();
        const bool keepsSelection = wanted.split == Split::Dev && selected != nullptr &&
                                    selected->isImported() && selected->mainSplit() == Split::Test;
        const QString page = data_->hasPrograms ? "Programs" : "Segments";
        start({.title = "Score " + namesOf(paths()),
               .work = [&frame = shell(), wanted, keepsSelection, page](Workspace& workspace,
                                                                        const Task& task) {
                   // Warnings are dropped: the preview showed them, and the run stores them.
                   const Run run =
                       scorePredictions(workspace, wanted, {task.stop, task.onProgress});
                   return [&frame, run, keepsSelection, page] {
                       frame.state().select(run.dataset, keepsSelection ? "" : run.id);
                       Q_EMIT frame.pageWanted(page);
                   };
               }});
    }

private:
    static Wording wordingFor(const LoadedDataset& data) {
        return {"Add predictions",
                "Scores your own model's answers on " + qt(data.dataset->ref.toString()) +
                    ", and keeps them as a run. Rows are matched by text and id.",
                data.hasPrograms
                    ? "A parser's output: the leaderboard's JSON Lines, or one program a line."
                    : "A table with the text, the predicted intent and perhaps a confidence; any "
                      "format that Import reads; or the folder of results from Rasa's test."};
    }

    [[nodiscard]] ScoreRequest request() const {
        return {.dataset = data_->dataset->ref,
                .predictions = paths().front(),
                .split = parseSplit(split_->currentText().toStdString()).value_or(Split::Test),
                .options = readForm().options(),
                .title = name_->text().trimmed().toStdString(),
                .loaded = data_->dataset};
    }

    std::shared_ptr<const LoadedDataset> data_;
    QLineEdit* name_ = lineEdit("Name of the run", "The file's name");
    QComboBox* split_ = narrowBox("Split");
    bool splitIsChosen_ = false;
};

}  // namespace

void openPredictionsDialog(Shell& shell, QWidget* parent, const std::filesystem::path& path,
                           Split split) {
    if (!shell.state().data()) {
        Q_EMIT shell.problemFound(
            "Predictions are scored against labelled data. Import your test set first.");
        return;
    }
    auto* dialog = new PredictionsDialog(shell, parent, split);
    if (!path.empty()) dialog->setPaths({path});
    dialog->open();
}

}  // namespace tailscope::ui
