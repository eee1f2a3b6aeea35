#include "ui/dialogs/datasets/enrich_preview.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <utility>

#include "ui/models/profile_table.h"
#include "ui/style/text.h"

namespace tailscope::ui {

struct EnrichPreview::Answer {
    std::shared_ptr<const Enrichment> enrichment;
    Profile profile;
    QStringList warnings;
};

EnrichPreview::EnrichPreview(DatasetPtr source)
    : source_(std::move(source)), action_(button("Preview", [this] {
          requests_->isPending() ? offer(request_, "Stopped.") : start(request_);
      })) {
    setFixedSize(500, 440);
    caution_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QBoxLayout* parts =
        column({summary_, caution_, row({action_, spring}), {sizes_, 100}, spring}, 8);
    setLayout(column({card(parts)}));
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        offer(request_, "This cannot be used as it is.");
        setRole(caution_, "error");
        caution_->setText(message);
        caution_->show();
    });
    ticker_->setInterval(250);
    connect(ticker_, &QTimer::timeout, this, [this] {
        summary_->setText(QString("Working out the preview: %1%")
                              .arg(static_cast<int>(100 * requests_->progress())));
    });
}

void EnrichPreview::clear(const QString& note) {
    requests_->cancel();
    ticker_->stop();
    result_.reset();
    summary_->setText(note);
    caution_->hide();
    action_->hide();
    sizes_->hide();
}

void EnrichPreview::offer(const EnrichRequest& request, const QString& note) {
    clear(note);
    request_ = request;
    action_->setText("Preview");
    action_->show();
}

void EnrichPreview::start(const EnrichRequest& request) {
    offer(request, "Working out the preview…");
    action_->setText("Stop");
    ticker_->start();
    requests_->ask(
        [source = source_, request](const Task& task) {
            Answer answer;
            const Task watched{task.stop, task.onProgress, [&answer](const std::string& warning) {
                                   answer.warnings << qt(warning);
                               }};
            answer.enrichment =
                std::make_shared<const Enrichment>(enrich(*source, request, watched));
            answer.profile = profileOf(answer.enrichment->dataset);
            return answer;
        },
        [this](const Answer& answer) { present(answer); });
}

void EnrichPreview::present(const Answer& answer) {
    QString summary = qt(answer.enrichment->dataset.traits.frequencies);
    for (const QString& warning : answer.warnings) {
        summary.remove(warning.section(". ", 0, 0) + '.');  // It is shown below as a warning.
    }
    clear(summary);
    result_ = answer.enrichment;
    // Show only the last warning, which is the most relevant, to leave room for the table.
    const qsizetype more = answer.warnings.size() - 1;
    setRole(caution_, "badge");
    caution_->setText(answer.warnings.value(more) +
                      (more > 0 ? QString(" (%1 more in the tooltip)").arg(more) : ""));
    caution_->setToolTip(asRichText(answer.warnings.join("\n\n")));
    caution_->setVisible(more >= 0);
    sizes_->setTable(profileTable(answer.profile, {}));
    sizes_->show();
}

}  // namespace tailscope::ui
