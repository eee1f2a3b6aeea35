#pragma once

#include <QWidget>

#include "core/data/example.h"
#include "ui/programs/code_box.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// The two turns before the row, which is the context that a parser gets, one per line.
QString recentContext(const Example& row);

/// Shows a turn with its context and gold program, and the program of any conflicting row.
class GoldTurn : public QWidget {
public:
    GoldTurn();

    /// `rival` may be null.
    void present(const Example& row, const Example* rival);

private:
    QLabel* context_ = paragraph({}, "muted", "Earlier turns");
    QLabel* utterance_ = paragraph({}, "strong");
    CodeBox* program_ = new CodeBox("Gold program");
    QLabel* fault_ = paragraph({}, "caution");
    QLabel* difference_ = paragraph({}, "small");
    CodeBox* rival_ = new CodeBox("The other program");
};

}  // namespace tailscope::ui
