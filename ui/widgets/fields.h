#pragma once

#include <QString>
#include <string>
#include <vector>

#include "core/learn/spec/run_spec.h"
#include "ui/style/text.h"

class QComboBox;

// Fields for the settings of a run.

namespace tailscope::ui {

/// Each item's data is its choice's name.
QComboBox* choiceBox(const QString& name, const std::vector<Choice>& choices,
                     const std::string& chosen);

/// If `unset` is given, the lowest value is displayed as that text and means "no value".
template <typename Box>
Box* numberBox(const QString& name, const QString& tooltip, int least, int most,
               const QString& unset = {}) {
    auto* box = new Box;
    box->setAccessibleName(name);
    box->setToolTip(asRichText(tooltip));
    box->setRange(least, most);
    box->setValue(least);
    box->setSpecialValueText(unset);
    box->setMinimumWidth(90);
    return box;
}

}  // namespace tailscope::ui
