#include "ui/dialogs/datasets/test_set_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "core/base/wording.h"
#include "core/workbench/traffic/test_set.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

ViewTable tableOf(const WeightedSample& sample) {
    ViewTable table{
        .columns = {
            {"Segment"},
            {"Confirmed", "Rows of the sample that have a label.", true},
            {"Skipped", "Rows that were passed over. The confirmed ones stand in for them.", true},
            {"Distinct in the log", "Different texts, ignoring case and spacing.", true},
            {"Stand for", "The segment's traffic, which the confirmed rows' counts add up to.",
             true}}};
    for (const auto& [segment, counts] : sample.segments) {
        table.rows.push_back(
            {{segmentCell(segment), countCell(counts.confirmed), countCell(counts.skipped),
              countCell(counts.distinct), countCell(counts.traffic)}});
    }
    return table;
}

class TestSetDialog : public JobDialog {
public:
    TestSetDialog(Shell& shell, QWidget* parent, const std::string& likely)
        : JobDialog(shell, parent, "Make a test set"), log_(shell.state().data()->dataset) {
        for (const DatasetVersion& version : shell.state().versions()) {
            const QString name = qt(version.ref.name);
            if (version.ref.name != log_->ref.name && into_->findData(name) < 0)
                into_->addItem(name, name);
        }
        into_->addItem("No other data: a test set on its own");
        into_->setCurrentIndex(std::max(0, into_->findData(qt(likely))));
        QFormLayout* fields = form({into_, name_});
        sample_->setFixedHeight(160);
        cautions_->hide();
        setContent(
            "Each confirmed row counts the traffic that it stands for, so a score on these rows "
            "estimates the score on all of " +
                qt(log_->ref.name) + '.',
            column({card(sample_, 8, 4), cautions_, fields, outcome_}, 12), "Make the test set");
        connect(into_, &QComboBox::currentIndexChanged, this, [this] { followChoice(); });
        followChoice();
        into_->setFocus();  // If the table had the focus, it would swallow Enter.

        auto* requests = new Requests(this);
        connect(requests, &Requests::failed, outcome_, &QLabel::setText);
        requests->ask(
            shell.state().path(),
            [log = log_](Workspace& workspace, const Task& /*task*/) {
                return confirmedSample(workspace, *log);
            },
            [this](const WeightedSample& sample) {
                sample_->setTable(tableOf(sample));
                setTextOrHide(cautions_, qt(joined(cautionsOn(sample), " ")));
            });
    }

protected:
    void submit() override {
        const TestSetRequest request{log_->ref,
                                     {into_->currentData().toString().toStdString()},
                                     name_->text().trimmed().toStdString()};
        start(shell().datasetJob("Make a test set from " + qt(log_->ref.name),
                                 [request](Workspace& workspace, const Task& task) {
                                     return makeTestSet(workspace, request, task).dataset;
                                 }));
    }

private:
    void followChoice() {
        const QString into = into_->currentData().toString();
        if (!name_->isModified())
            name_->setText(into.isEmpty() ? qt(log_->ref.name + "-test") : into);
        outcome_->setText(
            into.isEmpty() ? "It has no training rows: use it to score another model's predictions."
                           : "Its own name makes its next version. Its own test set stays, as "
                             "the segment “original”. Then train on it to see the scores.");
    }

    DatasetPtr log_;
    FigureTable* sample_ = new FigureTable("Sample");
    QLabel* cautions_ = paragraph({}, "badge");
    QComboBox* into_ = comboBox("Test split of");
    QLineEdit* name_ = lineEdit("Save as");
    QLabel* outcome_ = paragraph({}, "small");
};

}  // namespace

void openTestSetDialog(Shell& shell, QWidget* parent, const std::string& likely) {
    (new TestSetDialog(shell, parent, likely))->open();
}

}  // namespace tailscope::ui
