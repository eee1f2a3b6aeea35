#pragma once

#include <QWidget>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/workbench/studies/study_file.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace tailscope::ui {

class Requests;
class Shell;

/// The button that queues the runs behind a symbol's curves, beside how long they will take.
class CurveTrainer : public QWidget {
    Q_OBJECT

public:
    explicit CurveTrainer(Shell& shell);

    /// What "Advanced" opens; the page gives it a place.
    [[nodiscard]] QWidget* advanced() const { return advanced_; }

    /// The parsers, or the models of intents and slots.
    void offerModels(bool parsers);

    /// The preset and the model that are chosen.
    [[nodiscard]] RunSpec settings() const;

    /// The runs are `like` at each size, under each remedy and seed that is chosen.
    void aim(DatasetRef dataset, RunSpec like, std::vector<std::int64_t> sizes);

    /// Offers nothing until the next `aim`.
    void clear();

Q_SIGNALS:
    void settingsChanged();

private:
    [[nodiscard]] Study study() const;
    void plan();
    void enqueue();
    void offer(std::vector<std::string> runs, const QString& status);

    Shell& shell_;
    QLabel* status_;
    QPushButton* train_;
    QComboBox* preset_;
    QComboBox* model_;
    QSpinBox* seeds_;
    std::vector<QCheckBox*> remedies_;
    QWidget* advanced_;
    Requests* requests_;

    std::vector<RunSpec> models_;   ///< One for each item of `model_`.
    std::set<std::string> readIn_;  ///< The ids of the runs whose models have been considered.
    bool parses_ = false;
    DatasetRef dataset_;
    std::optional<RunSpec> like_;
    std::vector<std::int64_t> sizes_;
    std::vector<std::string> offered_;  ///< The ids of the runs that the button would add.
    std::set<std::string> queued_;
};

}  // namespace tailscope::ui
