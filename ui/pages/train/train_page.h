#pragma once

#include <QStackedWidget>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/learn/spec/run_spec.h"
#include "core/store/run.h"
#include "ui/pages/page.h"
#include "ui/pages/train/curves.h"
#include "ui/pages/train/try_box.h"

class QPushButton;

namespace tailscope::ui {

class RunsTab;
class SettingsForm;

/// Starts runs, shows the model learning, and lets someone try it.
class TrainPage : public Page {
public:
    explicit TrainPage(Shell& shell);

    void focusSearch() override;

    /// Clicks the Train button.
    void train();

    /// Puts the utterance in the "Try a sentence" box.
    void tryOut(const QString& utterance);
    /// Goes on with runs that were interrupted.
    void resume(const std::vector<Run>& unfinished);

protected:
    void refresh() override;

private:
    /// The run in training, or the last one if it did not finish.
    struct Live {
        std::filesystem::path workspace;
        DatasetRef dataset;
        bool running = true;
        Curve curve;
        std::string selectedRun;  ///< The selection when it ended. Selecting another run hides it.
    };

    void enqueueSeeds(std::vector<RunSpec> specs);
    /// `again` trains on screen even if the run is stored.
    void enqueue(const DatasetRef& dataset, const RunSpec& spec, bool again);
    void fitToAudience(bool isPresenting);
    void finish(const Run& run);
    void chooseHowToSave();
    void saveModel(const std::string& format);
    void checkMethod();
    void showLive();
    void showRun(const Run& run);
    [[nodiscard]] bool showsLive() const;
    [[nodiscard]] std::string selectedRun() const;

    SettingsForm* settings_;
    QPushButton* train_;
    QWidget* needsSegments_;
    QPushButton* save_;
    QPushButton* results_;
    QPushButton* tryTurn_;
    QPushButton* trainOnStage_;
    QLabel* needsRows_ = paragraph(
        "This data has no training rows. Import some, or score your own model with the buttons "
        "below.",
        "badge");
    QTabBar* view_ = choiceSwitch("Views", {"This run", "All runs"});
    QStackedWidget* views_ = new QStackedWidget;
    RunsTab* runs_ = nullptr;  ///< Made when first shown.
    QWidget* side_ = nullptr;
    QWidget* tools_ = nullptr;
    Curves* curves_ = new Curves(shell());
    TryBox* tryBox_ = new TryBox(shell());
    Requests* requests_ = reportedRequests(shell(), this);
    std::optional<Live> live_;
};

}  // namespace tailscope::ui
