#pragma once

#include <QFrame>
#include <QPointer>

#include "core/data/decision.h"
#include "core/data/profile.h"
#include "ui/editing/row_editor.h"
#include "ui/widgets/row_actions.h"

namespace tailscope::ui {

class Requests;
class Shell;
class TryBox;
class TurnEditor;

/// Edits or explains a row of any list, under that list. Hidden until it is asked to.
class RowPanel : public QFrame, public RowActions {
    Q_OBJECT

public:
    RowPanel(Shell& shell, QWidget* window);

    void act(RowAction action, const ChosenRows& chosen, QWidget* list) override;
    void follow(const ChosenRows& chosen, const QWidget* list) override;
    [[nodiscard]] std::shared_ptr<const Pending> pendingOn(
        const std::string& dataset) const override;

    void dismiss();

Q_SIGNALS:
    void openChanged(bool isOpen);

private:
    /// The chosen rows as the latest version has them, since decisions apply to that.
    struct Subject {
        DatasetPtr latest;
        std::vector<Example> rows;
        Profile labels;
    };

    void decide(RowAction action, const Subject& subject);
    void record(const Dataset& latest, std::vector<Decision> batch);
    void explain(const ChosenRows& chosen);
    void open(QWidget* part);

    Shell& shell_;
    RowEditor* editor_;
    TurnEditor* turnEditor_ = nullptr;  ///< These two are made when first needed.
    TryBox* tryBox_ = nullptr;
    QPointer<QWidget> list_;
    Requests* requests_;
};

}  // namespace tailscope::ui
