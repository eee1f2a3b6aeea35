#pragma once

#include <QWidget>

#include "core/data/example.h"

class QLabel;

namespace tailscope::ui {

class CodeBox;

/// The last two turns before a row, as a parser would be given them, one a line.
QString recentContext(const Example& row);

/// A turn in its dialogue, with its gold program, and that of the row it conflicts with.
class GoldTurn : public QWidget {
public:
    GoldTurn();

    /// `rival` may be null.
    void present(const Example& row, const Example* rival);

private:
    QLabel* context_;
    QLabel* utterance_;
    CodeBox* program_;
    QLabel* fault_;
    QLabel* difference_;
    CodeBox* rival_;
};

}  // namespace tailscope::ui
