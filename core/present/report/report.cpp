#include "core/present/report/report.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "core/present/report/figures.h"

namespace tailscope {

namespace embedded {
std::string_view reportStyle();
}

namespace {

using report::element;
using report::Figures;
using report::Html;

void addConfusions(Figures& figures, const Evaluation& run, const RowFilter& inAll,
                   const Task& task) {
    if (run.ofPrograms) {
        figures.mistakes = countMistakes(run, inAll, task);
        for (const Substitution& each : figures.mistakes.substitutions)
            figures.confusions.push_back({each.gold, each.predicted, each.turns.n});
        return;
    }
    const Confusion confusion = intentConfusion(run, inAll);
    for (const ConfusionCell& cell : confusion.cells) {
        if (cell.gold != cell.predicted)
            figures.confusions.push_back({confusion.labels[cell.gold],
                                          confusion.labels[cell.predicted],
                                          std::llround(cell.weight)});
    }
    std::ranges::stable_sort(figures.confusions, std::greater(), &report::Confused::n);
}

Figures figuresOf(const ReportSubject& subject, const Task& task) {
    task.advance("Checking the data", 0);
    Figures figures{subject, checkHealth(*subject.dataset),
                    audit(WordIndex(subject.dataset, task.part(0.1, 0.3)), task.part(0.3, 0.5))};
    std::erase_if(figures.diluted, [](const AuditEntry& each) {
        return !each.hasUsefulTrigger() || each.diluting == 0 ||
               each.symbol.kind == LabelKind::Slot;
    });
    if (!subject.run) return figures;

    task.advance("Scoring", 0.5);
    const RowFilter inAll = inSegment(Segment::None);
    figures.segments = scoreSegments({subject.run});
    figures.slices = scoreSlices({subject.run}, subject.slices);
    figures.labels = scoreLabels(
        {subject.run}, subject.run->ofPrograms ? LabelKind::Function : LabelKind::Intent, inAll);
    std::erase_if(figures.labels,
                  [](const LabelScores& each) { return each.n == 0 || each.f1->value == 1; });
    figures.reliability = reliabilityOf(*subject.run, inAll);
    addConfusions(figures, *subject.run, inAll, task);
    return figures;
}

Html about(const ReportSubject& subject) {
    const DatasetTraits& traits = subject.dataset->traits;
    std::vector<std::string> notes = subject.notes;
    notes.insert(notes.end(),
                 {traits.description, traits.frequencies,
                  "Ranges are 95% intervals, which rest on distinct utterances; n counts each as "
                  "often as it occurs.",
                  subject.masks ? "E-mail addresses and long numbers are masked." : ""});
    Html items;
    for (const std::string& note : notes) {
        if (!note.empty()) items += element("li", note);
    }
    return element("footer", element("h2", "About these figures") + element("ul", items));
}

}  // namespace

std::string renderReport(const ReportSubject& subject, const Task& task) {
    const Figures figures = figuresOf(subject, task);
    const std::string data = subject.dataset->ref.toString();
    const std::string title =
        fmt::format(subject.run ? fmt::runtime("Where the {} model fails, and what to do first")
                                : fmt::runtime("The {} data, and what to check"),
                    subject.dataset->ref.name);
    const std::string subtitle =
        subject.run ? fmt::format("{}, on {}", subject.runTitle, data) : data;
    const Html body =
        element("header", element(R"(p class="brand")", "Tailscope report") + element("h1", title) +
                              element(R"(p class="lead")", subtitle)) +
        opening(figures) + (subject.run ? runSections(figures) : Html()) + dataSections(figures) +
        about(subject);
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
        "'unsafe-inline'\">\n"
        "{}\n<style>\n{}</style>\n</head>\n<body>\n{}\n</body>\n</html>\n",
        element("title", title).markup(), embedded::reportStyle(), body.markup());
}

}  // namespace tailscope
