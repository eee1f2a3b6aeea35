#pragma once

#include <QFrame>
#include <QLabel>
#include <QScrollArea>
#include <QStringList>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// Shows errors and warnings above the page until dismissed. It never takes the focus, so a job
/// that fails in the background does not interrupt typing.
class NoticeBar : public QFrame {
public:
    NoticeBar();

    void addError(const QString& message);
    void addWarnings(const QString& about, const QStringList& warnings);

private:
    void add(const QStringList& lines, bool isError);

    QLabel* text_ = paragraph({}, "", "Notice");
    QWidget* area_ = scrolling(text_);
    QStringList lines_;
    bool hasError_ = false;
};

}  // namespace tailscope::ui
