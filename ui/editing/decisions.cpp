#include "ui/editing/decisions.h"

#include <QDateTime>
#include <algorithm>
#include <exception>
#include <set>
#include <tuple>
#include <utility>

#include "core/base/ranges.h"
#include "core/text/unicode.h"
#include "core/workbench/review/reviews.h"

namespace tailscope::ui {

namespace {

/// What tells a decision from others before the workspace has given it a key.
auto contentOf(const Decision& decision) {
    return std::tuple(decision.action, decision.subject, decision.text, decision.intent,
                      decision.program, decision.who, decision.slots.size());
}

/// Where several are alike, the newest go.
void removeLike(Workspace& workspace, const std::string& dataset,
                const std::vector<Decision>& going) {
    std::multiset<decltype(contentOf(Decision()))> wanted;
    for (const Decision& each : going) wanted.insert(contentOf(each));
    std::vector<Decision> stored = workspace.decisions(dataset);
    std::ranges::reverse(stored);
    std::erase_if(stored, [&wanted](const Decision& each) {
        return each.applied || wanted.extract(contentOf(each)).empty();
    });
    workspace.removeDecisions(stored);
}

}  // namespace

void Decisions::open(const std::filesystem::path& workspace, const std::string& dataset) {
    if (std::exchange(workspace_, workspace) != workspace) books_.clear();
    inHand_ = dataset;
    save(dataset, [](Workspace& /*workspace*/) {});
    Q_EMIT changed(dataset);
}

std::string Decisions::current() const {
    if (!pending(inHand_)->all().empty() || canRedo(inHand_)) return inHand_;
    for (const auto& [dataset, book] : books_) {
        if (!book.pending->all().empty()) return dataset;
    }
    return inHand_;
}

const PendingPtr& Decisions::pending(const std::string& dataset) const {
    return books_[dataset].pending;
}

bool Decisions::canUndo(const std::string& dataset) const {
    const std::vector<Decision>& all = pending(dataset)->all();
    return std::ranges::find(all, currentUser(), &Decision::who) != all.end();
}

bool Decisions::canRedo(const std::string& dataset) const {
    return !books_[dataset].takenBack.empty();
}

void Decisions::record(const std::string& dataset, std::vector<Decision> batch) {
    if (batch.empty()) return;
    const std::string user = currentUser();
    for (Decision& decision : batch) {
        decision.intent = cleanLabel(decision.intent);
        validate(decision);
        decision.who = user;
    }
    books_[dataset].takenBack.clear();
    append(dataset, std::move(batch));
}

void Decisions::redo(const std::string& dataset) {
    if (!canRedo(dataset)) return;
    std::vector<Decision> batch = std::move(books_[dataset].takenBack.back());
    books_[dataset].takenBack.pop_back();
    append(dataset, std::move(batch));
}

void Decisions::append(const std::string& dataset, std::vector<Decision> batch) {
    const std::string now = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString();
    std::vector<Decision> all = pending(dataset)->all();
    for (Decision& decision : batch) {
        decision.when = now;
        decision.key = 0;
        decision.batch =
            -(*books_[dataset].writes + 1);  // Negative, so it cannot match a stored batch.
        all.push_back(decision);
    }
    inHand_ = dataset;
    save(dataset, [dataset, batch = std::move(batch)](Workspace& workspace) {
        decide(workspace, dataset, batch);
    });
    show(dataset, std::make_shared<const Pending>(std::move(all)));
}

void Decisions::undo(const std::string& dataset) {
    const std::vector<Decision>& all = pending(dataset)->all();
    const auto last = std::ranges::find(all.rbegin(), all.rend(), currentUser(), &Decision::who);
    if (last == all.rend()) return;
    takeBack(dataset,
             transformed(all, [&last](const Decision& each) { return each.batch == last->batch; }));
    Q_EMIT undone(dataset, Decision(books_[dataset].takenBack.back().front()));
}

void Decisions::revert(const std::string& dataset, const std::vector<std::size_t>& positions) {
    if (positions.empty()) return;
    const std::vector<Decision>& all = pending(dataset)->all();
    std::vector<bool> isGoing(all.size());
    for (const std::size_t position : positions) isGoing.at(position) = true;
    // A later decision on a row was built on the earlier one.
    std::set<std::string> rows;
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (all[at].action == Decision::Action::Add || all[at].action == Decision::Action::Rename)
            continue;
        if (isGoing[at]) rows.insert(all[at].subject);
        isGoing[at] = rows.contains(all[at].subject);
    }
    takeBack(dataset, isGoing);
}

void Decisions::takeBack(const std::string& dataset, const std::vector<bool>& isGoing) {
    std::vector<Decision>& going = books_[dataset].takenBack.emplace_back();
    std::vector<Decision> staying;
    for (std::size_t at = 0; const Decision& each : pending(dataset)->all())
        (isGoing[at++] ? going : staying).push_back(each);
    inHand_ = dataset;
    save(dataset,
         [dataset, going](Workspace& workspace) { removeLike(workspace, dataset, going); });
    show(dataset, std::make_shared<const Pending>(std::move(staying)));
}

void Decisions::whenSaved(std::function<void()> then) {
    writer_.start([then = std::move(then)] { return then; });
}

void Decisions::show(const std::string& dataset, PendingPtr pending) {
    books_[dataset].pending = std::move(pending);
    Q_EMIT changed(dataset);
}

void Decisions::save(const std::string& dataset, std::function<void(Workspace&)> write) {
    const auto writes = books_[dataset].writes;
    writer_.start(
        [this, write = std::move(write), path = workspace_, dataset, writes, number = ++*writes] {
            const auto attempt = [&](const QString& failure,
                                     const std::function<void(Workspace&)>& step) {
                try {
                    Workspace workspace(path);
                    step(workspace);
                } catch (const std::exception& error) {
                    Q_EMIT failed(failure + error.what());
                }
            };
            attempt("A decision was not saved. ", write);
            Continuation showStored;
            if (number != *writes) return showStored;
            // Reload the stored decisions, so that a failed write does not appear to be saved.
            attempt("The decisions cannot be read. ", [&](Workspace& workspace) {
                const std::vector<Decision> all = workspace.decisions(dataset);
                const auto stored = std::make_shared<const Pending>(all);
                showStored = [this, dataset, writes, number, stored,
                              applied = all.size() - stored->all().size()] {
                    Book& book = books_[dataset];
                    if (book.writes != writes || number != *writes) return;
                    // What was taken back belongs to the version before.
                    if (std::exchange(book.applied, applied) != applied) book.takenBack.clear();
                    if (stored->all() != book.pending->all()) show(dataset, stored);
                };
            });
            return showStored;
        });
}

}  // namespace tailscope::ui
