#include "ui/pages/start_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <ranges>

#include "core/base/byte_sizes.h"
#include "core/hub/catalog.h"
#include "ui/dialogs/datasets/import_dialog.h"
#include "ui/frame/memory.h"
#include "ui/frame/shell.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QLayout* cardHeading(const QString& icon, const QString& title) {
    return row(
        {picture(themedIcon(icon, &Colours::accent), {22, 22}), {label(title, "heading"), 1}});
}

}  // namespace

StartPage::StartPage(Shell& shell) : Page(shell) {
    predictions_->setToolTip("Scores your own model's answers on the selected data set.");
    QLayout* pitch = column(
        {spring, paragraph("See where your model fails behind a good average", "hero"),
         paragraph(
             "Common requests carry most of the traffic, and so most of the score.\n"
             "Bring your model or train one, and see how it does on the long tail of rare ones.",
             "lead"),
         spring},
        8);
    QLayout* cards = row(
        {{column({{makeSampleCard(), 1}, {makeImportCard(), 1}}, 16), 1}, {makeCorporaCard(), 1}},
        16);
    QWidget* content = panel(column(
        {row({{pitch, 1}, picture(themedIcon("long_tail"), {272, 104})}, 28), cards, recent_}, 16));
    content->setMaximumWidth(1080);
    setLayout(column({scrolling(panel(
        padded(column({spring, row({spring, {content, 1000}, spring}, 0), spring}, 0), 36, 10)))}));
}

QWidget* StartPage::makeSampleCard() {
    return card(
        column(
            {cardHeading("spark", "Try the sample"),
             paragraph("An assistant's traffic, with a head, a body and a tail. It is synthetic, "
                       "needs no network, and trains in seconds.",
                       "muted"),
             spring,
             row({button(
                      "Open the sample", [this] { shell().fetch("sample", "Open the sample"); },
                      "primary"),
                  button("Take the tour", [this] { Q_EMIT shell().tourWanted(); }), spring},
                 8)}),
        24, 22);
}

QWidget* StartPage::makeImportCard() {
    const auto chooser = [this](const QString& text, QFileDialog::FileMode mode) {
        return button(text, [this, mode] { chooseAndImport(shell(), this, mode); });
    };
    return card(
        column({cardHeading("import", "Import your own data"),
                paragraph("Drop files or folders on this window: tables, Excel, JSON, CoNLL, Rasa, "
                          "Dialogflow, LUIS, CLU, Watson or logs. Nothing leaves this computer.",
                          "muted"),
                spring,
                row({chooser("Choose files…", QFileDialog::ExistingFiles),
                     chooser("A folder…", QFileDialog::Directory), predictions_, spring},
                    8)}),
        24, 22);
}

QWidget* StartPage::makeCorporaCard() {
    QBoxLayout* entries = column({}, 12);
    for (const CatalogEntry& entry : catalog()) {
        if (entry.downloadBytes == 0) continue;
        const QString action = "Get " + qt(entry.title);
        QPushButton* get = button(
            "Get", [this, name = entry.name, action] { shell().fetch(name, action); }, "",
            "download");
        get->setAccessibleName(action);
        QWidget* about =
            panel(column({row({label(qt(entry.title), "strong"),
                               label(qt(describeBytes(entry.downloadBytes)), "small"), spring}),
                          paragraph(qt(entry.summary), "muted")},
                         3));
        about->setToolTip(asRichText(qt(entry.credit)));
        entries->addWidget(rule());
        entries->addLayout(row({{column({spring, about, spring}, 0), 1}, get}, 16), 1);
    }
    entries->setContentsMargins(0, 0, 8, 0);
    QScrollArea* list = scrolling(panel(entries));
    list->setMinimumHeight(360);
    return card(column({cardHeading("globe", "Get a public corpus"), {list, 1}}, 12), 24, 22);
}

void StartPage::refresh() {
    constexpr int most = 4;
    predictions_->setEnabled(shell().state().data() != nullptr);
    clearLayout(recent_);
    const auto paths = recentWorkspaces(shell().state().path());
    if (paths.empty()) return;
    recent_->addWidget(label("Recent workspaces", "muted"));
    for (const auto& path : paths | std::views::take(most)) {
        const QString name = textOfPath(path.parent_path().filename() / path.stem());
        QPushButton* opener = button(
            fontMetrics().elidedText(name, Qt::ElideMiddle, 160),
            [this, path] { Q_EMIT shell().workspaceWanted(path); }, "link", "folder");
        opener->setToolTip(asRichText(textOfPath(path)));
        recent_->addWidget(opener);
    }
    recent_->addStretch();
}

}  // namespace tailscope::ui
