#pragma once

#include <QWidget>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/widgets/slot_text.h"

namespace tailscope::ui {

/// An utterance whose words are selected with a drag or the arrow keys, and then tagged. A slot's
/// edges can be dragged, and Delete untags the selection. Other keys go to the parent.
class SlotTagger : public QWidget {
public:
    explicit SlotTagger(std::function<void()> onChanged);

    void present(std::string text, std::vector<Slot> slots);
    [[nodiscard]] const std::vector<Slot>& tagged() const { return slots_; }

    /// Replaces the slots that the selection touches. An empty type only removes them.
    void tag(const std::string& type);

    /// Where a part of the text is drawn.
    [[nodiscard]] QRectF placeOf(Span span) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A slot's edge under the pointer: the slot, and its token at the other edge.
    struct Grip {
        Slot slot;
        std::size_t anchor = 0;
        QPointF start;
    };

    void arrange();
    void select(std::size_t anchor, std::size_t cursor);
    [[nodiscard]] Span selection() const;
    [[nodiscard]] std::size_t tokenAt(QPointF point) const;
    [[nodiscard]] std::optional<Grip> gripAt(QPointF point) const;

    std::function<void()> onChanged_;
    std::string text_;
    std::vector<Slot> slots_;
    std::vector<Span> tokens_;
    std::unique_ptr<SlotLayout> layout_;
    std::size_t anchor_ = 0;
    std::size_t cursor_ = 0;
    std::optional<Grip> grip_;
};

}  // namespace tailscope::ui
