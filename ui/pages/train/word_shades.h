#pragma once

#include <QWidget>
#include <string>
#include <vector>

namespace tailscope {
struct Explanation;
}

namespace tailscope::ui {

/// A sentence's words, each shaded by the confidence that the predicted intent loses without it.
class WordShades : public QWidget {
public:
    WordShades();

    void present(const std::string& text, const Explanation& explanation);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Word {
        QString text;
        QString figure;  ///< The change in points; empty when it is under one.
        QString tooltip;
        double drop = 0;
        bool isTrigger = false;
    };

    [[nodiscard]] bool isInside(const QRectF& box, double margin) const;
    [[nodiscard]] QFont wordFont() const;
    [[nodiscard]] std::vector<QRectF> boxes(const QFont& font) const;

    std::vector<Word> words_;
    bool isRightToLeft_ = false;
};

}  // namespace tailscope::ui
