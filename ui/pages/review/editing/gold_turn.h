#pragma once

#include <QWidget>

#include "core/data/example.h"

class QLabel;

namespace tailscope::ui {

class CodeBox;

/// The two turns before the row, which is the context that a parser gets, one per line.
QString recentContext(const Example& row);

/// Shows a turn with its context and gold program, and the program of any conflicting row.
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
