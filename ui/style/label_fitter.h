#pragma once

#include <QFontMetrics>
#include <QStringList>
#include <string>
#include <vector>

namespace tailscope::ui {

/// Shortens the labels of a set so that they still read differently. It drops the words that a
/// label shares with its neighbours before those that tell it apart.
class LabelFitter {
public:
    LabelFitter() = default;
    explicit LabelFitter(QStringList labels);
    explicit LabelFitter(const std::vector<std::string>& labels);

    [[nodiscard]] QString fit(const QString& label, const QFontMetrics& metrics, int width) const;

private:
    [[nodiscard]] qsizetype countStartingWith(QStringView prefix) const;

    QStringList sorted_;
};

}  // namespace tailscope::ui
