#pragma once

namespace tailscope::ui {

/// From now on the wheel scrolls a form past its lists and numbers, and does not change them.
void guardFieldsFromTheWheel();

}  // namespace tailscope::ui
