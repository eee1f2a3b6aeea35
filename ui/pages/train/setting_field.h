#pragma once

#include <QWidget>
#include <functional>

#include "core/learn/spec/settings.h"

namespace tailscope::ui {

/// The control for one row of the settings table.
struct SettingField {
    /// `onChange` is called whenever the user changes the value.
    SettingField(const Setting& row, const std::function<void()>& onChange);

    const Setting* setting;
    QWidget* widget = nullptr;
    bool needsCaption = true;
    std::function<Json()> value;  ///< Null while it is not set.
};

}  // namespace tailscope::ui
