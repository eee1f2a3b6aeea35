#pragma once

#include <QString>
#include <cstdint>
#include <memory>
#include <string>

#include "core/data/dataset.h"

class QWidget;

namespace tailscope::ui {

class Pending;

/// The rows of a data set that a list has selected.
struct ChosenRows {
    DatasetPtr dataset;
    Rows rows;
    QString variant;  ///< A text to explain in place of the first row's own.
};

enum class RowAction : std::uint8_t { Edit, Tag, Relabel, Remove, Add, Explain };

/// Lets any list edit or explain its rows, without depending on the panel that does so.
class RowActions {
public:
    virtual ~RowActions() = default;

    /// Null inside a dialog, whose rows are not stored yet.
    static RowActions* of(const QWidget* list);

    /// `list` gets the keyboard back afterwards.
    virtual void act(RowAction action, const ChosenRows& chosen, QWidget* list) = 0;
    /// Tells an open explanation that its list has moved to another row.
    virtual void follow(const ChosenRows& chosen, const QWidget* list) = 0;
    [[nodiscard]] virtual std::shared_ptr<const Pending> pendingOn(
        const std::string& dataset) const = 0;

protected:
    void serve(QWidget* window);
};

}  // namespace tailscope::ui
