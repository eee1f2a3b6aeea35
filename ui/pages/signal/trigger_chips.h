#pragma once

#include <QWidget>

#include "core/analysis/dilution/triggers.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// A symbol's triggers: a field that adds them, and a chip for each that removes it.
class TriggerChips : public QWidget {
    Q_OBJECT

public:
    TriggerChips();

    /// `papers` are the triggers from the paper, and may be empty. Does not emit `edited`.
    void present(Triggers triggers, Triggers suggested, Triggers papers);

    [[nodiscard]] const Triggers& triggers() const { return triggers_; }
    [[nodiscard]] bool areSuggested() const;

Q_SIGNALS:
    void edited();
    void refused(const QString& reason);

private:
    void addTyped();
    void edit(Triggers triggers);
    void showChips();

    QLineEdit* field_ = lineEdit("Add a trigger", "Add a word…");
    QBoxLayout* chips_ = row({}, 6);
    QPushButton* reset_;
    QPushButton* preset_;
    Triggers triggers_;
    Triggers suggested_;
    Triggers papers_;
};

}  // namespace tailscope::ui
