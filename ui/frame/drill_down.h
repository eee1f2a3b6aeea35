#pragma once

#include <QPointer>
#include <QWidget>
#include <functional>

#include "core/data/example.h"
#include "ui/jobs/requests.h"

class QFrame;
class QLabel;
class QTabBar;

namespace tailscope::ui {

struct Drill;
class ExampleTable;

/// A drawer that lists the utterances behind a number or a chart mark. It covers and dims its
/// parent.
class DrillDown : public QWidget {
public:
    DrillDown(QWidget* parent, std::function<void(const Example&)> openProgram);

    void open(const Drill& drill);

    /// Hides the drawer, and returns the focus to the widget that had it.
    void dismiss();

    void focusSearch();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void place();

    QFrame* drawer_;
    QLabel* title_;
    QLabel* summary_;
    ExampleTable* table_;
    QTabBar* results_;
    QPointer<QWidget> opener_;
    Requests* requests_;
};

}  // namespace tailscope::ui
