#include "ui/dialogs/enrich_dialog.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QRadioButton>
#include <algorithm>

#include "core/hub/catalog.h"
#include "core/workbench/datasets.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

/// Hand-written phrases repeat now and then; traffic repeats a lot.
bool looksLikeTraffic(const Profile& profile) {
    return std::ranges::any_of(profile.splits, [](const auto& split) {
        return 4 * split.second.total.examples > 5 * split.second.total.distinct;
    });
}

bool isFromCatalog(const DatasetRef& ref) {
    return std::ranges::count(catalog(), ref.name, &CatalogEntry::name) > 0;
}

class EnrichDialog : public JobDialog {
public:
    EnrichDialog(Shell& shell, QWidget* parent)
        : JobDialog(shell, parent, "Make head, body and tail"),
          source_(shell.state().data()->dataset->ref) {
        QLayout* resampling = explained(
            resample_,
            "Draws utterances by that frequency, as the paper does, and keeps the source's test "
            "set as “original”. Over half of the distinct utterances are lost. When off, every row "
            "is kept and cut by rank.");
        resampling->setContentsMargins(24, 0, 0, 0);
        QFormLayout* fields = form();
        addField(fields, name_);
        setContent(
            "The head is the commonest tenth of the traffic and the tail the rarest. Where "
            "should " +
                qt(source_.name) + "'s frequencies come from?",
            column(
                {explained(counts_, "For real traffic. Repeated rows add up, and all are kept."),
                 explained(words_,
                           "For corpora with no counts: an utterance is as common as the words "
                           "of its slot values are in English. This only stands in for traffic."),
                 resampling, fields},
                14),
            "Make segments");

        QRadioButton* likely = looksLikeTraffic(shell.state().data()->profile) ? counts_ : words_;
        likely->setChecked(true);
        likely->setFocus();
        resample_->setChecked(isFromCatalog(source_));
        connect(words_, &QRadioButton::toggled, this, [this] { followChoice(); });
        connect(resample_, &QCheckBox::toggled, this, [this] { followChoice(); });
        followChoice();
    }

protected:
    void submit() override {
        const EnrichRequest request{
            .dataset = source_,
            .name = name_->text().trimmed().toStdString(),
            .source = words_->isChecked() ? FrequencySource::Words : FrequencySource::Counts,
            .resample = resamples()};
        start(shell().datasetJob("Make head, body and tail of " + qt(source_.name),
                                 [request](Workspace& workspace, const Task& task) {
                                     return enrichDataset(workspace, request, task);
                                 }));
    }

private:
    [[nodiscard]] bool resamples() const { return words_->isChecked() && resample_->isChecked(); }

    /// Resampling loses rows, so its result is offered a name of its own and not the next version.
    void followChoice() {
        resample_->setEnabled(words_->isChecked());
        if (!name_->isModified())
            name_->setText(qt(source_.name) + (resamples() ? "-traffic" : ""));
    }

    DatasetRef source_;
    QRadioButton* counts_ = new QRadioButton("Its own counts");
    QRadioButton* words_ = new QRadioButton("Word frequency, as a proxy");
    QCheckBox* resample_ = new QCheckBox("Resample into simulated traffic");
    QLineEdit* name_ = lineEdit("Save as");
};

}  // namespace

void openEnrichDialog(Shell& shell, QWidget* parent) {
    (new EnrichDialog(shell, parent))->open();
}

}  // namespace tailscope::ui
