#pragma once

#include <QFrame>
#include <QLabel>
#include <QScrollArea>
#include <QStringList>
#include <functional>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// Shows errors and warnings above the page until dismissed. It never takes the focus, so a job
/// that fails in the background does not interrupt typing.
class NoticeBar : public QFrame {
public:
    NoticeBar();

    void addError(const QString& message);
    void addWarnings(const QString& about, const QStringList& warnings);
    /// A notice with a button. `onAnswer` is told whether that was pressed, or the notice
    /// dismissed.
    void offer(const QString& text, const QString& action, std::function<void(bool)> onAnswer);
    void withdrawOffer() {
        if (onAnswer_) clear();
    }

private:
    void clear();
    void answer(bool isAccepted);
    void add(const QStringList& lines, bool isError);

    QLabel* text_ = paragraph({}, "", "Notice");
    QWidget* area_ = scrolling(text_);
    QStringList lines_;
    bool hasError_ = false;
    QPushButton* action_;
    std::function<void(bool)> onAnswer_;
};

}  // namespace tailscope::ui
