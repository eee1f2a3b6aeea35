#pragma once

#include <QWidget>

#include "ui/pages/masks/insides.h"

class QTabBar;

namespace tailscope::ui {

class ChartCard;

/// The sentence embeddings in two dimensions, coloured by segment or by intent.
class MapTab : public QWidget {
public:
    explicit MapTab(Shell& shell);

    void present(InsidesPtr insides);

private:
    void showMap();

    Shell& shell_;
    InsidesPtr insides_;
    ChartCard* chart_;
    QTabBar* colouring_;
};

}  // namespace tailscope::ui
