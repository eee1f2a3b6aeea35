#pragma once

#include <QFrame>
#include <cstddef>
#include <functional>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Shell;

/// The guided tour of the sample data set, one page at a time. Hidden unless a tour is running.
class TourBar : public QFrame {
public:
    /// The callbacks through which the tour controls the window.
    struct Callbacks {
        std::function<void(const QString& page, const QString& tab)> show;
        std::function<void()> train;
        std::function<void(const QString&)> tryOut;
        std::function<void(bool)> setTouring;
    };

    TourBar(Shell& shell, Callbacks callbacks);

    /// Adds the sample to the workspace if it is missing, and starts the tour.
    void begin();

private:
    void goTo(std::size_t step);
    void updateButtons();
    void end();

    Shell& shell_;
    Callbacks callbacks_;
    QLabel* count_ = label({}, "strong");
    QLabel* text_ = paragraph({}, "", "Tour");
    QPushButton* back_;
    QPushButton* next_;
    std::size_t step_ = 0;
};

}  // namespace tailscope::ui
