#pragma once

#include <QWidget>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/workbench/studies/study_file.h"
#include "ui/pages/page.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

class QCheckBox;
class QSpinBox;

namespace tailscope::ui {

class Requests;
class Shell;

/// The button that queues the runs for a symbol's growth curves, with a time estimate.
class CurveTrainer : public QWidget {
    Q_OBJECT

public:
    explicit CurveTrainer(Shell& shell);

    /// The panel that "Advanced" shows. The page adds it to its own layout.
    [[nodiscard]] QWidget* advanced() const { return advanced_; }

    /// Lists either parsers or intent and slot models.
    void offerModels(bool parsers);

    /// A spec with the chosen model and preset.
    [[nodiscard]] RunSpec settings() const;

    /// Plans a run based on `like` for every size, chosen remedy and seed.
    void setTarget(DatasetRef dataset, RunSpec like, std::vector<std::int64_t> sizes);

    /// Disables the button until the next `setTarget`.
    void clear();

Q_SIGNALS:
    void settingsChanged();

private:
    [[nodiscard]] Study study() const;
    void plan();
    void enqueue();
    void offer(std::vector<std::string> runs, const QString& status);

    Shell& shell_;
    QLabel* status_ = shortLabel({}, "muted");
    QPushButton* train_;
    QComboBox* preset_;
    QComboBox* model_ = narrowBox("Model");
    QSpinBox* seeds_;
    std::vector<QCheckBox*> remedies_;
    QWidget* advanced_;
    Requests* requests_ = reportedRequests(shell_, this);

    std::vector<RunSpec> models_;        ///< One for each item of `model_`.
    std::set<std::string> scannedRuns_;  ///< The ids of the runs already scanned for models.
    bool parses_ = false;
    DatasetRef dataset_;
    std::optional<RunSpec> like_;
    std::vector<std::int64_t> sizes_;
    std::vector<std::string> offered_;  ///< The ids of the runs that the button would add.
    std::set<std::string> queued_;
};

}  // namespace tailscope::ui
