#include "ui/pages/signal/strength.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <array>
#include <fmt/format.h>
#include <utility>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

std::string describeStrength(const SignalPoint& point, const Symbol& symbol) {
    return fmt::format("Strength {}: of {} with a trigger, {} have {}.", describe(point.strength()),
                       counted(point.withTrigger(), "row"), withCommas(std::ssize(point.withBoth)),
                       symbol.name);
}

/// All rows with a trigger, the diluting ones first.
Rows triggeredRows(const SignalPoint& point) {
    Rows rows = point.diluting;
    rows.insert(rows.end(), point.withBoth.begin(), point.withBoth.end());
    return rows;
}

Drill drillOf(const MeasuredPtr& measured, const QString& title, const QString& summary,
              std::function<Rows()> rows) {
    return {title, summary, [measured, rows = std::move(rows)](const Task& /*task*/) {
                return Listing{.dataset = measured->dataset,
                               .rows = rows(),
                               .triggers = measured->signal.triggers};
            }};
}

struct StrengthFigure {
    const char* name;
    const char* meaning;
    std::string (*value)(const Measured&);
    Rows (*rows)(const Measured&);
};

constexpr std::array figures{
    StrengthFigure{
        "Strength",
        "Source signal strength is the share of the training rows with a trigger that have the "
        "label.",
        [](const Measured& m) {
            return describe(m.signal.asItIs.strength()) +
                   ", n = " + withCommas(m.signal.asItIs.withTrigger());
        },
        [](const Measured& m) { return triggeredRows(m.signal.asItIs); }},
    StrengthFigure{"Coverage",
                   "Coverage is the share of the label's training rows that have a trigger.",
                   [](const Measured& m) { return percent(m.signal.coverage); },
                   [](const Measured& m) {
                       Rows rows = m.dataset->rowsOf(Split::Train);
                       std::erase_if(rows, [&m](std::size_t at) {
                           return !m.probe->symbol().isIn(m.dataset->examples[at]);
                       });
                       return rows;
                   }},
    StrengthFigure{
        "Diluting",
        "A diluting example is a training row that has a trigger and not the label; most are "
        "rightly labelled.",
        [](const Measured& m) { return withCommas(std::ssize(m.signal.asItIs.diluting)); },
        [](const Measured& m) { return m.signal.asItIs.diluting; }},
    StrengthFigure{"Competing",
                   "A competing example is a test row that has a trigger and not the label.",
                   [](const Measured& m) { return withCommas(std::ssize(m.signal.competing)); },
                   [](const Measured& m) { return m.signal.competing; }},
};

}  // namespace

Axis sizeAxis(std::vector<std::int64_t> sizes, std::int64_t keep) {
    return {.title = qt("Training rows, with " + withCommas(keep) + " kept"),
            .scale = Axis::Scale::Log,
            .ticks = std::move(sizes)};
}

Chart strengthChart(Shell& shell, const MeasuredPtr& measured) {
    const SignalProbe& probe = *measured->probe;
    Series line{"Strength", Series::Shape::LineWithPoints, colourOf(Segment::None)};
    for (const SignalPoint& point : measured->signal.curve) {
        const std::optional<Estimate> strength = point.strength();
        if (!strength) continue;
        const QString title = qt(fmt::format("What if: {} {} in {}", withCommas(probe.keep()),
                                             probe.symbol().name, counted(point.size, "row")));
        const QString summary = qt(describeStrength(point, probe.symbol()));
        line.marks.push_back({.x = static_cast<double>(point.size),
                              .y = strength->value,
                              .interval = Interval{strength->low, strength->high},
                              .tooltip = title + '\n' + summary,
                              // The drill captures `measured`, which keeps `point` alive.
                              .open = shell.opener(drillOf(
                                  measured, title, summary + " The diluting ones come first.",
                                  [&point] { return triggeredRows(point); }))});
    }
    return {sizeAxis(probe.sizes(), probe.keep()),
            {"Strength", Axis::Scale::Percent, 0, 1},
            {std::move(line)}};
}

StrengthFigures::StrengthFigures(Shell& shell) : shell_(shell) {
    QLabel* caption = label("As it is", "muted");
    caption->setToolTip("These figures are for the data as it is, and no what-if.");
    QBoxLayout* line = row({caption}, 8);
    for (const StrengthFigure& figure : figures) {
        const auto open = [this, &figure] {
            if (!measured_) return;
            Q_EMIT shell_.drillWanted(
                drillOf(measured_,
                        qt(measured_->probe->symbol().name) + ": " + QString(figure.name).toLower(),
                        qt(figure.value(*measured_)) + ". " + figure.meaning,
                        [measured = measured_, &figure] { return figure.rows(*measured); }));
        };
        QPushButton* opener = buttons_.emplace_back(button(figure.name, open, "link"));
        opener->setAccessibleName(figure.name);
        opener->setToolTip(asRichText(figure.meaning));
        line->addWidget(opener);
    }
    line->addStretch();
    setLayout(line);
}

void StrengthFigures::present(const MeasuredPtr& measured) {
    measured_ = measured;
    for (std::size_t at = 0; at < figures.size(); ++at) {
        const QString value = qt(figures[at].value(*measured));
        buttons_[at]->setText(figures[at].name + (' ' + value));
        buttons_[at]->setAccessibleDescription(value);
    }
}

}  // namespace tailscope::ui
