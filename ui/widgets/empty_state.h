#pragma once

#include <QStackedWidget>
#include <QString>
#include <functional>

namespace tailscope::ui {

/// What a place will show, and the one button that gets there.
struct EmptyState {
    QString icon;
    QString title;
    QString text;
    QString action;  ///< No button when empty.
    std::function<void()> onAction;
    QString otherAction;  ///< A second way there, if there is one.
    std::function<void()> onOtherAction;
};

/// Shows either its content or an empty state.
class ContentOrEmpty : public QStackedWidget {
public:
    explicit ContentOrEmpty(QWidget* content);

    void showContent();
    void showEmpty(const EmptyState& state);

private:
    QLayout* empty_;
};

}  // namespace tailscope::ui
