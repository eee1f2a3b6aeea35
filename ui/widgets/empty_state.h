#pragma once

#include <QBoxLayout>
#include <QStackedWidget>
#include <QString>
#include <functional>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Requests;

/// A placeholder for a view with no content: what it will show, and a button that produces it.
struct EmptyState {
    QString icon;
    QString title;
    QString text;
    QString action;  ///< The button's text. Empty for no button.
    std::function<void()> onAction;
    QString otherAction;  ///< The text of an optional second button.
    std::function<void()> onOtherAction;
};

/// Shows either its content or an empty state.
class ContentOrEmpty : public QStackedWidget {
public:
    explicit ContentOrEmpty(QWidget* content);

    void showContent();
    void showEmpty(const EmptyState& state);

    /// Shows the progress of the pending request, with a button that stops it. The state's action
    /// is then offered, to start again.
    void showProgress(Requests& requests, const EmptyState& state);

private:
    QLayout* empty_ = column({});
    QBoxLayout* lines_ = nullptr;
};

}  // namespace tailscope::ui
