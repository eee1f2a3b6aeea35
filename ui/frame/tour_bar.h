#pragma once

#include <QFrame>
#include <filesystem>
#include <functional>
#include <optional>

#include "core/base/scratch_folder.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Shell;

/// The guided tour, one page at a time. It has a workspace of its own, so that it starts afresh
/// each time and never touches the user's. Hidden unless a tour is running.
class TourBar : public QFrame {
public:
    /// The callbacks through which the tour controls the window.
    struct Callbacks {
        std::function<void(const QString& page, const QString& tab)> show;
        std::function<void()> train;
        std::function<void(const QString&)> tryOut;
        std::function<void()> relabelListed;
        std::function<void()> onShownOrHidden;
    };

    TourBar(Shell& shell, Callbacks callbacks);
    ~TourBar() override;

    /// No job may be running.
    void begin();

private:
    void goTo(std::size_t step);
    void act();
    void listMisfiled();
    void prove();
    void updateButtons();
    void end();

    Shell& shell_;
    Callbacks callbacks_;
    QLabel* count_ = label({}, "strong");
    QLabel* text_ = paragraph({}, "", "Tour");
    QPushButton* back_;
    QPushButton* next_;
    std::size_t step_ = 0;
    bool actsOnceLoaded_ = false;
    bool isSaving_ = false;
    std::filesystem::path usersWorkspace_;
    std::filesystem::path workspace_;
    std::optional<ScratchFolder> folder_;
    int tours_ = 0;
};

}  // namespace tailscope::ui
