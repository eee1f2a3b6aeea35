#include "core/present/report/report.h"

#include "tests/core/analysis/metrics/outcomes.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

Findings findingsIn(const EvaluationPtr& run) {
    return findFaults({run, *makeGramIndex(*run->dataset, {})});
}

TEST(Report, OpensWithItsFindingsAndLoadsNothing) {
    const DatasetPtr rows = numberedRows(200);
    const EvaluationPtr run = wrongOn(rows, 0, 30);
    const std::string html = renderReport({.dataset = rows,
                                           .run = run,
                                           .runTitle = "new",
                                           .rows = "the test set",
                                           .comparison = compare({wrongOn(rows, 0, 10)}, {run}),
                                           .baselineTitle = "old",
                                           .findings = findingsIn(run)});
    EXPECT_LT(html.find("85.0%"), html.find("<svg"));
    EXPECT_THAT(html, AllOf(HasSubstr("worse"), HasSubstr("@media print"), HasSubstr("row 0")));
    for (const char* outside : {"<script", "<link", "src=", "url(", "@import"})
        EXPECT_THAT(html, Not(HasSubstr(outside)));
}

TEST(Report, EscapesAndMasksUsersText) {
    const std::string markup = "<script>alert(1)</script>";
    const DatasetPtr rows =
        datasetOf({example(markup + " call 555 123 4567 or ann@example.com", markup, Split::Test),
                   example("hello", markup)});
    ReportSubject subject{.dataset = rows,
                          .slices = {{.name = markup, .text = markup}},
                          .run = wrongOn(rows, 0, 1),
                          .runTitle = markup,
                          .notes = {markup}};
    subject.findings = findingsIn(subject.run);
    subject.findings.all.push_back({.title = markup + " 555 123 4567",
                                    .detail = markup,
                                    .next = {.symbol = {.name = markup}},
                                    .wrong = {0}});
    EXPECT_THAT(renderReport(subject),
                AllOf(Not(HasSubstr("<script")), HasSubstr("&lt;script&gt;"),
                      HasSubstr("call [number] or [e-mail]"), Not(HasSubstr("4567"))));
    subject.masks = false;
    EXPECT_THAT(renderReport(subject), HasSubstr("555 123 4567 or ann@example.com"));
    subject.run = nullptr;
    subject.findings = {};
    EXPECT_THAT(renderReport(subject), Not(HasSubstr("<script")));
}

}  // namespace
}  // namespace tailscope::test
