#pragma once

namespace tailscope::ui {

/// Makes the mouse wheel scroll past combo boxes and spin boxes instead of changing their values.
void guardFieldsFromTheWheel();

}  // namespace tailscope::ui
