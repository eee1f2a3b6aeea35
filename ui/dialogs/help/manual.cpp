#include "ui/dialogs/help/manual.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QDirIterator>
#include <QFile>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "ui/style/theme.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

namespace {

class ManualView : public QTextBrowser {
public:
    ManualView() {
        setAccessibleName("Manual");
        setOpenLinks(false);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            const QUrl target = source().resolved(link);
            if (target.scheme() == "https") QDesktopServices::openUrl(target);
            if (target.scheme() == "qrc" && QFile::exists(':' + target.path()))
                setSource(target, QTextDocument::MarkdownResource);
        });
        connect(this, &QTextBrowser::sourceChanged, this,
                [this](const QUrl& page) { dress(page.fragment()); });
    }

    /// Goes to the next match, in this page or a later one.
    void findAnywhere(const QString& text) {
        if (text.isEmpty() || find(text)) return;
        QStringList pages;
        for (QDirIterator each(":/docs", {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
             each.hasNext();)
            pages << each.next();
        pages.sort();
        const qsizetype here = pages.indexOf(':' + source().path());
        for (qsizetype step = 1; step <= pages.size(); ++step) {
            QFile page(pages[(here + step) % pages.size()]);
            if (!page.open(QFile::ReadOnly) ||
                !QString::fromUtf8(page.readAll()).contains(text, Qt::CaseInsensitive))
                continue;
            setSource(QUrl("qrc" + page.fileName()));
            moveCursor(QTextCursor::Start);
            if (find(text)) return;
        }
    }

protected:
    QVariant loadResource(int type, const QUrl& name) override {
        constexpr int widest = 760;
        if (type != QTextDocument::ImageResource) return QTextBrowser::loadResource(type, name);
        QImage picture(':' + source().resolved(name).path());
        picture.setDevicePixelRatio(std::max(1.0, picture.width() / static_cast<double>(widest)));
        return picture;
    }

private:
    /// Qt's Markdown has no styles, and gives headings no anchors.
    void dress(const QString& anchor) {
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (table == nullptr) continue;
            QTextTableFormat format = table->format();
            format.setCellPadding(6);
            format.setBorderBrush(colours().strongLine);
            table->setFormat(format);
        }
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            const bool isHeading = format.headingLevel() > 0;
            if (QTextCursor(block).currentTable() != nullptr ||
                format.hasProperty(QTextFormat::BlockCodeLanguage))
                continue;
            format.setTopMargin(isHeading ? 18 : 4);
            format.setBottomMargin(block.textList() != nullptr ? 2 : 8);
            QTextCursor(block).setBlockFormat(format);
            if (!isHeading || block.text().toLower().replace(' ', '-') != anchor) continue;
            moveCursor(QTextCursor::End);
            setTextCursor(QTextCursor(block));
        }
    }
};

}  // namespace

void openManual(QWidget* window, const QString& page) {
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Manual");
    auto* view = new ManualView;
    QLineEdit* search =
        searchBox("Search the manual", "Search the manual; Enter finds the next match");
    QObject::connect(search, &QLineEdit::returnPressed, view,
                     [view, search] { view->findAnywhere(search->text()); });
    dialog->setLayout(padded(
        column(
            {row({iconButton("left", "Back", [view] { view->backward(); }),
                  button(
                      "Contents", [view] { view->setSource(QUrl("qrc:/docs/README.md")); }, "link"),
                  {search, 1}}),
             {card(view, 4, 4), 1}}),
        14, 12));
    view->setSource(QUrl("qrc:/docs/" + page));
    dialog->resize(880, 640);
    dialog->show();
    search->setFocus();
}

void openAbout(QWidget* window) {
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, "About Tailscope",
        QString(
            "Tailscope " TAILSCOPE_VERSION
            "\n\nShows where a model of intents, slots or programs fails behind a good average, "
            "and proves the fix.\n\nIt is built with LibTorch, SQLite and Qt %1.")
            .arg(qVersion()),
        QMessageBox::Ok, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(window->windowIcon().pixmap(56));
    box->open();
}

}  // namespace tailscope::ui
