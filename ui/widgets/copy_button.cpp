#include "ui/widgets/copy_button.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <utility>

#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

CopyButton::CopyButton() : QPushButton("Copy as…") {
    setAccessibleName("Copy the table");
    setRole(this, "link");
    setEnabled(false);
    setMenu(new QMenu(this));
    const auto add = [this](const QString& name, TableFormat format) {
        menu()->addAction(name, this, [this, format] {
            QGuiApplication::clipboard()->setText(qt(table_.render(format)));
        });
    };
    add("Markdown", TableFormat::Markdown);
    add("CSV", TableFormat::Csv);
    add("LaTeX", TableFormat::Latex);
}

void CopyButton::setTable(Table table) {
    table_ = std::move(table);
    setEnabled(!table_.rows.empty());
}

}  // namespace tailscope::ui
